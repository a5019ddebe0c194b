// Factors every line that is solved, one workgroup for each.
//
// Between two pairs that are left lies a stretch of eliminated ones, known by its first end. It has
// a part of each end's pivot, and the coupling between them. Eliminating a pair joins two stretches.
// They are kept in `factors`, after the rows.

const start_word = 0;
const coupling_word = pivot_words;
const end_word = coupling_word + square_words;
const given_word = end_word + pivot_words;  // two: the diagonal that the first end began with
const_assert words_per_stretch == given_word + 2;

// `start` is an even pair, or 0 for the stretch that begins the line.
fn stretch_index(line: Line, start: i32) -> i32 {
    let first = (line.first_pair >> 1) + line.number;
    let slot = select(slot_of(line, max(start, 1)) + 1, 0, start == 0);
    return words_per_pair * pair_pitch + first + slot;
}

fn store_words(at: i32, pitch: i32, a: vec4u, b: vec4u, c: vec4u) {
    factors[at] = a;
    factors[at + pitch] = b;
    factors[at + 2 * pitch] = c;
}

fn store_pivot(at: i32, pitch: i32, w: PivotWords) {
    store_words(at, pitch, w[0], w[1], w[2]);
    store_words(at + 3 * pitch, pitch, w[3], w[4], w[5]);
}

fn store_square(at: i32, pitch: i32, w: SquareWords) {
    store_words(at, pitch, w[0], w[1], w[2]);
    store_words(at + 3 * pitch, pitch, w[3], w[4], w[5]);
    store_words(at + 6 * pitch, pitch, w[6], w[7], w[8]);
}

fn store_factors(at: i32, row: Factors) {
    let words = stored_row(row);
    store_pivot(at, pair_pitch, words.pivot);
    store_square(at + pivot_words * pair_pitch, pair_pitch, words.couplings);
}

fn load_pivot(at: i32, pitch: i32) -> Pivot {
    return pivot_of(load_pivot_words(at, pitch));
}

fn load_square(at: i32, pitch: i32) -> Square {
    return square_of(load_square_words(at, pitch));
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

// A node's own block, and those to the next two nodes of its line.
struct Reach {
    own: mat3x3f,
    near: mat3x3f,
    far: mat3x3f,
}

fn symmetric(first: vec3f, rest: vec3f) -> mat3x3f {
    return mat3x3f(first, vec3f(first.y, rest.xy), vec3f(first.z, rest.yz));
}

fn fine_block(node: vec2i, to: vec2i) -> mat3x3f {
    return mat3x3f(coupling_three(node, to, vec3i(0, 3, 6)), coupling_three(node, to, vec3i(1, 4, 7)),
                   coupling_three(node, to, vec3i(2, 5, 8)));
}

fn fine_reach(axis: i32, place: vec2i) -> Reach {
    let node = oriented(place, axis);
    let next = oriented(vec2i(1, 0), axis);
    return Reach(symmetric(diagonal_three(node, vec3i(0, 1, 2)), diagonal_three(node, vec3i(4, 5, 8))),
                 fine_block(node, next), fine_block(node, 2 * next));
}

fn coarse_block(level: Level, place: vec2i, strand: i32) -> mat3x3f {
    return transpose(mat3x3f(coarse_three(strand_index(level, place, strand, 1)),
                             coarse_three(strand_index(level, place, strand + 1, 1)),
                             coarse_three(strand_index(level, place, strand + 2, 1))));
}

fn coarse_reach(level: Level, place: vec2i) -> Reach {
    return Reach(symmetric(coarse_three(strand_index(level, place, 0, 0)),
                           coarse_three(strand_index(level, place, 1, 0))),
                 coarse_block(level, place, 2), coarse_block(level, place, 5));
}

// A pair's part of the level's matrix. Beyond the line it has only the floor of a pivot.
struct Given {
    pivot: Pivot,
    after: Square,
}

fn given_at(line: Line, pair: i32) -> Given {
    let level = line.level;
    let nodes = 2 * pair + vec2i(-2, -1);
    let inside = clamp(nodes, vec2i(), vec2i(level.length - 1));
    var a: Reach;
    var b: Reach;
    if (level.depth == 0) {
        a = fine_reach(level.axis, vec2i(inside.x, line.index));
        b = fine_reach(level.axis, vec2i(inside.y, line.index));
    } else {
        a = coarse_reach(level, vec2i(inside.x, line.index));
        b = coarse_reach(level, vec2i(inside.y, line.index));
    }
    let exists = select(vec2f(), vec2f(1.0), nodes == inside);
    return Given(Pivot(shifted(a.own * exists.x), transpose(a.near) * exists.x, shifted(b.own * exists.y)),
                 Square(a.far * exists.x, mat3x3f(), b.near * exists.y, b.far * exists.y));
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

fn transposed(m: Square) -> Square {
    return Square(transpose(m.aa), transpose(m.ba), transpose(m.ab), transpose(m.bb));
}

fn sum_of(a: Pivot, b: Pivot) -> Pivot {
    return Pivot(a.aa + b.aa, a.ba + b.ba, a.bb + b.bb);
}

fn with_fill_in(pivot: Pivot, coupling: Square) -> PivotWords {
    let added = fill_in(coupling, coupling);
    return words_of_pivot(sum_of(pivot, Pivot(added.aa, added.ba, added.bb)));
}

// The first round. It makes the stretch from an even pair, by eliminating the next if there is one.
fn begin_stretch(line: Line, start: i32) {
    let even = given_at(line, start);
    let odd = given_at(line, start + 1);
    let pivot = factored(odd.pivot, Six(diagonal_of(odd.pivot.aa), diagonal_of(odd.pivot.bb)));
    let row = Factors(pivot, divided(pivot, transposed(even.after)), divided(pivot, odd.after));
    if (start < line.pairs) {
        store_factors(line.first_pair + slot_of(line, start + 1), row);
    }
    let at = stretch_index(line, start);
    const p = stretch_pitch;
    factors[at + given_word * p] = word_of(diagonal_of(even.pivot.aa), 0.0);
    factors[at + (given_word + 1) * p] = word_of(diagonal_of(even.pivot.bb), 0.0);
    store_pivot(at + start_word * p, p, with_fill_in(even.pivot, row.before));
    store_square(at + coupling_word * p, p, words_of_square(fill_in(row.before, row.after)));
    store_pivot(at + end_word * p, p, with_fill_in(Pivot(), row.after));
}

// Couplings beyond the ends of the line stay zero.
fn join_stretches(line: Line, pair: i32, gap: i32) {
    let first = stretch_index(line, pair - gap);
    let second = stretch_index(line, pair);
    const p = stretch_pitch;
    let entries = Six(bitcast<vec4f>(factors[second + given_word * p]).xyz,
                      bitcast<vec4f>(factors[second + (given_word + 1) * p]).xyz);
    let own = sum_of(load_pivot(first + end_word * p, p), load_pivot(second + start_word * p, p));
    let before = transposed(load_square(first + coupling_word * p, p));
    let after = load_square(second + coupling_word * p, p);
    let start = load_pivot(first + start_word * p, p);
    let end = load_pivot(second + end_word * p, p);

    let pivot = factored(own, entries);
    let row = Factors(pivot, divided(pivot, before), divided(pivot, after));
    store_factors(line.first_pair + slot_of(line, pair), row);
    store_pivot(first + start_word * p, p, with_fill_in(start, row.before));
    store_pivot(first + end_word * p, p, with_fill_in(end, row.after));
    store_square(first + coupling_word * p, p, words_of_square(fill_in(row.before, row.after)));
}

@compute @workgroup_size(factor_lanes)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (!gate_is_open()) {
        return;
    }
    let line = find_line(i32(group.x));
    let lane = i32(thread);
    for (var start = 2 * lane; start <= line.pairs; start += 2 * factor_lanes) {
        begin_stretch(line, start);
    }
    for (var gap = 2; gap <= line.pairs; gap *= 2) {
        storageBarrier();
        for (var pair = (2 * lane + 1) * gap; pair <= line.pairs; pair += 2 * factor_lanes * gap) {
            join_stretches(line, pair, gap);
        }
    }
}
