// The lines of both hierarchies of solve/multigrid.hpp. A place is (along a line, which line).
// Nodes are numbered line by line: both finest levels, then all coarser ones along x, then along y.

struct Level {
    axis: i32,  // along which its lines run
    depth: i32,
    length: i32,
    lines: i32,
    first_node: i32,
}

// A node's residual or correction, and on an odd line the share of its lower coarse neighbour.
struct Sample {
    value: vec3f,
    share: f32,
}

// The nodes at one distance along all the lines of a hierarchy.
struct Section {
    axis: i32,
    along: i32,
}

const pitches = (size + band - 1) / band * band;  // lines are padded to whole bands
const fine_nodes = pitches.x * size.y + pitches.y * size.x;

fn count_of(counter: i32) -> i32 {
    return counters[counter];
}

fn on_axis(pair: vec2i, axis: i32) -> i32 {
    return select(pair.x, pair.y, axis == 1);
}

// Turns a place into (x, y), or back.
fn oriented(place: vec2i, axis: i32) -> vec2i {
    return select(place, place.yx, axis == 1);
}

fn finest(axis: i32) -> Level {
    let extent = oriented(size, axis);
    return Level(axis, 0, extent.x, extent.y, axis * pitches.x * size.y);
}

fn coarser(level: Level) -> Level {
    let after = level.first_node + level.lines * on_axis(pitches, level.axis);
    let first_node = select(after, fine_nodes + level.axis * coarse_nodes.x, level.depth == 0);
    let lines = select((level.lines >> 1) + 1, 1, level.lines == 2);
    return Level(level.axis, level.depth + 1, level.length, lines, first_node);
}

// As in solve/multigrid.hpp.
fn is_solved(level: Level) -> bool {
    return (level.depth != 1) | (on_axis(level_counts, level.axis) == 2);
}

// The first of those that a workgroup has, where each has `count`.
fn find_section(group: i32, count: i32) -> Section {
    let along_x = (size.x + count - 1) / count;
    let axis = i32(group >= along_x);
    return Section(axis, (group - axis * along_x) * count);
}

fn node_at(level: Level, place: vec2i) -> i32 {
    return level.first_node + place.y * on_axis(pitches, level.axis) + place.x;
}

// As GridOf::index, for plane 0.
fn field_index(planes: i32, node: vec2i) -> i32 {
    return (node.y + halo) * planes * stride + node.x + field_margin;
}

