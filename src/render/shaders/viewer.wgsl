// What every pass is given: a point of view.

// For quad_is_empty. It must come first in a module.
diagnostic(off, derivative_uniformity);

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

@group(0) @binding(0) var<uniform> viewer: Viewer;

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

// A software rasteriser runs the shader for every block of pixels that a triangle comes near, and
// most of them hold none of a small one. All four pixels of a quad get the same answer, so their
// derivatives stay sound.
fn quad_is_empty(samples: u32) -> bool {
    let own = f32(samples != 0u);
    let row = own + abs(dpdxFine(own));
    return row + abs(dpdyFine(row)) == 0.0;
}
