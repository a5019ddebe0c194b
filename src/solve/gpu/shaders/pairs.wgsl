// One line's matrix, with its nodes taken two at a time, is block tridiagonal. Its Cholesky factor
// is kept in the order of odd-even reduction: round r eliminates the pairs, counted from 1, that
// are odd multiples of 2^r. Each then has just two neighbours left, 2^r before and after it.

alias Six = mat2x3f;  // a vector for each node of a pair

// A 6 x 6 matrix by rows, then columns, of 3 x 3 blocks.
struct Square {
    aa: mat3x3f,
    ab: mat3x3f,
    ba: mat3x3f,
    bb: mat3x3f,
}

// A symmetric 6 x 6 matrix, of which only the lower triangle counts. Once it is factored as L L^T,
// it holds L, with the reciprocals of L's diagonal.
struct Pivot {
    aa: mat3x3f,
    ba: mat3x3f,
    bb: mat3x3f,
}

// Where the entries of a pair lie in `factors`, in units of pair_pitch.
const pivot_entry = 0;
const before_entry = 21;  // the coupling to its neighbour before; once factored, L^-1 times that
const after_entry = 57;
const given_entry = 93;  // the pivot's diagonal before any elimination

struct Line {
    level: Level,
    index: i32,  // in its level
    pairs: i32,
    first_pair: i32,
}

// The coarsest lines of a hierarchy follow its finest, and those along y follow those along x.
fn find_line(group: i32) -> Line {
    let axis = i32(group >= line_counts.x);
    let in_hierarchy = group - axis * line_counts.x;
    var level = finest(axis);
    var index = in_hierarchy;
    while (index >= level.lines) {
        index -= level.lines;
        level = coarser(level);
    }
    let pairs = (level.length + 1) >> 1;
    let pairs_along_x = line_counts.x * ((size.x + 1) >> 1);
    return Line(level, index, pairs, axis * pairs_along_x + in_hierarchy * pairs);
}

// Pairs are stored from the last round to the first, so that a round's are side by side: round r
// has the slots from pairs >> (r + 1) up to pairs >> r.
fn slot_of(line: Line, pair: i32) -> i32 {
    let shift = u32(firstTrailingBit(pair)) + 1;
    return (line.pairs >> shift) + (pair >> shift);
}

fn entry_index(line: Line, slot: i32, entry: i32) -> i32 {
    return entry * pair_pitch + line.first_pair + slot;
}

fn load_three(at: i32) -> vec3f {
    return vec3f(factors[at], factors[at + pair_pitch], factors[at + 2 * pair_pitch]);
}

fn load_block(at: i32) -> mat3x3f {
    return mat3x3f(load_three(at), load_three(at + 3 * pair_pitch),
                   load_three(at + 6 * pair_pitch));
}

fn load_triangle(at: i32) -> mat3x3f {
    let rest = load_three(at + 3 * pair_pitch);
    return mat3x3f(load_three(at), vec3f(0.0, rest.xy), vec3f(0.0, 0.0, rest.z));
}

fn load_pivot(line: Line, slot: i32) -> Pivot {
    let at = entry_index(line, slot, pivot_entry);
    return Pivot(load_triangle(at), load_block(at + 6 * pair_pitch),
                 load_triangle(at + 15 * pair_pitch));
}

fn load_square(line: Line, slot: i32, entry: i32) -> Square {
    let at = entry_index(line, slot, entry);
    return Square(load_block(at), load_block(at + 9 * pair_pitch), load_block(at + 18 * pair_pitch),
                  load_block(at + 27 * pair_pitch));
}

// L^-1 v, for one of a factored pivot's triangles.
fn forward_three(l: mat3x3f, v: vec3f) -> vec3f {
    let x = v.x * l[0].x;
    let y = (v.y - x * l[0].y) * l[1].y;
    return vec3f(x, y, (v.z - x * l[0].z - y * l[1].z) * l[2].z);
}

// L^-T v
fn backward_three(l: mat3x3f, v: vec3f) -> vec3f {
    let z = v.z * l[2].z;
    let y = (v.y - z * l[1].z) * l[1].y;
    return vec3f((v.x - z * l[0].z - y * l[0].y) * l[0].x, y, z);
}

