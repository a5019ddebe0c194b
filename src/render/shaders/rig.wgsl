// A scene's surroundings: the light that they give, their reflection, the key's pattern and fog.

struct Rig {
    sky: vec3f,
    reach: f32,  // m: the radius of the sheets in this frame
    ground: vec3f,
    shadow_density: f32,
    boxes: vec3f,
    center: vec3f,        // these two are of the subject, over the whole clip
    radius: f32,
    fog: vec3f,
    haze: f32,
    sway: vec2f,
    patterned: u32,
    surfel_count: u32,
}

@group(2) @binding(4) var rig_pattern_map: texture_2d<f32>;
@group(2) @binding(5) var rig_repeating: sampler;

const RIG_PI = 3.14159265;
const RIG_PATTERN_SPAN = 8.0;  // in the subject's radii
// The format's distances for fog are for a page, of this radius, seen from this far.
const RIG_PAGE_RADIUS = 0.86;
const RIG_PAGE_DISTANCE = 2.4;
const RIG_FOG_RANGE = vec2f(9.0, 70.0);

// The fill is a tall box on the side away from the key.
const RIG_FILL = vec3f(-0.62, 0.2, 0.76);

fn rig_luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

struct RigIncidence {
    toward: vec3f,
    white: vec3f,  // the radiance of a white face turned to the light
    spread: f32,   // the tangent of half the angle that the light fills
}

fn rig_incidence(light: Light, position: vec3f) -> RigIncidence {
    let offset = light.view.origin - position;
    let squared = dot(offset, offset) + 1e-12;
    let inverse = inverseSqrt(squared);
    return RigIncidence(offset * inverse,
                        light.intensity / (RIG_PI * (squared + light.radius * light.radius)),
                        max(light.radius * inverse, 0.01));
}

// The radiance of a white face that sees all of the surroundings.
fn rig_ambient(normal: vec3f) -> vec3f {
    let fill = dot(normal, RIG_FILL);
    return mix(lighting.rig.ground, lighting.rig.sky, 0.5 + 0.5 * normal.y) +
           lighting.rig.boxes * (0.3 * fill + 0.12 * fill * fill);
}

// How much of a box, of these half sizes, a blurred ray meets. Sizes are tangents.
fn rig_box(ray: vec3f, toward: vec3f, up: vec3f, half: vec2f, blur: f32) -> f32 {
    let x = unit(cross(up, toward));
    let ahead = dot(ray, toward);
    let at = vec2f(dot(ray, x), dot(ray, cross(toward, x))) / max(ahead, 1e-3);
    let edge = vec2f(blur);
    let inside = smoothstep(-edge, edge, at + half) - smoothstep(-edge, edge, at - half);
    return inside.x * inside.y * step(0.0, ahead);
}

// What a mirror would show of the surroundings, without the key.
fn rig_reflection(r: vec3f, blur: f32) -> vec3f {
    let strip = rig_box(r, vec3f(-0.145, 0.0, 0.989), vec3f(0.42, 0.9, 0.0), vec2f(0.045, 0.9),
                        blur);
    let top = rig_box(r, vec3f(0.0, 0.94, 0.342), vec3f(0.0, 0.0, 1.0), vec2f(0.9, 0.3), blur);
    return mix(lighting.rig.ground, lighting.rig.sky, 0.5 + 0.5 * r.y) +
           lighting.rig.boxes * (19.0 * strip * smoothstep(-0.45, 0.25, r.y) + 9.0 * top);
}

// The share of the key that passes the blinds or the leaves.
fn rig_pattern(position: vec3f) -> f32 {
    if lighting.rig.patterned == 0u {
        return 1.0;
    }
    let l = unit(lighting.key.view.origin - lighting.rig.center);
    let x = unit(vec3f(l.z, 0.0, -l.x));
    let offset = (position - lighting.rig.center) / lighting.rig.radius;
    let at = vec2f(dot(offset, x), dot(offset, cross(l, x))) + lighting.rig.sway;
    return textureSampleLevel(rig_pattern_map, rig_repeating, at / RIG_PATTERN_SPAN + 0.5, 0.0).r;
}

// The share of fog between the camera and a point.
fn rig_fog(position: vec3f) -> f32 {
    let beyond = dot(position - lighting.rig.center, viewer.z) / max(lighting.rig.radius, 1e-6);
    let distance = RIG_PAGE_DISTANCE + RIG_PAGE_RADIUS * beyond;
    return smoothstep(RIG_FOG_RANGE.x, RIG_FOG_RANGE.y, distance * lighting.rig.haze);
}
