// The woven part of a sheet.

// See MeshVertex in mesh.hpp.
struct ClothVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) at_rim_strain: vec4f,
}

struct ClothPoint {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) crossing_rim_strain: vec4f,
    @location(4) seen: vec2f,
}

struct Masked {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

const CLOTH_SHADOW_TAPS = 20;
// Texels across a pixel at the level chosen. The tile's levels are blurred beyond their texels.
const MAP_TEXELS_A_PIXEL = 1.5;
const TILE_TEXELS_A_PIXEL = 2.2;

fn cloth_point(vertex: ClothVertex, seen: vec2f) -> ClothPoint {
    let crossing = (vertex.at_rim_strain.xy + 0.5) * sheet.yarns_per_span;
    return ClothPoint(project(vertex.position), vertex.position, vertex.normal, vertex.tangent,
                      vec4f(crossing, vertex.at_rim_strain.zw), seen);
}

@vertex fn cloth_plain(vertex: ClothVertex) -> ClothPoint {
    return cloth_point(vertex, vec2f(1.0));
}

// A shadow sharper than the grid would show its triangles.
@vertex fn cloth_shadowed(vertex: ClothVertex) -> ClothPoint {
    return cloth_point(
        vertex, visibilities(vertex.position, vertex.normal, 0.5 * sheet.span, 0.0, CLOTH_SHADOW_TAPS));
}

// The level at which a pixel spans `wanted` texels, where there are `scale` of them to a crossing.
fn level(point: ClothPoint, scale: vec2f, wanted: f32) -> f32 {
    let x = dpdx(point.crossing_rim_strain.xy) * scale;
    let y = dpdy(point.crossing_rim_strain.xy) * scale;
    return 0.5 * log2(max(dot(x, x), dot(y, y)) / (wanted * wanted) + 1e-9);
}

fn sample_map(map: texture_2d<f32>, point: ClothPoint) -> vec4f {
    return textureSampleLevel(map, clamped, point.crossing_rim_strain.xy / sheet.map_size,
                              level(point, vec2f(1.0), MAP_TEXELS_A_PIXEL));
}

// Before a gap the cloth stops short, unevenly, and strands carry its yarns the rest of the way.
fn coverage(point: ClothPoint, look: vec4f) -> f32 {
    let last_rim = clamp(0.85 - 2.2 * (look.x - 0.5), 0.65, 1.0);
    return look.w * saturate((last_rim - point.crossing_rim_strain.z) / 0.12);
}

// Keeps a share of the four samples. Dither makes the mean exact, and layers need no sorting.
fn masked(color: vec3f, point: ClothPoint, covered: f32) -> Masked {
    let threshold = dither(point.pixel);
    let kept = (1u << min(u32(covered * 4.0 + threshold), 4u)) - 1u;
    let turned = kept << (u32(threshold * 64.0) & 3u);
    return Masked(vec4f(color, 1.0), (turned | (turned >> 4u)) & 15u);
}

fn facing_normal(point: ClothPoint, front: bool) -> vec3f {
    return unit(select(-point.normal, point.normal, front));
}

fn cloth_color(point: ClothPoint, front: bool, look: vec4f, seen: vec2f) -> vec3f {
    let in_tile = point.crossing_rim_strain.xy / sheet.repeat;
    let tile_level = level(point, sheet.tile_size / sheet.repeat, TILE_TEXELS_A_PIXEL);
    var weave: vec4f;
    if front {
        weave = textureSampleLevel(front_tile, repeated, in_tile, tile_level);
    } else {
        weave = textureSampleLevel(back_tile, repeated, in_tile, tile_level);
    }

    let pale = mix(look.y, 0.8, smoothstep(0.25, 1.0, point.crossing_rim_strain.z));
    let worn = saturate((pale - 0.12) / 0.33);
    let crowns = weave.z / select(sheet.crown_share.y, sheet.crown_share.x, front);
    let pale_warp = min(pale * mix(weave.x, crowns, 0.7), weave.x);
    let warp = INDIGO * (weave.x - pale_warp) + ABRADED_WARP * pale_warp;
    let weft = mix(STAINED_WEFT, WORN_WEFT, worn);
    // Where one yarn is gone the other takes its place.
    let lone = 2.0 * look.z - 1.0;
    let lone_yarn = select(mix(INDIGO, ABRADED_WARP, pale), weft, lone > 0.0) * 0.7;
    let woven = mix(warp + weft * weave.y, lone_yarn, abs(lone));
    // Rubbed fibres lie loose over the grooves, and at a rim they are all but white.
    let lint = mix(ABRADED_WARP, FREED_WEFT, smoothstep(0.45, 1.1, pale));
    let albedo = mix(woven, lint, 0.6 * smoothstep(0.2, 0.95, pale)) * (2.0 * look.x);

    let fibre = unit(point.tangent);
    let normal = unit(facing_normal(point, front) + fibre * (2.0 * weave.w - 1.0));
    let cotton = Cotton(albedo, mix(0.25, 0.85, worn), normal, fibre);
    let v = unit(viewer.origin - point.position);
    return reflected(cotton, incidence(lighting.key, point.position), v) * seen.x +
           reflected(cotton, incidence(lighting.overhead, point.position), v) * seen.y +
           filled(albedo, seen);
}

fn seen_at_pixel(point: ClothPoint) -> vec2f {
    // The flat triangles stand off the smooth surface that the normals describe.
    return visibilities(point.position, unit(point.normal), 0.0, 0.3 * sheet.span, CLOTH_SHADOW_TAPS);
}

fn ragged(point: ClothPoint, front: bool, seen: vec2f) -> Masked {
    let look = sample_map(look_map, point);
    return masked(cloth_color(point, front, look, seen), point, coverage(point, look));
}

@fragment fn whole_lit(point: ClothPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(cloth_color(point, front, sample_map(look_map, point), saturate(point.seen)), 1.0);
}

@fragment fn whole_shadowed(point: ClothPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(cloth_color(point, front, sample_map(look_map, point), seen_at_pixel(point)), 1.0);
}

@fragment fn ragged_lit(point: ClothPoint, @builtin(front_facing) front: bool) -> Masked {
    return ragged(point, front, saturate(point.seen));
}

@fragment fn ragged_shadowed(point: ClothPoint, @builtin(front_facing) front: bool) -> Masked {
    return ragged(point, front, seen_at_pixel(point));
}

@fragment fn ragged_depth(point: ClothPoint) {
    if coverage(point, sample_map(look_map, point)) <= dither(point.pixel) {
        discard;
    }
}

@fragment fn cloth_diagnostic(point: ClothPoint, @builtin(front_facing) front: bool) -> Masked {
    let look = sample_map(look_map, point);
    let state = sample_map(state_map, point);
    let color = diagnostic(facing_normal(point, front), state.xy, state.w, point.crossing_rim_strain.w);
    return masked(color, point, coverage(point, look));
}
