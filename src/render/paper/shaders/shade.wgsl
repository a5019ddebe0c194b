// The texels of a map of the shadows on a sheet.

// The share of the key; its penumbra in texels, up to 3; the share of the overhead light; the key's
// pattern. The texels of each 3 x 3 block turn their taps differently. `texel` is in metres.
fn shade_of(position: vec3f, normal: vec3f, pixel: vec2u, texel: f32) -> vec4f {
    let turn = f32((pixel.x % 3u) * 3u + pixel.y % 3u) / 9.0;
    let key = soft_shadow(lighting.key, key_depths, position, normal, 0.0, 2.5 * texel,
                          soft_turned_taps(30, turn));
    var overhead = 1.0;
    if !STAGED {
        overhead = soft_shadow(lighting.overhead, overhead_depths, position, normal, 0.0, 0.0,
                               soft_turned_taps(15, turn)).seen;
    }
    let penumbra = select(3.0, min(key.penumbra / texel, 3.0), key.blocked);
    return vec4f(key.seen, penumbra, overhead, rig_pattern(position));
}

// The mean of such a block, with the pattern multiplied into the key.
fn smoothed(raw: texture_2d<f32>, middle: vec2i, first: vec2i, last: vec2i) -> vec4f {
    var sum = vec3f(0.0);
    for (var i = 0; i < 9; i++) {
        sum += textureLoad(raw, clamp(middle + vec2i(i % 3, i / 3) - 1, first, last), 0).rgb;
    }
    return vec4f(sum.r * textureLoad(raw, middle, 0).a, sum.gb, 0.0) / 9.0;
}
