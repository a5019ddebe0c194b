// What every cloth shader knows of a sheet. Pairs are by axis: x runs along the picks, and y along
// the warps. Places on the sheet count crossings, whose middles lie at halves.

// See sheet_maps.hpp.
struct Sheet {
    yarns_per_span: vec2f,
    pitch: vec2f,         // m from crossing to crossing
    map_size: vec2f,      // texels, which are crossings
    spans: vec2f,
    half_width: vec2f,    // of a pick and of a warp, over the spacing of its family
    rise: vec2f,          // m: half their heights
    crimp_length: vec2f,  // m of a wave in each
    repeat: vec2u,        // of the weave
    threads: vec2u,       // in the lists of picks and of warps
    span: f32,            // m between nodes
    ring_dyed: f32,
    printed: f32,
    thread_steps: u32,
    fibre_points: u32,
    fibres_seen: u32,
}

@group(1) @binding(0) var<uniform> sheet: Sheet;
@group(1) @binding(1) var clamped: sampler;
@group(1) @binding(2) var repeated: sampler;
// For each crossing: what is left of the warp and of the pick, fading, and depth within the cloth.
@group(1) @binding(3) var remains: texture_2d<f32>;

const PI = 3.14159265;

fn map_at(map: texture_2d<f32>, place: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(map, clamped, place / sheet.map_size, level);
}

// Three numbers from 0 to 1, by PCG3D (Jarzynski and Olano 2020).
fn chances(a: u32, b: u32, stream: u32) -> vec3f {
    var v = vec3u(a, b, stream) * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> vec3u(16u);
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3f(v >> vec3u(8u)) / 16777216.0;
}

// From -1 to 1.
fn scatters(a: u32, b: u32, stream: u32) -> vec3f {
    return 2.0 * chances(a, b, stream) - 1.0;
}
