// Percentage-closer soft shadows (Fernando 2005) from two disc lights.

struct Light {
    view: Viewer,
    intensity: vec3f,  // irradiance at one metre
    radius: f32,       // m
}

struct Lighting {
    key: Light,
    overhead: Light,
    fill: vec3f,
    view: u32,  // a View of view.hpp
    rig: Rig,
}

@group(2) @binding(0) var<uniform> lighting: Lighting;
@group(2) @binding(1) var key_depths: texture_depth_2d;
@group(2) @binding(2) var overhead_depths: texture_depth_2d;
@group(2) @binding(3) var at_or_beyond: sampler_comparison;

// A blocker farther off than this share of the light's distance casts no softer a shadow.
const FARTHEST_BLOCKER = 0.1;
// A turn by the golden angle, which spreads any number of taps evenly over a disc.
const GOLDEN_TURN = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// Taps lie on a cone that opens toward the light from the receiver's tangent plane, so that
// neither a slope nor a gentle hollow shadows itself. All are in the light's view.
struct Cone {
    tip: vec3f,
    x: vec3f,
    y: vec3f,
    rise: vec3f,
}

// Where in the map a tap falls, and how far from the light it is.
fn cone_tap(cone: Cone, direction: vec2f, radius: f32) -> vec3f {
    let seen = cone.tip + (cone.x * direction.x + cone.y * direction.y + cone.rise) * radius;
    return vec3f(seen.xy / seen.z * vec2f(0.5, -0.5) + 0.5, seen.z);
}

// `clearance` (m) is how far toward the light a blocker must be to count.
fn cone_at(light: Light, position: vec3f, normal: vec3f, clearance: f32) -> Cone {
    let l = unit(light.view.origin - position);
    let n = select(-normal, normal, dot(normal, l) > 0.0);
    let texel = light.view.pixel * length(light.view.origin - position);
    let x = unit(cross(l, light.view.y));
    let y = cross(l, x);
    let slide = l / max(dot(n, l), 0.2);
    return Cone(
        to_view(light.view, position + n * texel + l * clearance - light.view.origin),
        to_view(light.view, x - slide * dot(n, x)),
        to_view(light.view, y - slide * dot(n, y)),
        to_view(light.view, l));
}

// Such as a falling scrap. The map's edge would cast a false shadow on it, so it counts as lit.
fn off_the_map(seen: vec3f) -> bool {
    return max(abs(seen.x), abs(seen.y)) > seen.z;
}

// The share of a light that a point sees. `blur` (m) is the least radius of the penumbra.
fn visibility(light: Light, depths: texture_depth_2d, position: vec3f, normal: vec3f, blur: f32,
              clearance: f32, taps: i32) -> f32 {
    let texel = light.view.pixel * length(light.view.origin - position);
    let cone = cone_at(light, position, normal, clearance);
    let least = max(blur, texel);
    let widest = max(light.radius * FARTHEST_BLOCKER, least);
    if cone.tip.z < light.view.near + 8.0 * widest || off_the_map(cone.tip) {
        return 1.0;
    }

    let size = vec2f(textureDimensions(depths));
    let searches = taps / 2;
    var direction = vec2f(1.0, 0.0);
    var blockers = 0.0;
    var gaps = 0.0;
    for (var i = 0; i < searches; i++) {
        let tap = cone_tap(cone, direction, widest * f32(i) / f32(searches));
        let depth = textureLoad(depths, vec2i(clamp(tap.xy * size, vec2f(0.0), size - 1.0)), 0);
        let nearest = light.view.near / max(1.0 - depth, 1e-9);
        let blocks = f32(nearest < tap.z);
        blockers += blocks;
        gaps += blocks * max(cone.tip.z - nearest, 0.0);
        direction = GOLDEN_TURN * direction;
    }
    let gap = gaps / max(blockers, 1.0);
    let penumbra = clamp(light.radius * gap / max(cone.tip.z - gap, light.view.near), least,
                         widest);

    var seen = 0.0;
    for (var i = 0; i < taps; i++) {
        let tap = cone_tap(cone, direction, penumbra * sqrt((f32(i) + 0.5) / f32(taps)));
        seen += textureSampleCompareLevel(depths, at_or_beyond, tap.xy,
                                          1.0 - light.view.near / tap.z);
        direction = GOLDEN_TURN * direction;
    }
    return seen / f32(taps);
}

// Of the key light, then the overhead one.
fn visibilities(position: vec3f, normal: vec3f, blur: f32, clearance: f32, taps: i32) -> vec2f {
    return vec2f(
        visibility(lighting.key, key_depths, position, normal, blur, clearance, taps) *
        rig_pattern(position),
        visibility(lighting.overhead, overhead_depths, position, normal, blur, clearance,
                   taps / 2));
}
