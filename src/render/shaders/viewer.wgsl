// What every pass over a sheet is given: a point of view and the sheet's textures.

// See viewer.hpp.
struct Viewer {
    origin: vec3f,
    near: f32,
    x: vec3f,
    pixel: f32,
    y: vec3f,
    distance: f32,
    z: vec3f,
}

struct Sheet {
    yarns_per_span: vec2f,
    repeat: vec2f,       // crossings
    map_size: vec2f,     // texels, which are crossings
    tile_size: vec2f,    // texels
    crown_share: vec2f,  // of the warp that is seen, on the front and on the back
    span: f32,           // m between nodes
}

@group(0) @binding(0) var<uniform> viewer: Viewer;

@group(1) @binding(0) var<uniform> sheet: Sheet;
@group(1) @binding(1) var look_map: texture_2d<f32>;  // see yarn_map.hpp
@group(1) @binding(2) var state_map: texture_2d<f32>;
@group(1) @binding(3) var front_tile: texture_2d<f32>;  // see weave_tile.hpp
@group(1) @binding(4) var back_tile: texture_2d<f32>;
@group(1) @binding(5) var clamped: sampler;
@group(1) @binding(6) var repeated: sampler;

fn to_view(view: Viewer, offset: vec3f) -> vec3f {
    return vec3f(dot(offset, view.x), dot(offset, view.y), dot(offset, view.z));
}

fn project(position: vec3f) -> vec4f {
    let seen = to_view(viewer, position - viewer.origin);
    return vec4f(seen.xy, seen.z - viewer.near, seen.z);
}

// The zero vector stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(dot(v, v) + 1e-20);
}

// A threshold in [0, 1) that any small patch of pixels samples evenly: interleaved gradient noise
// (Jimenez 2014). It shifts with depth, so that layers do not all keep the same pixels.
fn dither(pixel: vec4f) -> f32 {
    let layer = floor(100.0 / pixel.w) * 0.618034;
    return fract(52.9829189 * fract(dot(pixel.xy, vec2f(0.06711056, 0.00583715))) + layer);
}
