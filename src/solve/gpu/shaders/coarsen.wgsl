// Makes the level below arguments.level in both hierarchies, by Galerkin's P^T A P. A thread has one
// block of one coarse node, and a workgroup a square tile of nodes.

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

// From this line to the next.
fn link(level: Level, place: vec2i) -> f32 {
    if (place.y >= level.lines - 1) {
        return 1.0;
    }
    if (level.depth == 0) {
        return links[field_index(2, oriented(place, level.axis)) + (1 - level.axis) * stride];
    }
    return coarse_links[node_at(level, place) - fine_nodes];
}

// As lower_share of solve/multigrid.hpp, for an odd line.
fn lower_share(level: Level, place: vec2i) -> f32 {
    if (level.lines == 2 || !holds(level, place)) {
        return 1.0;
    }
    return (link(level, place - vec2i(0, 1)) - link(level, place) + 1.0) * 0.5;
}

// The weights of a coarse node in the fine ones below, at and above `centre`.
fn weights(fine: Level, centre: vec2i) -> vec3f {
    return vec3f(1.0 - lower_share(fine, centre - vec2i(0, 1)), 1.0,
                 lower_share(fine, centre + vec2i(0, 1)));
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
    let row_weights = weights(fine, row);
    let column_weights = weights(fine, column);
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
        coarse_links[node_at(coarse, place) - fine_nodes] = link(fine, row) * link(fine, above);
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
