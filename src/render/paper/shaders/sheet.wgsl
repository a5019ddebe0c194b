// A sheet of paper's numbers and textures. Places on it are in metres from its centre.

// See look.hpp.
struct Paper {
    color: vec3f,
    roughness: f32,
    size: vec2f,
    thickness: f32,
    opacity: f32,
    grain: f32,
    aging: f32,
    translucency: f32,
    show_through: f32,
    hole_radii: vec4f,  // top, right, bottom, left
    tile_shift: vec2f,
    hole_spacing: f32,
    banding: f32,
    back_shade: f32,
    unit: f32,
    wrinkles: f32,
    shade_texel: f32,
    turn_x: vec3f,
    creases: u32,
    turn_y: vec3f,
    perforations: u32,
    turn_z: vec3f,
}

// The first three bindings are declared by single.wgsl, or by a field's shaders. So are `paper`,
// `line_numbers`, `posed`, `front_at`, `back_at`, `shade_at` and `ambient_at`.
@group(1) @binding(3) var clamped: sampler;
@group(1) @binding(4) var repeated: sampler;
@group(1) @binding(5) var slanted: sampler;
@group(1) @binding(6) var front_print: texture_2d<f32>;
@group(1) @binding(7) var back_print: texture_2d<f32>;
@group(1) @binding(8) var fibre_tile: texture_2d<f32>;  // these four: see tiles.hpp
@group(1) @binding(9) var cloud_tile: texture_2d<f32>;
@group(1) @binding(10) var age_tile: texture_2d<f32>;
@group(1) @binding(11) var wrinkle_tile: texture_2d<f32>;
@group(1) @binding(12) var tears_along_x: texture_2d<f32>;  // see outline.hpp
@group(1) @binding(13) var tears_along_y: texture_2d<f32>;
@group(1) @binding(14) var shade_map: texture_2d<f32>;  // see light_maps.wgsl
@group(1) @binding(15) var ambient_map: texture_2d<f32>;

const MM = 1e-3;
const PAGE = 0.21;
const PRINT_SHARPNESS = 0.4;  // levels of detail

// From 0 to 1, from the bottom left.
fn sheet_uv(at: vec2f) -> vec2f {
    return at / paper.size + 0.5;
}

fn tile_at(tile: texture_2d<f32>, at: vec2f, span: vec2f) -> vec4f {
    return textureSample(tile, repeated, at / span + paper.tile_shift);
}

// Signed channels, in deviations.
fn deviations(texel: vec4f) -> vec4f {
    return (texel - 0.5) * 8.0;
}
