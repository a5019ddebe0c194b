// Where the matrix of each level lies. The finest is read from the solver's own fields.
//
// Coarsening never mixes the entries of a 3 x 3 block, nor blocks that reach different distances
// along the lines. So a coarse matrix is kept as 8 strands of 3 entries, each a narrow band across
// the lines. Strands 0 and 1 have the symmetric part of the blocks that reach nothing along, as
// (xx, xy, xz) and (yy, yz, zz), to the same line and the next two. Strands 2 to 4 have the rows of
// those that reach one node, and 5 to 7 two, to the line before, the same and the next.

const plane_pitch = coarse_nodes.x + coarse_nodes.y;

fn strand_index(level: Level, place: vec2i, strand: i32, diagonal_of_band: i32) -> i32 {
    return (3 * strand + diagonal_of_band) * 3 * plane_pitch + node_at(level, place) - fine_nodes;
}

fn coarse_three(at: i32) -> vec3f {
    return vec3f(strands[at], strands[at + plane_pitch], strands[at + 2 * plane_pitch]);
}

fn free_at(node: vec2i) -> f32 {
    return free[field_index(1, node)];
}

// Entries are numbered row by row.
fn diagonal_three(node: vec2i, entries: vec3i) -> vec3f {
    let at = field_index(9, node) + entries * stride;
    return vec3f(diagonal[at.x], diagonal[at.y], diagonal[at.z]) * free_at(node);
}

// Of the block from a node of the sheet to another on its stencil. Nothing here branches, so that
// the loads of several calls overlap.
fn coupling_three(node: vec2i, to: vec2i, entries: vec3i) -> vec3f {
    let mirrored = (to.y < 0) | ((to.y == 0) & (to.x < 0));
    let step = select(to, -to, mirrored);
    // The order of stencil_offsets.
    let straight = select(step.y + 1, step.x - 1, step.y == 0);
    let stored = select(select(5, 4, step.x > 0), straight, step.x * step.y == 0);
    let planes = 9 * stored + select(entries, 3 * entries - 8 * (entries / 3), mirrored);
    let at = field_index(54, select(node, node + to, mirrored)) + planes * stride;
    return vec3f(couplings[at.x], couplings[at.y], couplings[at.z]) *
           (free_at(node) * free_at(node + to));
}

