// Adds up the corrections of all levels, by P. On each level a node lies between two lines.

struct Climb {
    level: Level,
    place: vec2i,  // on the lower of the two
    upper_weight: f32,
    sum: vec3f,
}

fn one_level(climb: Climb) -> Climb {
    let level = climb.level;
    if (level.depth >= on_axis(level_counts, level.axis)) {
        return climb;
    }
    let place = climb.place;
    let weight = climb.upper_weight;
    let lower = samples[node_at(level, place)];
    let upper = samples[node_at(level, vec2i(place.x, min(place.y + 1, level.lines - 1)))];
    let next_weight = select(weight * (1.0 - upper.share),
                             1.0 - (1.0 - weight) * lower.share, (place.y & 1) == 1);
    let own = lower.value * (1.0 - weight) + upper.value * weight;
    return Climb(coarser(level), vec2i(place.x, place.y >> 1), next_weight,
                 climb.sum + select(vec3f(), own, is_solved(level)));
}

fn four_levels(climb: Climb) -> Climb {
    return one_level(one_level(one_level(one_level(climb))));
}

// Sixteen levels cover any grid. A loop would wait for memory at each, since the guard that WebGPU
// adds to every loop keeps drivers from unrolling it.
fn gathered(axis: i32, node: vec2i) -> vec3f {
    let start = Climb(finest(axis), oriented(node, axis), 0.0, vec3f());
    return four_levels(four_levels(four_levels(four_levels(start)))).sum;
}

@compute @workgroup_size(tile, tile)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let node = vec2i(thread.xy);
    if (!gate_is_open() || any(node >= size)) {
        return;
    }
    let sum = (gathered(0, node) + gathered(1, node)) * free[field_index(1, node)];
    let at = field_index(3, node);
    correction[at] = sum.x;
    correction[at + stride] = sum.y;
    correction[at + 2 * stride] = sum.z;
}
