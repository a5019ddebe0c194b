// Makes every coarse level of both hierarchies, by Galerkin's P^T A P. A workgroup takes one strand
// (see matrix.wgsl) of a few cross-sections down through the levels.

// One strand at one node: a column for each of the band's three diagonals.
alias Band = mat3x3f;

fn reach_of(strand: i32) -> i32 {
    return (strand + 1) / 3;
}

fn symmetric_three(node: vec2i, to: vec2i, strand: i32) -> vec3f {
    let upper = select(vec3i(0, 1, 2), vec3i(4, 5, 8), strand == 1);
    let lower = select(vec3i(0, 3, 6), vec3i(4, 7, 8), strand == 1);
    return (coupling_three(node, to, upper) + coupling_three(node, to, lower)) * 0.5;
}

fn own_band(axis: i32, place: vec2i, strand: i32) -> Band {
    let node = oriented(place, axis);
    let across = oriented(vec2i(0, 1), axis);
    return Band(diagonal_three(node, select(vec3i(0, 1, 2), vec3i(4, 5, 8), strand == 1)),
                symmetric_three(node, across, strand), symmetric_three(node, 2 * across, strand));
}

fn row_three(axis: i32, place: vec2i, to: vec2i, strand: i32) -> vec3f {
    let row = strand + 1 - 3 * reach_of(strand);
    return coupling_three(oriented(place, axis), oriented(to, axis), 3 * row + vec3i(0, 1, 2));
}

fn near_band(axis: i32, place: vec2i, strand: i32) -> Band {
    return Band(row_three(axis, place, vec2i(1, -1), strand),
                row_three(axis, place, vec2i(1, 0), strand),
                row_three(axis, place, vec2i(1, 1), strand));
}

fn far_band(axis: i32, place: vec2i, strand: i32) -> Band {
    return Band(vec3f(), row_three(axis, place, vec2i(2, 0), strand), vec3f());
}

fn coarse_band(level: Level, place: vec2i, strand: i32) -> Band {
    return Band(coarse_three(strand_index(level, place, strand, 0)),
                coarse_three(strand_index(level, place, strand, 1)),
                coarse_three(strand_index(level, place, strand, 2)));
}

// Of the three nodes that a coarse one covers.
fn bands_at(level: Level, along: i32, lines: vec3i, strand: i32) -> array<Band, 3> {
    let a = vec2i(along, lines.x);
    let b = vec2i(along, lines.y);
    let c = vec2i(along, lines.z);
    let axis = level.axis;
    if (level.depth > 0) {
        return array(coarse_band(level, a, strand), coarse_band(level, b, strand),
                     coarse_band(level, c, strand));
    }
    if (strand < 2) {
        return array(own_band(axis, a, strand), own_band(axis, b, strand), own_band(axis, c, strand));
    }
    if (strand < 5) {
        return array(near_band(axis, a, strand), near_band(axis, b, strand),
                     near_band(axis, c, strand));
    }
    return array(far_band(axis, a, strand), far_band(axis, b, strand), far_band(axis, c, strand));
}

// Beyond the level it gives any share, since the entries there are zero.
fn share_at(level: Level, place: vec2i) -> f32 {
    return shares[node_at(level, clamp(place, vec2i(), vec2i(level.length, level.lines) - 1))];
}

fn coarsened(fine: Level, place: vec2i, strand: i32) -> Band {
    let lines = 2 * place.y + vec3i(-1, 0, 1);
    let inside = clamp(lines, vec3i(), vec3i(fine.lines - 1));
    let other = place.x + reach_of(strand);
    let down = 1.0 - share_at(fine, vec2i(place.x, lines.x));
    let up = share_at(fine, vec2i(place.x, lines.z));
    let lower = share_at(fine, vec2i(other, lines.x));
    let upper = share_at(fine, vec2i(other, select(lines.z, lines.z + 2, strand < 2)));
    let bands = bands_at(fine, place.x, inside, strand);
    let exists = select(vec3f(), vec3f(1.0), lines == inside);
    let below = bands[0] * (down * exists.x);
    let middle = bands[1] * exists.y;
    let above = bands[2] * (up * exists.z);
    if (strand < 2) {
        let at_above = below[2] + middle[1] + above[0];
        return Band(down * below[0] + middle[0] + 2.0 * below[1] +
                        up * (at_above + below[2] + middle[1]),
                    (1.0 - up) * at_above + middle[2] + above[1] + upper * above[2],
                    (1.0 - upper) * above[2]);
    }
    let at_below = below[1] + middle[0];
    let at_above = middle[2] + above[1];
    return Band(below[0] + lower * at_below,
                (1.0 - lower) * at_below + (below[2] + middle[1] + above[0]) + upper * at_above,
                (1.0 - upper) * at_above + above[2]);
}

fn store_three(at: i32, v: vec3f) {
    strands[at] = v.x;
    strands[at + plane_pitch] = v.y;
    strands[at + 2 * plane_pitch] = v.z;
}

@compute @workgroup_size(band, band_lines)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    if (!gate_is_open()) {
        return;
    }
    let strand = i32(group.x);
    let section = find_section(i32(group.y), band);
    let along = section.along + i32(lane.x);
    var fine = finest(section.axis);
    for (var depth = 1; depth < on_axis(level_counts, section.axis); depth++) {
        let coarse = coarser(fine);
        for (var line = i32(lane.y); line < coarse.lines && along < fine.length; line += band_lines) {
            let place = vec2i(along, line);
            let made = coarsened(fine, place, strand);
            store_three(strand_index(coarse, place, strand, 0), made[0]);
            store_three(strand_index(coarse, place, strand, 1), made[1]);
            store_three(strand_index(coarse, place, strand, 2), made[2]);
        }
        storageBarrier();
        fine = coarse;
    }
}
