// Solves the lines of the levels in place, one workgroup for each. Once a line has a lane for
// every pair that is left, their factors are fetched at once, and the remaining rounds touch only
// registers and the mail. The rounds before that fetch theirs on the way out and again coming back.

// Each even pair has two mailboxes, for what its neighbours before and after have sent it. On the
// way back the first holds its solution. Those of `nowhere` stand in for any that does not exist,
// and stay zero. They are in `far_mail` where workgroup memory is too small.
const nowhere = mailboxes - 1;
var<workgroup> near_firsts: array<vec4f, select(1, 2 * mailboxes, mail_is_near)>;
var<workgroup> near_lasts: array<vec2f, select(1, 2 * mailboxes, mail_is_near)>;

// There a line has only as many as it needs.
fn far_index(line: Line, box: i32) -> i32 {
    let own = min(box % mailboxes, line.pairs >> 1);
    return line.first_pair + 2 * (line.number + own) + box / mailboxes;
}

fn mail(line: Line, box: i32) -> Six {
    if (mail_is_near) {
        let first = near_firsts[box];
        return Six(first.xyz, vec3f(first.w, near_lasts[box]));
    }
    return far_mail[far_index(line, box)];
}

fn set_mail(line: Line, box: i32, value: Six) {
    if (mail_is_near) {
        near_firsts[box] = vec4f(value[0], value[1].x);
        near_lasts[box] = value[1].yz;
    } else {
        far_mail[far_index(line, box)] = value;
    }
}

fn deliver_mail() {
    if (mail_is_near) {
        workgroupBarrier();
    } else {
        storageBarrier();
    }
}

fn mailbox_of(line: Line, pair: i32) -> i32 {
    let exists = (pair >= 1) & (pair <= line.pairs) & ((pair & 1) == 0);
    return select(nowhere, slot_of(line, max(pair, 1)), exists);
}

// All that eliminating a pair takes. It is found ahead, and without branching.
struct Row {
    factors: Factors,
    value: Six,
    node: i32,
    is_whole: bool,  // the last pair of a line of odd length has one node
    own_box: i32,
    box_before: i32,
    box_after: i32,
}

fn load_row(line: Line, slot: i32, round: u32) -> Row {
    let pair = (2 * (slot - (line.pairs >> (round + 1))) + 1) << round;
    let node = node_at(line.level, vec2i(2 * pair - 2, line.index));
    let is_whole = 2 * pair <= line.level.length;
    let at = line.first_pair + slot;
    let words = StoredRow(load_pivot_words(at, pair_pitch),
                          load_square_words(at + pivot_words * pair_pitch, pair_pitch));
    let value = Six(samples[node].value, select(vec3f(), samples[node + 1].value, is_whole));
    // A driver moves each load down to its first use, but not past a store that it cannot rule out.
    if (arguments.never != 0) {
        factors[slot] = vec4u();
    }
    return Row(factors_of(words), value, node, is_whole, select(slot, nowhere, round == 0),
               mailbox_of(line, pair - (1 << round)), mailbox_of(line, pair + (1 << round)));
}

fn store_value(row: Row, value: Six) {
    samples[row.node].value = value[0];
    if (row.is_whole) {
        samples[row.node + 1].value = value[1];
    }
}

fn times(m: Square, v: Six) -> Six {
    return Six(m.aa * v[0] + m.ab * v[1], m.ba * v[0] + m.bb * v[1]);
}

fn transposed_times(m: Square, v: Six) -> Six {
    return Six(v[0] * m.aa + v[1] * m.ba, v[0] * m.ab + v[1] * m.bb);
}

fn forward(row: Row, received: Six) -> Six {
    let pivot = row.factors.pivot;
    let rest = row.value - received;
    let first = forward_three(pivot.aa, rest[0]);
    return Six(first, forward_three(pivot.bb, rest[1] - pivot.ba * first));
}

fn received(line: Line, row: Row, round: u32) -> Six {
    if (round == 0) {
        return Six();
    }
    return mail(line, row.own_box) + mail(line, mailboxes + row.own_box);
}

fn send(line: Line, row: Row, value: Six) {
    let before = mail(line, mailboxes + row.box_before);
    let after = mail(line, row.box_after);
    set_mail(line, mailboxes + row.box_before, before + transposed_times(row.factors.before, value));
    set_mail(line, row.box_after, after + transposed_times(row.factors.after, value));
}

fn backward(line: Line, row: Row, forwarded: Six, round: u32) -> Six {
    let pivot = row.factors.pivot;
    let rest = forwarded - times(row.factors.before, mail(line, row.box_before)) -
               times(row.factors.after, mail(line, row.box_after));
    let second = backward_three(pivot.bb, rest[1]);
    let value = Six(backward_three(pivot.aa, rest[0] - second * pivot.ba), second);
    if (round > 0) {
        set_mail(line, row.own_box, value);
    }
    return value;
}

fn solve_resident(line: Line, lane: i32, first_round: u32) {
    let rounds = u32(firstLeadingBit(line.pairs)) + 1;
    let slot = min(lane, (line.pairs >> first_round) - 1);
    let own_round = u32(firstLeadingBit(line.pairs / (slot + 1)));
    let turn = select(rounds, own_round, lane == slot);
    let row = load_row(line, slot, own_round);
    var value = Six();
    for (var round = first_round; round < rounds; round++) {
        deliver_mail();
        if (round == turn) {
            value = forward(row, received(line, row, round));
            send(line, row, value);
        }
    }
    for (var left = rounds; left > first_round; left--) {
        if (left - 1 == turn) {
            value = backward(line, row, value, turn);
        }
        deliver_mail();
    }
    if (lane == slot) {
        store_value(row, value);
    }
}

fn stream(line: Line, lane: i32, round: u32, is_back: bool) {
    for (var slot = (line.pairs >> (round + 1)) + lane; slot < (line.pairs >> round);
         slot += line_lanes) {
        let row = load_row(line, slot, round);
        let value = forward(row, received(line, row, round));
        if (is_back) {
            store_value(row, backward(line, row, value, round));
        } else {
            send(line, row, value);
        }
    }
}

@compute @workgroup_size(line_lanes)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (!gate_is_open()) {
        return;
    }
    let line = find_line(i32(group.x));
    let lane = i32(thread);
    // WGSL promises zeros in workgroup memory, but wgpu-native does not provide them.
    for (var box = lane; box < 2 * mailboxes; box += line_lanes) {
        set_mail(line, box, Six());
    }
    let streamed = u32(on_axis(streamed_rounds, line.level.axis));
    if (any(streamed_rounds > vec2i())) {
        for (var round = 0u; round < streamed; round++) {
            deliver_mail();
            stream(line, lane, round, false);
        }
    }
    solve_resident(line, lane, streamed);
    if (any(streamed_rounds > vec2i())) {
        for (var left = streamed; left > 0; left--) {
            stream(line, lane, left - 1, true);
            deliver_mail();
        }
    }
}
