// Factors every line of every level, one workgroup for each.

fn store_three(at: i32, v: vec3f) {
    factors[at] = v.x;
    factors[at + pair_pitch] = v.y;
    factors[at + 2 * pair_pitch] = v.z;
}

fn store_block(at: i32, m: mat3x3f) {
    store_three(at, m[0]);
    store_three(at + 3 * pair_pitch, m[1]);
    store_three(at + 6 * pair_pitch, m[2]);
}

fn store_triangle(at: i32, m: mat3x3f) {
    store_three(at, m[0]);
    store_three(at + 3 * pair_pitch, vec3f(m[1].yz, m[2].z));
}

fn store_pivot(line: Line, slot: i32, pivot: Pivot) {
    let at = entry_index(line, slot, pivot_entry);
    store_triangle(at, pivot.aa);
    store_block(at + 6 * pair_pitch, pivot.ba);
    store_triangle(at + 15 * pair_pitch, pivot.bb);
}

fn store_square(line: Line, slot: i32, entry: i32, m: Square) {
    let at = entry_index(line, slot, entry);
    store_block(at, m.aa);
    store_block(at + 9 * pair_pitch, m.ab);
    store_block(at + 18 * pair_pitch, m.ba);
    store_block(at + 27 * pair_pitch, m.bb);
}

fn diagonal_of(m: mat3x3f) -> vec3f {
    return vec3f(m[0].x, m[1].y, m[2].z);
}

// A coarse diagonal entry that should be nothing can be rounded to less.
fn shifted(m: mat3x3f) -> mat3x3f {
    let given = max(diagonal_of(m), vec3f());
    let d = given + (given * pivot_shift + pivot_floor);
    return mat3x3f(vec3f(d.x, m[0].yz), vec3f(m[1].x, d.y, m[1].z), vec3f(m[2].xy, d.z));
}

// Copies a pair's part of the level's matrix, and its couplings with the next pair.
fn gather(line: Line, pair: i32) {
    let a = vec2i(2 * pair - 2, line.index);
    let b = a + vec2i(1, 0);
    let next = vec2i(2, 0);
    let pivot = Pivot(shifted(block(line.level, a, a)), block(line.level, b, a),
                      shifted(block(line.level, b, b)));
    let after = Square(block(line.level, a, a + next), mat3x3f(), block(line.level, b, a + next),
                       block(line.level, b, b + next));
    let slot = slot_of(line, pair);
    store_pivot(line, slot, pivot);
    store_three(entry_index(line, slot, given_entry), diagonal_of(pivot.aa));
    store_three(entry_index(line, slot, given_entry + 3), diagonal_of(pivot.bb));
    if ((pair & 1) == 1) {
        store_square(line, slot, after_entry, after);
    } else if (pair < line.pairs) {
        store_square(line, slot_of(line, pair + 1), before_entry,
                     Square(transpose(after.aa), transpose(after.ba),
                            mat3x3f(), transpose(after.bb)));
    }
}

// `entry` is the diagonal entry that the pivot began as.
fn inverse_root(pivot: f32, entry: f32) -> f32 {
    let least = (entry * pivot_shift + pivot_floor) * least_pivot_share;
    return inverseSqrt(select(entry, pivot, pivot > least));
}

// As Cholesky::of in math/cholesky.hpp.
fn cholesky(m: mat3x3f, entries: vec3f) -> mat3x3f {
    let x = inverse_root(m[0].x, entries.x);
    let yx = m[0].y * x;
    let zx = m[0].z * x;
    let y = inverse_root(m[1].y - yx * yx, entries.y);
    let zy = (m[1].z - zx * yx) * y;
    let z = inverse_root(m[2].z - zx * zx - zy * zy, entries.z);
    return mat3x3f(x, yx, zx, 0.0, y, zy, 0.0, 0.0, z);
}

fn forward_block(l: mat3x3f, m: mat3x3f) -> mat3x3f {
    return mat3x3f(forward_three(l, m[0]), forward_three(l, m[1]), forward_three(l, m[2]));
}

fn factored(m: Pivot, entries: Six) -> Pivot {
    let aa = cholesky(m.aa, entries[0]);
    let ab = forward_block(aa, transpose(m.ba));
    return Pivot(aa, transpose(ab), cholesky(m.bb - transpose(ab) * ab, entries[1]));
}

// L^-1 m
fn divided(pivot: Pivot, m: Square) -> Square {
    let aa = forward_block(pivot.aa, m.aa);
    let ab = forward_block(pivot.aa, m.ab);
    return Square(aa, ab, forward_block(pivot.bb, m.ba - pivot.ba * aa),
                  forward_block(pivot.bb, m.bb - pivot.ba * ab));
}

// -g^T h, which is what eliminating a pair adds between its neighbours.
fn fill_in(g: Square, h: Square) -> Square {
    let aa = transpose(g.aa) * -1.0;
    let ab = transpose(g.ba) * -1.0;
    let ba = transpose(g.ab) * -1.0;
    let bb = transpose(g.bb) * -1.0;
    return Square(aa * h.aa + ab * h.ba, aa * h.ab + ab * h.bb, ba * h.aa + bb * h.ba,
                  ba * h.ab + bb * h.bb);
}

// Takes in the elimination of the two pairs that were `gap` away, and is itself eliminated if this
// is its round. Couplings beyond the ends of the line stay zero.
fn reduce(line: Line, pair: i32, gap: i32, is_due: bool) {
    let slot = slot_of(line, pair);
    var pivot = load_pivot(line, slot);
    var before = Square();
    var after = Square();
    if (gap == 0) {
        if (pair > 1) {
            before = load_square(line, slot, before_entry);
        }
        after = load_square(line, slot, after_entry);
    } else {
        before = absorb(line, pair - gap, after_entry, before_entry, &pivot);
        if (pair + gap <= line.pairs) {
            after = absorb(line, pair + gap, before_entry, after_entry, &pivot);
        }
    }
    if (is_due) {
        pivot = factored(pivot, Six(load_three(entry_index(line, slot, given_entry)),
                                    load_three(entry_index(line, slot, given_entry + 3))));
        store_square(line, slot, before_entry, divided(pivot, before));
        store_square(line, slot, after_entry, divided(pivot, after));
    }
    store_pivot(line, slot, pivot);
}

// Updates `pivot` for an eliminated neighbour, and returns the coupling to the pair beyond it.
fn absorb(line: Line, neighbour: i32, near_entry: i32, far_entry: i32,
          pivot: ptr<function, Pivot>) -> Square {
    let slot = slot_of(line, neighbour);
    let near = load_square(line, slot, near_entry);
    let own = fill_in(near, near);
    *pivot = Pivot((*pivot).aa + own.aa, (*pivot).ba + own.ba, (*pivot).bb + own.bb);
    return fill_in(near, load_square(line, slot, far_entry));
}

@compute @workgroup_size(factor_lanes)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (!gate_is_open()) {
        return;
    }
    let line = find_line(i32(group.x));
    let lane = i32(thread);
    for (var pair = lane + 1; pair <= line.pairs; pair += factor_lanes) {
        gather(line, pair);
    }
    for (var gap = 1; gap <= line.pairs; gap *= 2) {
        storageBarrier();
        // In the first round only the odd pairs have anything to do.
        let step = select(gap, 2, gap == 1);
        for (var pair = gap + lane * step; pair <= line.pairs; pair += factor_lanes * step) {
            reduce(line, pair, gap >> 1, (pair & gap) != 0);
        }
    }
}
