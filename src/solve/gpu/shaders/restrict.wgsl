// Gives every level its residual, by P^T. A workgroup has the nodes at one distance along all the
// lines of a hierarchy. Where they fit (`resident`), they are passed down in workgroup memory.

var<workgroup> staged: array<Sample, select(1, max(line_counts.x, line_counts.y), resident)>;

// The workgroup's nodes of one level.
struct Section {
    level: Level,
    along: i32,
    first_staged: i32,
}

fn next_section(section: Section) -> Section {
    let level = section.level;
    return Section(coarser(level), section.along, section.first_staged + level.lines);
}

fn node_in(section: Section, line: i32) -> i32 {
    return node_at(section.level, vec2i(section.along, line));
}

fn sample_at(section: Section, line: i32) -> Sample {
    if (line < 0 || line >= section.level.lines) {
        return Sample();
    }
    if (resident) {
        return staged[section.first_staged + line];
    }
    return samples[node_in(section, line)];
}

fn set_value(section: Section, line: i32, value: vec3f) {
    samples[node_in(section, line)].value = value;
    if (resident) {
        staged[section.first_staged + line].value = value;
    }
}

// In one go, as fetching them level by level would wait for memory at each.
fn stage_shares(top: Section, lane: i32) {
    for (var index = lane; index < on_axis(line_counts, top.level.axis); index += section_lanes) {
        var section = top;
        while (index >= section.first_staged + section.level.lines) {
            section = next_section(section);
        }
        staged[index].share = samples[node_in(section, index - section.first_staged)].share;
    }
}

@compute @workgroup_size(section_lanes)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (!gate_is_open()) {
        return;
    }
    let lane = i32(thread);
    let axis = i32(i32(group.x) >= size.x);
    var fine = Section(finest(axis), i32(group.x) - axis * size.x, 0);
    if (resident) {
        stage_shares(fine, lane);
    }
    for (var line = lane; line < fine.level.lines; line += section_lanes) {
        let node = oriented(vec2i(fine.along, line), axis);
        let at = field_index(3, node);
        let value = vec3f(residual[at], residual[at + stride], residual[at + 2 * stride]);
        set_value(fine, line, value * free[field_index(1, node)]);
    }
    for (var depth = 1; depth < on_axis(level_counts, axis); depth++) {
        if (resident) {
            workgroupBarrier();
        } else {
            storageBarrier();
        }
        let coarse = next_section(fine);
        for (var line = lane; line < coarse.level.lines; line += section_lanes) {
            let below = sample_at(fine, 2 * line - 1);
            let above = sample_at(fine, 2 * line + 1);
            let beside = below.value * (1.0 - below.share) + above.value * above.share;
            set_value(coarse, line, sample_at(fine, 2 * line).value + beside);
        }
        fine = coarse;
    }
}
