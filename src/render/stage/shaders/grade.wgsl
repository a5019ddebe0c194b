// Bloom is a pyramid of halvings, added up again from the top (Jimenez 2014).

struct Grade {
    bloom: f32,
    threshold: f32,  // radiance
    vignette: f32,
    grain: f32,
    aperture: f32,
    focus: f32,  // m
    daylight: f32,
    frame: u32,
}

@group(1) @binding(0) var<uniform> grade: Grade;
@group(1) @binding(1) var clamped: sampler;
@group(1) @binding(2) var first: texture_2d<f32>;
@group(1) @binding(3) var second: texture_2d<f32>;
@group(1) @binding(4) var focus_depths: texture_depth_2d;

const WIDEST_BLUR = 0.022;  // in heights of the picture
const BLUR_TAPS = 40;

// The middle and the four corners, each a bilinear tap.
fn tent(uv: vec2f, texels: f32) -> vec3f {
    let reach = texels / vec2f(textureDimensions(first));
    var sum = 2.0 * textureSampleLevel(first, clamped, uv, 0.0).rgb;
    for (var i = 0; i < 4; i++) {
        let corner = vec2f(vec2i(i & 1, i >> 1u)) * 2.0 - 1.0;
        sum += textureSampleLevel(first, clamped, uv + corner * reach, 0.0).rgb;
    }
    return sum / 6.0;
}

@fragment fn bloom_highlights(screen: Screen) -> @location(0) vec4f {
    let color = min(tent(screen.uv, 1.0), vec3f(200.0));
    let peak = max(max(color.r, color.g), max(color.b, 1e-4));
    // What is over the threshold, with a knee from half of it.
    let knee = clamp(peak - 0.5 * grade.threshold, 0.0, grade.threshold);
    let over = max(peak - grade.threshold, knee * knee / (2.0 * grade.threshold + 1e-4));
    return vec4f(color * (over / peak), 0.0);
}

@fragment fn bloom_halved(screen: Screen) -> @location(0) vec4f {
    return vec4f(tent(screen.uv, 1.2), 0.0);
}

@fragment fn bloom_widened(screen: Screen) -> @location(0) vec4f {
    // Levels finer than a hundred rows add less and less, or a large picture would look harder.
    let share = 0.3 * min(100.0 / f32(textureDimensions(second).y), 1.0);
    return vec4f(mix(tent(screen.uv, 0.7), textureSampleLevel(second, clamped, screen.uv, 0.0).rgb,
                     share), 0.0);
}

// From -1 to 1, and likelier near 0.
fn film_grain(pixel: vec2f) -> f32 {
    var bits = u32(pixel.x) * 0x9e3779b1u + u32(pixel.y) * 0x85ebca77u + grade.frame * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return (f32(bits >> 16u) - f32((bits ^ (bits >> 11u)) & 0xffffu)) / 65535.0;
}

fn finished(picture: vec4f, screen: Screen) -> vec4f {
    var color = picture.rgb + grade.bloom * textureSampleLevel(second, clamped, screen.uv, 0.0).rgb;
    let aside = 2.0 * screen.uv - 1.0;
    let falloff = 1.0 - grade.vignette * smoothstep(0.1, 2.0, dot(aside, aside));
    color *= falloff * falloff * grade.daylight * grade.daylight;
    // Grain is even in a picture's own, roughly square-root, values, but leaves black alone.
    let root = sqrt(max(color, vec3f(0.0)));
    let grained = root + grade.grain * film_grain(screen.pixel.xy) * min(4.0 * root, vec3f(1.0));
    return vec4f(grained * grained, picture.a);
}

@fragment fn graded(screen: Screen) -> @location(0) vec4f {
    return finished(textureLoad(first, vec2i(screen.pixel.xy), 0), screen);
}

// The radius of a point's blur, in heights of the picture: below 0 before the focus.
fn confusion(uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(focus_depths));
    let depth = textureLoad(focus_depths, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), 0);
    // The ground is not among the depths.
    let across = (uv - 0.5) * vec2f(2.0, -2.0);
    let fall = -(viewer.z.y + viewer.x.y * across.x / dot(viewer.x, viewer.x) +
                 viewer.y.y * across.y / dot(viewer.y, viewer.y));
    let nearness = max((1.0 - depth) / viewer.near, fall / max(viewer.origin.y, 0.01));
    return WIDEST_BLUR * grade.aperture * clamp(0.6 * (1.0 - grade.focus * nearness), -1.0, 1.0);
}

// Gathers each tap whose own blur reaches here, unless it is behind something sharper.
@fragment fn graded_by_depth(screen: Screen) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(first));
    let own = confusion(screen.uv);
    var sum = textureLoad(first, vec2i(screen.pixel.xy), 0);
    var direction = vec2f(1.0, 0.0);
    for (var i = 1; i <= BLUR_TAPS; i++) {
        let radius = WIDEST_BLUR * grade.aperture * pow(f32(i) / f32(BLUR_TAPS), 0.7);
        let uv = screen.uv + direction * radius * vec2f(size.y / size.x, 1.0);
        let theirs = confusion(uv);
        let reach = select(abs(theirs), min(abs(theirs), 1.5 * abs(own)), theirs > own);
        sum += mix(sum / f32(i), textureSampleLevel(first, clamped, uv, 0.0),
                   saturate((reach - radius) * size.y + 0.5));
        direction = GOLDEN_TURN * direction;
    }
    return finished(sum / f32(BLUR_TAPS + 1), screen);
}
