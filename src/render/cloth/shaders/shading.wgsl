// How cotton looks, and the colours of the diagnostic views.

const PI = 3.14159265;

// Linear albedos.
const INDIGO = vec3f(0.03, 0.05, 0.13);
const ABRADED_WARP = vec3f(0.36, 0.44, 0.60);
const STAINED_WEFT = vec3f(0.26, 0.27, 0.28);
const WORN_WEFT = vec3f(0.50, 0.50, 0.49);
const FREED_WEFT = vec3f(0.64, 0.61, 0.55);

const FIBRE_DIFFUSE_SHARE = 0.28;
const HIGHLIGHT_WIDTH = 0.35;
const HIGHLIGHT_WEIGHT = 0.018;
const SHEEN_ROUGHNESS = 0.65;
const SHEEN_WEIGHT = 0.22;

struct Cotton {
    albedo: vec3f,
    fuzz: f32,
    normal: vec3f,  // on the viewer's side
    fibre: vec3f,
}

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

fn reflected(cotton: Cotton, light: Incidence, v: vec3f) -> vec3f {
    let l = light.direction;
    // A wide light sets gradually.
    let elevation = dot(cotton.normal, l);
    let setting = clamp(elevation + light.spread, 0.0, 2.0 * light.spread);
    let n_l = max(elevation, setting * setting / (4.0 * light.spread));
    // Low light reaches only the fibres that their neighbours do not hide.
    let exposed = smoothstep(0.0, 0.5, n_l);
    let diffuse = mix(n_l, fibre_diffuse(cotton.fibre, l) * exposed, FIBRE_DIFFUSE_SHARE) / PI;
    let fuzz = cotton.fuzz * sheen(n_l, max(dot(cotton.normal, v), 0.0), dot(cotton.normal, unit(l + v)));
    // Light from fibres has been through some of them, and takes on part of their colour.
    let gloss = sqrt(cotton.albedo) * (fuzz + fibre_highlight(cotton.fibre, l, v) * n_l);
    return light.irradiance * (cotton.albedo * diffuse + gloss);
}

// The fill is even, but what hides the overhead lamp hides much of it too.
fn filled(albedo: vec3f, seen: vec2f) -> vec3f {
    return albedo * lighting.fill * (0.5 + 0.5 * seen.y);
}

const VIEW_NORMALS = 1u;
const VIEW_WEAR = 2u;
const VIEW_PRESENCE = 3u;
const FULL_SCALE_STRAIN = 0.08;

// `yarns` is what is left of the warp and of the pick.
fn diagnostic(normal: vec3f, yarns: vec2f, fading: f32, strain: f32) -> vec3f {
    switch lighting.view {
        case VIEW_NORMALS: {
            return normal * 0.5 + 0.5;
        }
        case VIEW_WEAR: {
            // Sound cloth stays apart from the black of a hole.
            return vec3f(fading, fading, mix(0.25, 1.0, fading));
        }
        case VIEW_PRESENCE: {
            return vec3f(yarns, 0.0);
        }
        default: {
            let t = 2.0 * saturate(strain / FULL_SCALE_STRAIN) - 1.0;
            return vec3f(max(t, 0.0), 1.0 - abs(t), max(-t, 0.0));
        }
    }
}
