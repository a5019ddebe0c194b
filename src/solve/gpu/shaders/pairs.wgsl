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

// Memory holds words of 16 bytes.
const pivot_words = 6;
const square_words = 9;
alias PivotWords = array<vec4u, pivot_words>;
alias SquareWords = array<vec4u, square_words>;

struct Line {
    level: Level,
    number: i32,  // among the lines that are solved
    index: i32,  // in its level
    pairs: i32,
    first_pair: i32,
}

// The coarsest lines of a hierarchy follow its finest, and those along y follow those along x.
fn find_line(group: i32) -> Line {
    let axis = i32(group >= solved_lines.x);
    let in_hierarchy = group - axis * solved_lines.x;
    var level = finest(axis);
    var index = in_hierarchy;
    while (index >= level.lines) {
        index -= level.lines;
        level = coarser(level);
        if (!is_solved(level)) {
            level = coarser(level);
        }
    }
    let pairs = (level.length + 1) >> 1;
    let pairs_along_x = solved_lines.x * ((size.x + 1) >> 1);
    return Line(level, group, index, pairs, axis * pairs_along_x + in_hierarchy * pairs);
}

// Pairs are stored from the last round to the first, so that a round's are side by side: round r
// has the slots from pairs >> (r + 1) up to pairs >> r.
fn slot_of(line: Line, pair: i32) -> i32 {
    let shift = u32(firstTrailingBit(pair)) + 1;
    return (line.pairs >> shift) + (pair >> shift);
}

fn word_of(first: vec3f, last: f32) -> vec4u {
    return bitcast<vec4u>(vec4f(first, last));
}

fn words_of_pivot(m: Pivot) -> PivotWords {
    return array(word_of(m.aa[0], m.aa[1].y), word_of(m.bb[0], m.bb[1].y), word_of(m.ba[0], m.aa[1].z),
                 word_of(m.ba[1], m.bb[1].z), word_of(m.ba[2], m.aa[2].z),
                 word_of(vec3f(m.bb[2].z, 0.0, 0.0), 0.0));
}

fn words_of_square(m: Square) -> SquareWords {
    return array(word_of(m.aa[0], m.bb[0].x), word_of(m.aa[1], m.bb[0].y), word_of(m.aa[2], m.bb[0].z),
                 word_of(m.ab[0], m.bb[1].x), word_of(m.ab[1], m.bb[1].y), word_of(m.ab[2], m.bb[1].z),
                 word_of(m.ba[0], m.bb[2].x), word_of(m.ba[1], m.bb[2].y), word_of(m.ba[2], m.bb[2].z));
}

fn load_pivot_words(at: i32, p: i32) -> PivotWords {
    return array(factors[at], factors[at + p], factors[at + 2 * p], factors[at + 3 * p],
                 factors[at + 4 * p], factors[at + 5 * p]);
}

fn load_square_words(at: i32, p: i32) -> SquareWords {
    let w = load_pivot_words(at, p);
    return array(w[0], w[1], w[2], w[3], w[4], w[5], factors[at + 6 * p], factors[at + 7 * p],
                 factors[at + 8 * p]);
}

fn as_floats(a: vec4u, b: vec4u, c: vec4u) -> mat3x4f {
    return mat3x4f(bitcast<vec4f>(a), bitcast<vec4f>(b), bitcast<vec4f>(c));
}

fn pivot_of(w: PivotWords) -> Pivot {
    let u = as_floats(w[0], w[1], w[2]);
    let v = as_floats(w[3], w[4], w[5]);
    return Pivot(mat3x3f(u[0].xyz, vec3f(0.0, u[0].w, u[2].w), vec3f(0.0, 0.0, v[1].w)),
                 mat3x3f(u[2].xyz, v[0].xyz, v[1].xyz),
                 mat3x3f(u[1].xyz, vec3f(0.0, u[1].w, v[0].w), vec3f(0.0, 0.0, v[2].x)));
}

fn firsts(m: mat3x4f) -> mat3x3f {
    return mat3x3f(m[0].xyz, m[1].xyz, m[2].xyz);
}

fn lasts(m: mat3x4f) -> vec3f {
    return vec3f(m[0].w, m[1].w, m[2].w);
}

fn square_of(words: SquareWords) -> Square {
    let u = as_floats(words[0], words[1], words[2]);
    let v = as_floats(words[3], words[4], words[5]);
    let w = as_floats(words[6], words[7], words[8]);
    return Square(firsts(u), firsts(v), firsts(w), mat3x3f(lasts(u), lasts(v), lasts(w)));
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

