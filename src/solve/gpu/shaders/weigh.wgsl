// Finds lower_share of solve/multigrid.hpp on every odd line of every level.

// Whether the span from a node to the next line carries load.
fn link_at(level: Level, place: vec2i) -> f32 {
    if (place.y >= level.lines - 1) {
        return 1.0;
    }
    if (level.depth == 0) {
        return links[field_index(2, oriented(place, level.axis)) + (1 - level.axis) * stride];
    }
    return coarse_links[node_at(level, place) - fine_nodes];
}

@compute @workgroup_size(band, band_lines)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    let section = find_section(i32(group.x), band);
    let along = section.along + i32(lane.x);
    var fine = finest(section.axis);
    for (var depth = 1; depth < on_axis(level_counts, section.axis); depth++) {
        let coarse = coarser(fine);
        for (var line = i32(lane.y); line < coarse.lines && along < fine.length; line += band_lines) {
            let odd = vec2i(along, 2 * line + 1);
            let down = link_at(fine, odd - vec2i(0, 1));
            let up = link_at(fine, odd);
            coarse_links[node_at(coarse, vec2i(along, line)) - fine_nodes] = down * up;
            if (odd.y < fine.lines) {
                shares[node_at(fine, odd)] = select((down - up + 1.0) * 0.5, 1.0, fine.lines == 2);
            }
        }
        storageBarrier();
        fine = coarse;
    }
}
