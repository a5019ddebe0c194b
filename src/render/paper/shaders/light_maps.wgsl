// The two maps of the light that arrives at a sheet. See light_maps.hpp.

struct Map {
    columns: u32,
    texel: f32,  // m
    shift: f32,
}

struct Receiver {
    position: vec3f,
    across: f32,
    normal: vec3f,
    up: f32,
}

@group(1) @binding(0) var<uniform> map: Map;
@group(1) @binding(1) var<storage> receivers: array<Receiver>;
@group(1) @binding(2) var raw_shade: texture_2d<f32>;  // for smooth_shade alone

fn receiver_at(screen: Screen) -> Receiver {
    return receivers[u32(screen.pixel.y) * map.columns + u32(screen.pixel.x)];
}

@fragment fn shade(screen: Screen) -> @location(0) vec4f {
    let point = receiver_at(screen);
    if all(point.normal == vec3f(0.0)) {
        return vec4f(1.0, 0.0, 1.0, 1.0);
    }
    return shade_of(point.position, point.normal, vec2u(screen.pixel.xy), map.texel);
}

@fragment fn smooth_shade(screen: Screen) -> @location(0) vec4f {
    let last = vec2i(textureDimensions(raw_shade)) - 1;
    return smoothed(raw_shade, vec2i(screen.pixel.xy), vec2i(0), last);
}

// A RigGathered.
@fragment fn ambient(screen: Screen) -> @location(0) vec4f {
    let point = receiver_at(screen);
    let gathered = rig_gather(point.position, point.normal,
                              vec2f(point.across + map.shift, point.up), true);
    return vec4f(gathered.hidden, gathered.bounce);
}
