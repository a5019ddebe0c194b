// From radiance to the bytes of the picture. Nothing else applies a curve.

struct Display {
    exposure: f32,
    tone_map: u32,  // diagnostic values go through unchanged
}

@group(0) @binding(0) var<uniform> settings: Display;
@group(0) @binding(1) var radiance: texture_2d<f32>;

// Narkowicz's (2016) fit to the ACES filmic curve.
fn aces(x: vec3f) -> vec3f {
    return saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
}

// IEC 61966-2-1.
fn to_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear,
                  linear <= vec3f(0.0031308));
}

@vertex fn whole_picture(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment fn display(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let value = textureLoad(radiance, vec2i(pixel.xy), 0).rgb;
    // The upper limit turns a half float that overflowed into white.
    let exposed = clamp(value * settings.exposure, vec3f(0.0), vec3f(1e4));
    return vec4f(select(value, to_srgb(aces(exposed)), settings.tone_map != 0u), 1.0);
}
