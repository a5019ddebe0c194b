// Solves every line of every level in place, one workgroup for each. Where a line has a lane for
// every pair (`resident`), all its factors are fetched at once, and the rounds touch only registers
// and workgroup memory.

struct Row {
    pivot: Pivot,
    before: Square,
    after: Square,
    value: Six,
}

// Two for each slot: what its neighbours before and after have sent it. On the way back the first
// holds its solution.
var<workgroup> near_mail: array<Six, select(1, 2 * line_lanes, resident)>;

fn mail(line: Line, slot: i32, side: i32) -> Six {
    if (resident) {
        return near_mail[side * line_lanes + slot];
    }
    return far_mail[2 * (line.first_pair + slot) + side];
}

fn set_mail(line: Line, slot: i32, side: i32, value: Six) {
    if (resident) {
        near_mail[side * line_lanes + slot] = value;
    } else {
        far_mail[2 * (line.first_pair + slot) + side] = value;
    }
}

fn deliver_mail() {
    if (resident) {
        workgroupBarrier();
    } else {
        storageBarrier();
    }
}

fn pair_in(line: Line, slot: i32, round: u32) -> i32 {
    return (2 * (slot - (line.pairs >> (round + 1))) + 1) << round;
}

fn first_node_of(line: Line, pair: i32) -> i32 {
    return node_at(line.level, vec2i(2 * pair - 2, line.index));
}

// The last pair of a line of odd length has one node.
fn load_row(line: Line, slot: i32, pair: i32) -> Row {
    let node = first_node_of(line, pair);
    let is_whole = 2 * pair <= line.level.length;
    let second = select(vec3f(), samples[node + i32(is_whole)].value, is_whole);
    return Row(load_pivot(line, slot), load_square(line, slot, before_entry),
               load_square(line, slot, after_entry), Six(samples[node].value, second));
}

fn store_value(line: Line, pair: i32, value: Six) {
    let node = first_node_of(line, pair);
    samples[node].value = value[0];
    if (2 * pair <= line.level.length) {
        samples[node + 1].value = value[1];
    }
}

fn times(m: Square, v: Six) -> Six {
    return Six(m.aa * v[0] + m.ab * v[1], m.ba * v[0] + m.bb * v[1]);
}

fn transposed_times(m: Square, v: Six) -> Six {
    return Six(v[0] * m.aa + v[1] * m.ba, v[0] * m.ab + v[1] * m.bb);
}

fn send(line: Line, to: i32, side: i32, value: Six) {
    if (to >= 1 && to <= line.pairs) {
        let slot = slot_of(line, to);
        set_mail(line, slot, side, mail(line, slot, side) + value);
    }
}

fn solution_of(line: Line, pair: i32) -> Six {
    if (pair >= 1 && pair <= line.pairs) {
        return mail(line, slot_of(line, pair), 0);
    }
    return Six();
}

fn forward(line: Line, row: Row, slot: i32, pair: i32, gap: i32) -> Six {
    let rest = row.value - mail(line, slot, 0) - mail(line, slot, 1);
    let first = forward_three(row.pivot.aa, rest[0]);
    let value = Six(first, forward_three(row.pivot.bb, rest[1] - row.pivot.ba * first));
    send(line, pair - gap, 1, transposed_times(row.before, value));
    send(line, pair + gap, 0, transposed_times(row.after, value));
    return value;
}

fn backward(line: Line, row: Row, slot: i32, pair: i32, gap: i32) -> Six {
    let rest = row.value - times(row.before, solution_of(line, pair - gap)) -
               times(row.after, solution_of(line, pair + gap));
    let second = backward_three(row.pivot.bb, rest[1]);
    let value = Six(backward_three(row.pivot.aa, rest[0] - second * row.pivot.ba), second);
    set_mail(line, slot, 0, value);
    return value;
}

fn solve_resident(line: Line, lane: i32, rounds: u32) {
    let slot = min(lane, line.pairs - 1);
    let own_round = u32(firstLeadingBit(line.pairs / (slot + 1)));
    let pair = pair_in(line, slot, own_round);
    let takes_part = lane == slot;
    var row = load_row(line, slot, pair);
    for (var round = 0u; round < rounds; round++) {
        deliver_mail();
        if (takes_part && round == own_round) {
            row.value = forward(line, row, slot, pair, 1 << round);
        }
    }
    for (var left = rounds; left > 0; left--) {
        deliver_mail();
        if (takes_part && left - 1 == own_round) {
            row.value = backward(line, row, slot, pair, 1 << own_round);
        }
    }
    if (takes_part) {
        store_value(line, pair, row.value);
    }
}

fn solve_streaming(line: Line, lane: i32, rounds: u32) {
    for (var turn = 0u; turn < 2 * rounds; turn++) {
        deliver_mail();
        let round = min(turn, 2 * rounds - 1 - turn);
        let first = line.pairs >> (round + 1);
        for (var slot = first + lane; slot < (line.pairs >> round); slot += line_lanes) {
            let pair = pair_in(line, slot, round);
            let row = load_row(line, slot, pair);
            if (turn < rounds) {
                store_value(line, pair, forward(line, row, slot, pair, 1 << round));
            } else {
                store_value(line, pair, backward(line, row, slot, pair, 1 << round));
            }
        }
    }
}

@compute @workgroup_size(line_lanes)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    if (!gate_is_open()) {
        return;
    }
    let line = find_line(i32(group.x));
    // WGSL promises zeros in workgroup memory, but wgpu-native does not provide them.
    for (var slot = i32(lane); slot < line.pairs; slot += line_lanes) {
        set_mail(line, slot, 0, Six());
        set_mail(line, slot, 1, Six());
    }
    let rounds = u32(firstLeadingBit(line.pairs)) + 1;
    if (resident) {
        solve_resident(line, i32(lane), rounds);
    } else {
        solve_streaming(line, i32(lane), rounds);
    }
}
