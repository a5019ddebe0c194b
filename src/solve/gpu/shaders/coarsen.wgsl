// Makes the level below arguments.level in both hierarchies, by Galerkin's P^T A P. A thread has
// one block of one coarse node, and a workgroup a square tile of nodes.

fn level_at(axis: i32, depth: i32) -> Level {
    var level = finest(axis);
    while (level.depth < depth) {
        level = coarser(level);
    }
    return level;
}

fn tiles_over(count: i32) -> i32 {
    return (count + tile - 1) / tile;
}

// The links from each of four lines to the next, starting two below `centre`. Fetched without
// branching between them, so that the loads overlap.
fn links_around(level: Level, centre: vec2i) -> vec4f {
    let lines = centre.y + vec4i(-2, -1, 0, 1);
    let inside = clamp(lines, vec4i(), vec4i(level.lines - 1));
    let start = vec2i(clamp(centre.x, 0, level.length - 1), 0);
    var found: vec4f;
    if (level.depth == 0) {
        let at = field_index(2, oriented(start, level.axis)) + (1 - level.axis) * stride +
                 inside * select(2 * stride, 1, level.axis == 1);
        found = vec4f(links[at.x], links[at.y], links[at.z], links[at.w]);
    } else {
        let at = node_at(level, start) - fine_nodes + inside * level.length;
        found = vec4f(coarse_links[at.x], coarse_links[at.y],
                      coarse_links[at.z], coarse_links[at.w]);
    }
    return select(found, vec4f(1.0), lines >= vec4i(level.lines - 1));
}

// The weights of a coarse node in the fine ones below, at and above it, by lower_share of
// solve/multigrid.hpp.
fn weights(fine: Level, around: vec4f) -> vec3f {
    let shares = select((around.xz - around.yw + 1.0) * 0.5, vec2f(1.0), fine.lines == 2);
    return vec3f(1.0 - shares.x, 1.0, shares.y);
}

fn store_block(at: i32, m: mat3x3f) {
    const p = block_pitch;
    for (var column = 0; column < 3; column++) {
        blocks[at + column * p] = m[column].x;
        blocks[at + (column + 3) * p] = m[column].y;
        blocks[at + (column + 6) * p] = m[column].z;
    }
}

fn coarsen(fine: Level, place: vec2i, stored: i32) {
    let coarse = coarser(fine);
    if (!holds(coarse, place)) {
        return;
    }
    let other = place + stored_step(stored);
    let row = place * vec2i(1, 2);
    let column = other * vec2i(1, 2);
    let own_links = links_around(fine, row);
    let row_weights = weights(fine, own_links);
    let column_weights = weights(fine, links_around(fine, column));
    var sum = mat3x3f();
    for (var i = 0; i < 3; i++) {
        for (var j = 0; j < 3; j++) {
            sum += block(fine, row + vec2i(0, i - 1), column + vec2i(0, j - 1)) *
                   (row_weights[i] * column_weights[j]);
        }
    }
    store_block(stored_index(coarse, place, stored), sum);

    if (stored == 0) {
        let above = row + vec2i(0, 1);
        coarse_links[node_at(coarse, place) - fine_nodes] = own_links.z * own_links.w;
        if (holds(fine, above)) {
            samples[node_at(fine, above)].share = row_weights.z;
        }
    }
}

@compute @workgroup_size(tile, tile)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    if (!gate_is_open()) {
        return;
    }
    // The first arguments.count tiles belong to the lines along x.
    let axis = i32(i32(group.x) >= arguments.count);
    let index = i32(group.x) - axis * arguments.count;
    let fine = level_at(axis, arguments.level);
    let along = tiles_over(fine.length);
    coarsen(fine, vec2i(index % along, index / along) * tile + vec2i(lane.xy), i32(group.y));
}
