// A woven sheet's textures.

struct Sheet {
    yarns_per_span: vec2f,
    repeat: vec2f,       // crossings
    map_size: vec2f,     // texels, which are crossings
    tile_size: vec2f,    // texels
    crown_share: vec2f,  // of the warp that is seen, on the front and on the back
    span: f32,           // m between nodes
}

@group(1) @binding(0) var<uniform> sheet: Sheet;
@group(1) @binding(1) var look_map: texture_2d<f32>;  // see yarn_map.hpp
@group(1) @binding(2) var state_map: texture_2d<f32>;
@group(1) @binding(3) var front_tile: texture_2d<f32>;  // see weave_tile.hpp
@group(1) @binding(4) var back_tile: texture_2d<f32>;
@group(1) @binding(5) var clamped: sampler;
@group(1) @binding(6) var repeated: sampler;
