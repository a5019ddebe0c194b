// Crumpled paper is flat faces between sharp ridges, where a mesh's smooth normals make soft lumps.
// So each normal is drawn toward the nearest of a few fixed directions. The borders between faces
// are then lines of equal slope, which run along the real folds and meet at their points, whichever
// way the grid lies.

const FACET_AXES = 12;  // each gives two directions, some 40 degrees from the next
const FACET_FLATNESS = 0.9;
const RIDGE_WIDTH = 0.22 * MM;

struct Facet {
    normal: vec3f,
    ridge: f32,  // the share of the pixel that is on a border
}

// `depth` runs from 0, which leaves the normal as it is, to 1. `footprint` is the pixel's, in m.
fn facet_of(normal: vec3f, depth: f32, footprint: f32) -> Facet {
    let to_world = mat3x3f(paper.turn_x, paper.turn_y, paper.turn_z);
    let n = normal * to_world;
    // The nearest two directions, each with its cosine.
    var first = vec4f(0.0);
    var second = vec4f(0.0);
    var round_pole = vec2f(1.0, 0.0);
    for (var i = 0; i < FACET_AXES; i++) {
        let z = 1.0 - f32(i) / (f32(FACET_AXES) - 0.3);
        let axis = vec3f(round_pole * sqrt(1.0 - z * z), z);
        let next = vec4f(axis, dot(axis, n)) * sign(dot(axis, n));
        second = select(select(second, next, next.w > second.w), first, next.w > first.w);
        first = select(first, next, next.w > first.w);
        round_pole = GOLDEN_TURN * round_pole;
    }
    let apart = first.xyz - second.xyz;
    let per_pixel = length(vec2f(dot(dpdx(n), apart), dot(dpdy(n), apart))) + 1e-6;
    let width = length(vec2f(RIDGE_WIDTH / footprint, 0.7));  // in pixels
    let inside = saturate((first.w - second.w) / (per_pixel * width));
    let flat = to_world * unit(first.xyz - apart * (0.5 - 0.5 * inside));
    return Facet(unit(mix(normal, flat, FACET_FLATNESS * depth)),
                 depth * (1.0 - inside) * RIDGE_WIDTH / (footprint * width));
}
