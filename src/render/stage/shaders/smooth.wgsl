// Blurs of a hall's smaller pictures.

@group(1) @binding(0) var rough: texture_2d<f32>;
@group(1) @binding(1) var clamped: sampler;

// The mean of a 4 x 4 block, which undoes a pattern that repeats so.
@fragment fn block_mean(screen: Screen) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(rough));
    var sum = vec4f(0.0);
    for (var i = 0; i < 4; i++) {
        let side = vec2f(vec2i(i & 1, i >> 1u)) * 2.0 - 0.5;
        sum += textureSampleLevel(rough, clamped, screen.uv + side * texel, 0.0);
    }
    return 0.25 * sum;
}

// Seen at a slant, a rough floor draws a reflection out toward the eye.
@fragment fn streaked(screen: Screen) -> @location(0) vec4f {
    const TAPS = 10;
    var sum = vec4f(0.0);
    for (var i = -TAPS; i <= TAPS; i++) {
        let share = f32(i) / f32(TAPS);
        let offset = vec2f(0.0025 * sin(2.4 * f32(i)), 0.035) * share * (0.4 + 0.6 * abs(share));
        sum += vec4f(textureSampleLevel(rough, clamped, screen.uv + offset, 0.0).rgb, 1.0) *
               (1.1 - abs(share));
    }
    return sum / sum.a;
}
