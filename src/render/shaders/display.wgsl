// From radiance to the bytes of the picture.

@group(1) @binding(0) var<uniform> exposure: f32;
@group(1) @binding(1) var radiance: texture_2d<f32>;
@group(1) @binding(2) var sweep_picture: texture_2d<f32>;  // see SweepKind
@group(1) @binding(3) var plate: texture_2d<f32>;
@group(1) @binding(4) var clamped: sampler;
@group(1) @binding(5) var overlay: texture_2d<f32>;  // encoded, with straight alpha

// IEC 61966-2-1.
fn to_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear,
                  linear <= vec3f(0.0031308));
}

fn from_srgb(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92,
                  encoded <= vec3f(0.04045));
}

// Under half a step of a byte either way: gradients lose their bands, and exact colours stay.
fn grain(pixel: vec2f) -> f32 {
    var bits = u32(pixel.x) * 0x9e3779b1u + u32(pixel.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return (f32(bits >> 16u) / 65535.0 - 0.5) * (0.9 / 255.0);
}

// Encoded, with straight alpha.
fn picture(screen: Screen) -> vec4f {
    let sheets = textureLoad(radiance, vec2i(screen.pixel.xy), 0);
    let lit = lighting.view == 0u;
    let coverage = select(1.0, saturate(sheets.a), TRANSPARENT || (STAGED && lit));
    let straight = sheets.rgb / max(coverage, 1e-4);
    if !lit {
        return vec4f(straight, coverage);
    }
    let color = developed(straight * exposure);
    if !STAGED {
        return vec4f(to_srgb(color), coverage);
    }

    var behind = textureSampleLevel(sweep_picture, clamped, screen.uv, 0.0).rgb;
    if TRANSPARENT {
        // The shadow is black, and as opaque as it takes where alpha mixes encoded values.
        let alpha = mix(1.0 - to_srgb(behind).g, 1.0, coverage);
        return vec4f(to_srgb(color) * (coverage / max(alpha, 1e-4)),
                     alpha + grain(screen.pixel.xy));
    }
    if BACKDROP {
        // Light in a shadow has bounced off the backdrop, so the colour there is deeper.
        let own = textureSampleLevel(plate, clamped, screen.uv, 0.0).rgb;
        let hue = own / max(max(own.r, own.g), max(own.b, 1e-4));
        behind = own * behind * mix(mix(behind, vec3f(1.0), 0.5), vec3f(1.0), hue);
    }
    return vec4f(to_srgb(mix(behind, color, coverage)) + grain(screen.pixel.xy), 1.0);
}

@fragment fn display(screen: Screen) -> @location(0) vec4f {
    var shown = saturate(picture(screen));
    let pixel = vec2u(screen.pixel.xy);
    if all(pixel < textureDimensions(overlay)) {
        let over = textureLoad(overlay, pixel, 0);
        let alpha = mix(shown.a, 1.0, over.a);
        shown = vec4f(mix(shown.rgb, over.rgb, over.a / max(alpha, 1e-4)), alpha);
    }
    // Every format ends up with the same bytes.
    let encoded = shown.rgb * select(1.0, shown.a, PREMULTIPLIED);
    return vec4f(select(encoded, from_srgb(encoded), TARGET_ENCODES), shown.a);
}
