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

fn receiver_at(screen: Screen) -> Receiver {
    return receivers[u32(screen.pixel.y) * map.columns + u32(screen.pixel.x)];
}

// The share of the key; its penumbra in texels, up to 3; the share of the overhead light.
@fragment fn shade(screen: Screen) -> @location(0) vec4f {
    let point = receiver_at(screen);
    if all(point.normal == vec3f(0.0)) {
        return vec4f(1.0, 0.0, 1.0, 0.0);
    }
    let key = soft_shadow(lighting.key, key_depths, point.position, point.normal, 0.0,
                          2.5 * map.texel, soft_taps(48));
    var overhead = 1.0;
    if !STAGED {
        overhead = soft_shadow(lighting.overhead, overhead_depths, point.position, point.normal, 0.0,
                               0.0, soft_taps(24)).seen;
    }
    let penumbra = select(3.0, min(key.penumbra / map.texel, 3.0), key.blocked);
    return vec4f(key.seen * rig_pattern(point.position), penumbra, overhead, 0.0);
}

// A RigGathered.
@fragment fn ambient(screen: Screen) -> @location(0) vec4f {
    let point = receiver_at(screen);
    let gathered = rig_gather(point.position, point.normal, vec2f(point.across + map.shift, point.up), true);
    return vec4f(gathered.hidden, gathered.bounce);
}
