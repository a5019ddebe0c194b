// The matrix of any level, block by block. The finest is read from the solver's own fields. A
// coarse node stores its own block and the 8 that are ahead of it in a 17-point stencil.

const stored_blocks = 9;
const block_pitch = coarse_nodes.x + coarse_nodes.y;

fn is_behind(step: vec2i) -> bool {
    return (step.y < 0) | ((step.y == 0) & (step.x < 0));
}

fn stored_step(stored: i32) -> vec2i {
    if (stored < 3) {
        return vec2i(stored, 0);
    }
    return select(vec2i(stored - 5, 1), vec2i(0, 2), stored == 8);
}

fn stored_index(level: Level, place: vec2i, stored: i32) -> i32 {
    return stored * 9 * block_pitch + node_at(level, place) - fine_nodes;
}

// `step` is not behind. Memory holds rows, and WGSL's constructor takes columns.
fn coarse_block(level: Level, place: vec2i, step: vec2i) -> mat3x3f {
    if (step.y > 2 || abs(step.x) > select(2, 0, step.y == 2)) {
        return mat3x3f();
    }
    let at = stored_index(level, place, select(step.x + 5 * step.y, 8, step.y == 2));
    const p = block_pitch;
    return mat3x3f(blocks[at], blocks[at + 3 * p], blocks[at + 6 * p],
                   blocks[at + p], blocks[at + 4 * p], blocks[at + 7 * p],
                   blocks[at + 2 * p], blocks[at + 5 * p], blocks[at + 8 * p]);
}

// `step` is not behind, and is in x and y.
fn fine_block(node: vec2i, step: vec2i) -> mat3x3f {
    if (abs(step.x) + step.y > 2) {
        return mat3x3f();
    }
    const s = stride;
    let both_free = free[field_index(1, node)] * free[field_index(1, node + step)];
    var found: mat3x3f;
    if (all(step == vec2i())) {
        let at = field_index(9, node);
        found = mat3x3f(diagonal[at], diagonal[at + 3 * s], diagonal[at + 6 * s],
                        diagonal[at + s], diagonal[at + 4 * s], diagonal[at + 7 * s],
                        diagonal[at + 2 * s], diagonal[at + 5 * s], diagonal[at + 8 * s]);
    } else {
        // The order of stencil_offsets.
        let straight = select(step.y + 1, step.x - 1, step.y == 0);
        let stored = select(select(5, 4, step.x > 0), straight, step.x * step.y == 0);
        let at = field_index(54, node) + stored * 9 * s;
        found = mat3x3f(couplings[at], couplings[at + 3 * s], couplings[at + 6 * s],
                        couplings[at + s], couplings[at + 4 * s], couplings[at + 7 * s],
                        couplings[at + 2 * s], couplings[at + 5 * s], couplings[at + 8 * s]);
    }
    return found * both_free;
}

// The block in the row of one node and the column of another; zero if either does not exist.
fn block(level: Level, row: vec2i, column: vec2i) -> mat3x3f {
    if (!(holds(level, row) & holds(level, column))) {
        return mat3x3f();
    }
    let turn = select(0, level.axis, level.depth == 0);
    let step = oriented(column - row, turn);
    let mirrored = is_behind(step);
    let owner = oriented(select(row, column, mirrored), turn);
    var found: mat3x3f;
    if (level.depth == 0) {
        found = fine_block(owner, select(step, -step, mirrored));
    } else {
        found = coarse_block(level, owner, select(step, -step, mirrored));
    }
    if (mirrored) {
        return transpose(found);
    }
    return found;
}

