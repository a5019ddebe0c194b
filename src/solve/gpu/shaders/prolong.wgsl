// Adds up the corrections of all levels, by P. On each level a node lies between two lines.

fn gathered(axis: i32, node: vec2i) -> vec3f {
    var level = finest(axis);
    var place = oriented(node, axis);  // on the lower of the two
    var upper_weight = 0.0;
    var sum = vec3f();
    for (var depth = 0; depth < on_axis(level_counts, axis); depth++) {
        let lower = samples[node_at(level, place)];
        let upper = samples[node_at(level, vec2i(place.x, min(place.y + 1, level.lines - 1)))];
        sum += lower.value * (1.0 - upper_weight) + upper.value * upper_weight;
        upper_weight = select(upper_weight * (1.0 - upper.share),
                              1.0 - (1.0 - upper_weight) * lower.share, (place.y & 1) == 1);
        place.y >>= 1;
        level = coarser(level);
    }
    return sum;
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
