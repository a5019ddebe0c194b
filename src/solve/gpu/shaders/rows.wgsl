// Keeps a pair's couplings in 16 bits, with an exponent for each column. An entry is then wrong by
// at most 2^-15 of the root of its unknown's diagonal entry, and pivot_shift already adds 46 times
// that to the same row of L. The product of the rounded factors is still positive definite.

// A pair's row of the factor: its pivot, and L^-1 times its couplings to the two neighbours.
struct Factors {
    pivot: Pivot,
    before: Square,
    after: Square,
}

// The couplings' exponents fill the spare end of the pivot.
struct StoredRow {
    pivot: PivotWords,
    couplings: SquareWords,
}

const_assert words_per_pair == pivot_words + square_words;

// Four columns of six.
struct Columns {
    upper: mat4x3f,
    lower: mat4x3f,
}

struct Packed {
    words: array<vec4u, 3>,
    exponents: u32,
}

// A float with this exponent counts in the column's steps in its last 16 bits, from the middle.
const middle = vec4u(0x8000);
const last_bits = vec4u(0xffff);
const byte_shifts = vec4u(0, 8, 16, 24);

fn counted(values: vec4f, base: vec4u) -> vec4u {
    return min(bitcast<vec4u>(values + bitcast<vec4f>(base | middle)) - base, last_bits);
}

fn uncounted(counts: vec4u, base: vec4u) -> vec4f {
    return bitcast<vec4f>(base | counts) - bitcast<vec4f>(base | middle);
}

fn largest(m: mat3x4f) -> vec4f {
    return max(abs(m[0]), max(abs(m[1]), abs(m[2])));
}

fn packed(upper: mat4x3f, lower: mat4x3f) -> Packed {
    let u = transpose(upper);
    let l = transpose(lower);
    let exponents = min((bitcast<vec4u>(max(largest(u), largest(l))) >> vec4u(23)) + 9, vec4u(254));
    let base = exponents << vec4u(23);
    const half = vec4u(16);
    return Packed(array(counted(u[0], base) | (counted(l[0], base) << half),
                        counted(u[1], base) | (counted(l[1], base) << half),
                        counted(u[2], base) | (counted(l[2], base) << half)),
                  dot(exponents << byte_shifts, vec4u(1)));
}

fn unpacked(a: vec4u, b: vec4u, c: vec4u, exponents: u32) -> Columns {
    let base = ((vec4u(exponents) >> byte_shifts) & vec4u(0xff)) << vec4u(23);
    const half = vec4u(16);
    return Columns(transpose(mat3x4f(uncounted(a & last_bits, base), uncounted(b & last_bits, base),
                                     uncounted(c & last_bits, base))),
                   transpose(mat3x4f(uncounted(a >> half, base), uncounted(b >> half, base),
                                     uncounted(c >> half, base))));
}

fn factors_of(row: StoredRow) -> Factors {
    let w = row.couplings;
    let x = unpacked(w[0], w[1], w[2], row.pivot[5].y);
    let y = unpacked(w[3], w[4], w[5], row.pivot[5].z);
    let z = unpacked(w[6], w[7], w[8], row.pivot[5].w);
    return Factors(
        pivot_of(row.pivot),
        Square(mat3x3f(x.upper[0], x.upper[1], x.upper[2]), mat3x3f(x.upper[3], y.upper[0], y.upper[1]),
               mat3x3f(x.lower[0], x.lower[1], x.lower[2]), mat3x3f(x.lower[3], y.lower[0], y.lower[1])),
        Square(mat3x3f(y.upper[2], y.upper[3], z.upper[0]), mat3x3f(z.upper[1], z.upper[2], z.upper[3]),
               mat3x3f(y.lower[2], y.lower[3], z.lower[0]), mat3x3f(z.lower[1], z.lower[2], z.lower[3])));
}

fn stored_row(row: Factors) -> StoredRow {
    let b = row.before;
    let a = row.after;
    let x = packed(mat4x3f(b.aa[0], b.aa[1], b.aa[2], b.ab[0]), mat4x3f(b.ba[0], b.ba[1], b.ba[2], b.bb[0]));
    let y = packed(mat4x3f(b.ab[1], b.ab[2], a.aa[0], a.aa[1]), mat4x3f(b.bb[1], b.bb[2], a.ba[0], a.ba[1]));
    let z = packed(mat4x3f(a.aa[2], a.ab[0], a.ab[1], a.ab[2]), mat4x3f(a.ba[2], a.bb[0], a.bb[1], a.bb[2]));
    let p = words_of_pivot(row.pivot);
    return StoredRow(
        array(p[0], p[1], p[2], p[3], p[4], vec4u(p[5].x, x.exponents, y.exponents, z.exponents)),
        array(x.words[0], x.words[1], x.words[2], y.words[0], y.words[1], y.words[2],
              z.words[0], z.words[1], z.words[2]));
}

