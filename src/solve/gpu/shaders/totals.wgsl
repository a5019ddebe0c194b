// Sums over the grid. A total is kept as one part for each workgroup that added to it, and every
// workgroup that reads it adds those up, always in the same order.

const rows = 8;
const_assert lanes == 16 * rows;

var<workgroup> lane_values: array<vec4f, lanes>;
var<workgroup> row_sums: array<vec4f, rows>;
var<workgroup> shared_gate: i32;

var<private> totals_read: array<vec4f, 3>;
var<private> totals_added: array<vec4f, 3>;

// WGSL allows a barrier only where it can prove that all lanes agree, and it trusts no value from
// writable storage.
fn gate_is_open_for_all(lane: i32) -> bool {
    if (lane == 0) {
        shared_gate = i32(gate_is_open());
    }
    return workgroupUniformLoad(&shared_gate) != 0;
}

fn four_lanes(first: i32) -> vec4f {
    return (lane_values[first] + lane_values[first + rows]) +
           (lane_values[first + 2 * rows] + lane_values[first + 3 * rows]);
}

fn workgroup_sum(lane: i32, value: vec4f) -> vec4f {
    lane_values[lane] = value;
    workgroupBarrier();
    if (lane < rows) {
        row_sums[lane] = (four_lanes(lane) + four_lanes(lane + 4 * rows)) +
                         (four_lanes(lane + 8 * rows) + four_lanes(lane + 12 * rows));
    }
    workgroupBarrier();
    return ((row_sums[0] + row_sums[1]) + (row_sums[2] + row_sums[3])) +
           ((row_sums[4] + row_sums[5]) + (row_sums[6] + row_sums[7]));
}

// Four totals at a time. Where there are fewer, the last is repeated.
fn read_four(lane: i32, totals: vec4i) -> vec4f {
    var sum = vec4f();
    for (var part = lane; part < parts_per_total; part += lanes) {
        let at = totals * parts_per_total + part;
        sum += vec4f(parts[at.x], parts[at.y], parts[at.z], parts[at.w]);
    }
    return workgroup_sum(lane, sum);
}

fn write_four(lane: i32, group: i32, totals: vec4i, count: i32, values: vec4f) {
    let sum = workgroup_sum(lane, values);
    if (lane < count) {
        parts[totals[lane] * parts_per_total + group] = sum[lane];
    }
}

