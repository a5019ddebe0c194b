// How cotton takes light.

const FIBRE_DIFFUSE_SHARE = 0.28;
const HIGHLIGHT_WIDTH = 0.35;
const HIGHLIGHT_WEIGHT = 0.018;
const SHEEN_ROUGHNESS = 0.65;
const SHEEN_WEIGHT = 0.22;

struct Incidence {
    direction: vec3f,  // toward the light
    irradiance: vec3f,
    spread: f32,  // the sine of half the angle that the light fills
}

fn incidence(light: Light, position: vec3f) -> Incidence {
    let offset = light.view.origin - position;
    let inverse_square = 1.0 / (dot(offset, offset) + light.radius * light.radius + 1e-9);
    return Incidence(unit(offset), light.intensity * inverse_square,
                     light.radius * sqrt(inverse_square) + 1e-3);
}

// Kajiya and Kay (1989): a fibre takes light by the sine of its angle to it.
fn fibre_diffuse(fibre: vec3f, l: vec3f) -> f32 {
    let cosine = dot(fibre, l);
    return sqrt(max(1.0 - cosine * cosine, 0.0));
}

// The surface reflection of a fibre, a cone of directions (the R lobe of Marschner et al. 2003).
fn fibre_highlight(fibre: vec3f, l: vec3f, v: vec3f) -> f32 {
    let off_cone = dot(fibre, l + v) / HIGHLIGHT_WIDTH;
    return HIGHLIGHT_WEIGHT * exp(-0.5 * off_cone * off_cone);
}

// The Charlie distribution (Estevez and Kulla 2017) with the visibility of Neubelt and Pettineo
// (2013), times the cosine at the light.
fn sheen(n_l: f32, n_v: f32, n_h: f32) -> f32 {
    let power = 1.0 / SHEEN_ROUGHNESS;
    let distribution = (2.0 + power) * pow(max(1.0 - n_h * n_h, 1e-4), 0.5 * power) / (2.0 * PI);
    return SHEEN_WEIGHT * distribution * n_l / (4.0 * (n_l + n_v - n_l * n_v) + 1e-3);
}

// Radiance is linear in `albedo`, `gloss` and `tilt`, so averaging them averages it.
struct Cloth {
    albedo: vec3f,
    gloss: vec3f,  // the colour of light that has been through a fibre or two
    fuzz: f32,
    normal: vec3f,  // on the viewer's side
    tilt: vec3f,    // of the yarn's own surface
    along_warp: vec3f,
    warp: f32,  // the share of what is seen
}

fn cloth_reflected(cloth: Cloth, light: Incidence, v: vec3f) -> vec3f {
    let l = light.direction;
    // A wide light sets gradually.
    let elevation = dot(cloth.normal, l);
    let setting = clamp(elevation + light.spread, 0.0, 2.0 * light.spread);
    let n_l = max(elevation, setting * setting / (4.0 * light.spread));
    let along_pick = cross(cloth.along_warp, cloth.normal);
    let sine = mix(fibre_diffuse(along_pick, l), fibre_diffuse(cloth.along_warp, l), cloth.warp);
    let highlight = mix(fibre_highlight(along_pick, l, v), fibre_highlight(cloth.along_warp, l, v),
                        cloth.warp);
    // Low light reaches only the fibres that their neighbours do not hide.
    let diffuse = mix(n_l, sine * smoothstep(0.0, 0.5, n_l), FIBRE_DIFFUSE_SHARE) / PI;
    let fuzz = cloth.fuzz * sheen(n_l, max(dot(cloth.normal, v), 0.0),
                                  dot(cloth.normal, unit(l + v)));
    // It also throws the yarns into relief.
    let raked = dot(cloth.tilt, l) / (n_l + 0.3);
    let relief = 1.0 + raked * inverseSqrt(1.0 + 1.1 * raked * raked);
    return light.irradiance * ((cloth.albedo * diffuse + cloth.gloss * highlight * n_l) * relief +
                               cloth.gloss * fuzz);
}

// The fill is even, but what hides the overhead lamp hides much of it too.
fn fill_light(seen: vec2f) -> vec3f {
    return lighting.fill * (0.5 + 0.5 * seen.y);
}

struct Masked {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

// For a blended surface that writes depth. It takes just enough samples for its cover, so it hides
// little of what is drawn behind it later, and blends to that cover exactly, so it needs no dither.
fn masked(color: vec3f, cover: f32) -> Masked {
    let samples = ceil(4.0 * cover - 0.04);
    return Masked(vec4f(color, 1.0) * min(4.0 * cover / max(samples, 1.0), 1.0),
                  (1u << u32(max(samples, 0.0))) - 1u);
}
