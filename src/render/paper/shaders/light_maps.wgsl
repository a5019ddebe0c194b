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

// The share of the key; its penumbra in texels, up to 3; the share of the overhead light; the key's
// pattern. The texels of each 3 x 3 block turn their taps differently.
@fragment fn shade(screen: Screen) -> @location(0) vec4f {
    let point = receiver_at(screen);
    if all(point.normal == vec3f(0.0)) {
        return vec4f(1.0, 0.0, 1.0, 1.0);
    }
    let turn = f32((u32(screen.pixel.x) % 3u) * 3u + u32(screen.pixel.y) % 3u) / 9.0;
    let key = soft_shadow(lighting.key, key_depths, point.position, point.normal, 0.0,
                          2.5 * map.texel, soft_turned_taps(30, turn));
    var overhead = 1.0;
    if !STAGED {
        overhead = soft_shadow(lighting.overhead, overhead_depths, point.position, point.normal,
                               0.0,
                               0.0, soft_turned_taps(15, turn)).seen;
    }
    let penumbra = select(3.0, min(key.penumbra / map.texel, 3.0), key.blocked);
    return vec4f(key.seen, penumbra, overhead, rig_pattern(point.position));
}

// The mean of such a block, with the pattern multiplied into the key.
@fragment fn smooth_shade(screen: Screen) -> @location(0) vec4f {
    let middle = vec2i(screen.pixel.xy);
    let last = vec2i(textureDimensions(raw_shade)) - 1;
    var sum = vec3f(0.0);
    for (var i = 0; i < 9; i++) {
        sum += textureLoad(raw_shade, clamp(middle + vec2i(i % 3, i / 3) - 1, vec2i(0), last),
                           0).rgb;
    }
    return vec4f(sum.r * textureLoad(raw_shade, middle, 0).a, sum.gb, 0.0) / 9.0;
}

// A RigGathered.
@fragment fn ambient(screen: Screen) -> @location(0) vec4f {
    let point = receiver_at(screen);
    let gathered = rig_gather(point.position, point.normal,
                              vec2f(point.across + map.shift, point.up), true);
    return vec4f(gathered.hidden, gathered.bounce);
}
