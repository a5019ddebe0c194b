// The light in a hall: a key through high windows, a far source, and the haze that shows them. Its
// group takes the place of the frame's `lighting`. Shadow passes bind only the first two.

// See light.hpp.
struct Hall {
    key_view: Viewer,
    toward_key: vec3f,
    windows: f32,
    key: vec3f,  // irradiance
    extinction: f32,  // 1/m
    ambient: vec3f,
    shafts: f32,
    fog: vec3f,
    time: f32,
    source: vec3f,  // its foot
    source_size: f32,  // m from its middle to its side
    source_color: vec3f,  // radiance
    source_height: f32,
    source_axis: vec3f,  // away from the walker
    doorway: f32,  // 1 or 0
    zenith: vec3f,
    ceiling: f32,  // m, or 0 without a room
    room: vec3f,
    pooled: f32,
    ground: vec3f,
    slab: f32,
    plan: vec4f,
    feet: array<vec4f, 2>,  // a place and a radius each
    polish: f32,
    grounded: f32,  // 1 or 0
    sheerness: f32,  // the share of the key that a banner's shadow keeps
}

@group(2) @binding(0) var<uniform> hall: Hall;
@group(2) @binding(1) var<storage> hall_stirs: array<f32>;  // see banner.wgsl
@group(2) @binding(2) var hall_banner_depths: texture_depth_2d;
@group(2) @binding(3) var hall_solid_depths: texture_depth_2d;
@group(2) @binding(4) var hall_compare: sampler_comparison;
@group(2) @binding(5) var hall_clamped: sampler;
@group(2) @binding(6) var hall_repeated: sampler;
@group(2) @binding(7) var hall_plan_map: texture_2d<f32>;  // see architecture.hpp
@group(2) @binding(8) var hall_clouds: texture_2d<f32>;  // see tiles.hpp
@group(2) @binding(9) var hall_shaft_map: texture_2d<f32>;  // see shafts.wgsl

const HALL_PI = 3.14159265;
// m from the eye up to which each channel of the shaft map has gathered light.
const HALL_SHAFT_ENDS = vec4f(5.0, 12.0, 24.0, 48.0);
const HALL_SHAFT_STARTS = vec4f(0.0, HALL_SHAFT_ENDS.xyz);

fn hall_ray(uv: vec2f) -> vec3f {
    let across = (uv - 0.5) * vec2f(2.0, -2.0);
    return unit(viewer.z + viewer.x * (across.x / dot(viewer.x, viewer.x)) +
                viewer.y * (across.y / dot(viewer.y, viewer.y)));
}

// The picture in the floor is taken from under it.
fn hall_is_mirrored() -> bool {
    return viewer.origin.y < 0.0;
}

fn hall_plan(position: vec3f) -> vec2f {
    return textureSampleLevel(hall_plan_map, hall_clamped,
                              (position.xz - hall.plan.xy) * hall.plan.zw, 0.0).rg;
}

// In deviations: tone, and the slope along x and y.
fn hall_mottle(at: vec2f) -> vec3f {
    return (textureSample(hall_clouds, hall_repeated, at).rgb - 0.5) * 8.0;
}

// The share of the key that comes through rows of lancets, whose edges blur by `soft` (m).
fn hall_windows(position: vec3f, soft: f32) -> f32 {
    const PITCH = vec2f(5.4, 7.0);
    let l = hall.toward_key;
    let x = unit(vec3f(l.z, 0.0, -l.x));
    var at = vec2f(dot(position, x), dot(position, cross(l, x))) / PITCH;
    at.y += 0.382 * floor(at.x);
    let off = abs(fract(at) - 0.5) * PITCH;
    let inside = min(min(1.05 - off.x, off.x - 0.1), 1.9 - off.y - 0.45 * off.x * off.x);
    return mix(1.0, 1.3 * smoothstep(-soft, soft, inside), hall.windows);
}

// Where a point is in the key's maps, and its depth there.
fn hall_key_place(position: vec3f) -> vec3f {
    let seen = to_view(hall.key_view, position - hall.key_view.origin);
    return vec3f(seen.xy / seen.z * vec2f(0.5, -0.5) + 0.5, 1.0 - hall.key_view.near / seen.z);
}

// `blur` (m) is the radius of the penumbra. A shadow needs a blocker `clearance` (m) away.
fn hall_shadow(depths: texture_depth_2d, position: vec3f, blur: f32, clearance: f32,
               taps: i32) -> f32 {
    let place = hall_key_place(position + hall.toward_key * clearance);
    let reach = vec2f(length(hall.key_view.x), length(hall.key_view.y)) *
                (0.5 * blur / hall.key_view.distance);
    var direction = vec2f(0.8, 0.6);
    var seen = 0.0;
    for (var i = 0; i < taps; i++) {
        let offset = direction * reach * sqrt((f32(i) + 0.5) / f32(taps));
        seen += textureSampleCompareLevel(depths, hall_compare, place.xy + offset, place.z);
        direction = GOLDEN_TURN * direction;
    }
    let border = min(place.xy, 1.0 - place.xy);
    return mix(1.0, seen / f32(taps), smoothstep(0.0, 0.03, min(border.x, border.y)));
}

// The key's irradiance on a surface, before its cosine. Where there is no beam it keeps the share
// `veiled`, for the glow of the windows and the haze round them.
fn hall_key_at(position: vec3f, clearance: f32, veiled: f32) -> vec3f {
    let banners = hall_shadow(hall_banner_depths, position, 0.22, 0.7, 8);
    let solids = hall_shadow(hall_solid_depths, position, 0.05, clearance, 4);
    // What has come through paper is warmer.
    let through = hall.sheerness * vec3f(1.0, 0.86, 0.66);
    let beam = mix(through, vec3f(1.0), banners) * (solids * hall_windows(position, 0.3));
    return hall.key * mix(beam, vec3f(1.0), veiled) * hall_plan(position).r;
}

fn hall_source_middle() -> vec3f {
    return hall.source + vec3f(0.0, 0.42 * hall.source_height, 0.0);
}

// Radiance times area.
fn hall_source_intensity() -> vec3f {
    return hall.source_color * (1.5 * hall.source_size * hall.source_height);
}

struct HallLamp {
    toward: vec3f,
    irradiance: vec3f,
}

fn hall_source_at(position: vec3f) -> HallLamp {
    let offset = hall_source_middle() - position;
    let squared = dot(offset, offset);
    return HallLamp(unit(offset), hall_source_intensity() * exp(-hall.extinction * sqrt(squared)) /
                                  (squared + 3.0 * hall.source_size * hall.source_height));
}

// The radiance of a white face under the haze, and among the lit banners.
fn hall_ambient_at(position: vec3f) -> vec3f {
    let plan = hall_plan(position);
    return hall.ambient * (0.25 + 0.75 * plan.r) +
           hall.key * vec3f(1.0, 0.86, 0.68) * (0.02 * plan.g * exp(-0.06 * position.y));
}

// Henyey and Greenstein's, for each steradian.
fn hall_phase(cosine: f32, g: f32) -> f32 {
    let base = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * HALL_PI * base * sqrt(base));
}

// Light that the haze sends to the eye, from this far along a ray.
fn hall_haze(ray: vec3f, distance: f32) -> vec3f {
    let thickness = 1.0 - exp(-hall.extinction * distance);
    let dusk = hall.ambient * (0.3 * thickness * exp(-1.5 * max(ray.y, 0.0)));

    // From the source: the integral of 1 / r^2 along the ray.
    let offset = hall_source_middle() - viewer.origin;
    let nearest = dot(offset, ray);
    let miss = sqrt(max(dot(offset, offset) - nearest * nearest, 0.0) +
                    0.7 * hall.source_size * hall.source_height + 0.01);
    let gathered = (atan((distance - nearest) / miss) + atan(nearest / miss)) / miss;
    var light = hall_source_intensity() * (1.1 * hall.extinction * gathered *
             exp(-hall.extinction * length(offset)) * hall_phase(dot(unit(offset), ray), 0.55));

    if !hall_is_mirrored() {
        let seen = to_view(viewer, ray);
        let shafts = textureSampleLevel(hall_shaft_map, hall_clamped,
                                        seen.xy / seen.z * vec2f(0.5, -0.5) + 0.5, 0.0);
        let passed = saturate((distance - HALL_SHAFT_STARTS) / (HALL_SHAFT_ENDS - HALL_SHAFT_STARTS));
        light += hall.key * (dot(shafts, passed) * hall_phase(dot(ray, hall.toward_key), 0.2));
    }
    return dusk + light * hall.fog;
}

fn hall_hazed(radiance: vec3f, position: vec3f) -> vec3f {
    let offset = position - viewer.origin;
    let distance = length(offset);
    return radiance * exp(-hall.extinction * distance) + hall_haze(unit(offset), distance);
}
