// Tone curves, from exposed radiance to linear display values. FILM is a Film of staging.hpp.

// Takes off the 4% that the surface of paper or ink reflects.
fn without_sheen(radiance: vec3f) -> vec3f {
    let least = min(min(radiance.r, radiance.g), min(radiance.b, 0.08));
    return radiance - (least - 6.25 * least * least);
}

// Khronos PBR Neutral: below the shoulder, a colour lit by white light comes out as itself.
fn neutral(radiance: vec3f) -> vec3f {
    const SHOULDER = 0.76;
    const DESATURATION = 0.15;
    let color = without_sheen(radiance);
    let peak = max(max(color.r, color.g), max(color.b, SHOULDER));
    let room = 1.0 - SHOULDER;
    let compressed = 1.0 - room * room / (peak + room - SHOULDER);
    return mix(vec3f(compressed), color * (compressed / peak),
               1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

// Sobotka's AgX, by Wrensch's (2023) polynomial.
fn agx(radiance: vec3f) -> vec3f {
    const INSET = mat3x3f(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224,
                          0.079166, 0.879143);
    const OUTSET = mat3x3f(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043,
                           -0.099030, -0.098961, 1.151074);
    let x = saturate((log2(max(INSET * radiance, vec3f(1e-6))) + 12.47393) / 16.5);
    let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x -
                0.00232;
    return pow(clamp(OUTSET * curve, vec3f(1e-6), vec3f(1.0)), vec3f(2.2));
}

// Narkowicz's (2016) fit to the ACES filmic curve.
fn aces(x: vec3f) -> vec3f {
    return saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
}

fn developed(radiance: vec3f) -> vec3f {
    // The upper limit turns a half float that overflowed into white.
    let exposed = clamp(radiance, vec3f(0.0), vec3f(1e4));
    if FILM == 0 {
        return neutral(exposed);
    }
    if FILM == 1 {
        // As it stands, AgX shows white as light grey and ink as dark grey.
        return agx(2.0 * without_sheen(exposed));
    }
    return aces(exposed);
}
