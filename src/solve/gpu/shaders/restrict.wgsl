// Gives every level its residual, by P^T. A workgroup takes a few cross-sections of a hierarchy down
// through the levels. The last `staged_lines` lines of each are passed on in workgroup memory.

const resident = staged_lines >= max(line_counts.x, line_counts.y);

var<workgroup> staged: array<Sample, staged_lines * sections>;

// One lane's cross-section, on one level.
struct Cut {
    level: Level,
    along: i32,
    lane: i32,
    first_staged: i32,  // negative where the level's first line is not
}

fn next_cut(cut: Cut) -> Cut {
    return Cut(coarser(cut.level), cut.along, cut.lane, cut.first_staged + cut.level.lines);
}

fn node_in(cut: Cut, line: i32) -> i32 {
    return node_at(cut.level, vec2i(cut.along, line));
}

fn is_staged(cut: Cut, line: i32) -> bool {
    return resident || cut.first_staged + line >= 0;
}

fn staged_index(cut: Cut, line: i32) -> i32 {
    return (cut.first_staged + line) * sections + cut.lane;
}

// For a coarse node: the fine ones below, at and above it.
fn gathered(fine: Cut, centre: i32) -> vec3f {
    let lines = centre + vec3i(-1, 0, 1);
    let inside = clamp(lines, vec3i(), vec3i(fine.level.lines - 1));
    var found: array<Sample, 3>;
    if (is_staged(fine, inside.x)) {
        found = array(staged[staged_index(fine, inside.x)], staged[staged_index(fine, inside.y)],
                      staged[staged_index(fine, inside.z)]);
    } else {
        found = array(samples[node_in(fine, inside.x)], samples[node_in(fine, inside.y)],
                      samples[node_in(fine, inside.z)]);
    }
    let weights = select(vec3f(), vec3f(1.0 - found[0].share, 1.0, found[2].share), lines == inside);
    return found[1].value * weights.y + (found[0].value * weights.x + found[2].value * weights.z);
}

fn set_sample(cut: Cut, line: i32, sample: Sample) {
    samples[node_in(cut, line)] = sample;
    if (is_staged(cut, line)) {
        staged[staged_index(cut, line)] = sample;
    }
}

// In one go, as fetching them level by level would wait for memory at each.
fn stage_shares(top: Cut, first: i32) {
    let end = top.first_staged + on_axis(line_counts, top.level.axis);
    var cut = top;
    for (var index = max(top.first_staged + top.level.lines, 0) + first; index < end;
         index += section_lanes) {
        while (index >= cut.first_staged + cut.level.lines) {
            cut = next_cut(cut);
        }
        staged[index * sections + top.lane].share = shares[node_in(cut, index - cut.first_staged)];
    }
}

fn share_at(cut: Cut, line: i32) -> f32 {
    if (is_staged(cut, line)) {
        return staged[staged_index(cut, line)].share;
    }
    return shares[node_in(cut, line)];
}

fn fine_sample(cut: Cut, line: i32) -> Sample {
    let node = oriented(vec2i(min(cut.along, cut.level.length - 1), line), cut.level.axis);
    let at = field_index(3, node);
    let value = vec3f(residual[at], residual[at + stride], residual[at + 2 * stride]);
    return Sample(value * free[field_index(1, node)], shares[node_in(cut, line)]);
}

@compute @workgroup_size(sections, section_lanes)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    if (!gate_is_open()) {
        return;
    }
    let section = find_section(i32(group.x), sections);
    let first = i32(lane.y);
    // Cross-sections beyond the ends of the lines fall in their padding.
    var fine = Cut(finest(section.axis), section.along + i32(lane.x), i32(lane.x),
                   min(staged_lines - on_axis(line_counts, section.axis), 0));
    let last = fine.level.lines - 1;
    for (var line = first; line <= last; line += 2 * section_lanes) {
        let further = line + section_lanes;
        let pair = array(fine_sample(fine, line), fine_sample(fine, min(further, last)));
        set_sample(fine, line, pair[0]);
        if (further <= last) {
            set_sample(fine, further, pair[1]);
        }
    }
    stage_shares(fine, first);
    for (var depth = 1; depth < on_axis(level_counts, section.axis); depth++) {
        workgroupBarrier();
        if (!resident) {
            storageBarrier();
        }
        let coarse = next_cut(fine);
        for (var line = first; line < coarse.level.lines; line += section_lanes) {
            let share = share_at(coarse, line);
            set_sample(coarse, line, Sample(gathered(fine, 2 * line), share));
        }
        fine = coarse;
    }
}
