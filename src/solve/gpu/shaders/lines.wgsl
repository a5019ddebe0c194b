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

const fine_nodes = 2 * size.x * size.y;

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
    return Level(axis, 0, extent.x, extent.y, axis * size.x * size.y);
}

fn coarser(level: Level) -> Level {
    let after = level.first_node + level.lines * level.length;
    let first_node = select(after, fine_nodes + level.axis * coarse_nodes.x, level.depth == 0);
    let lines = select((level.lines >> 1) + 1, 1, level.lines == 2);
    return Level(level.axis, level.depth + 1, level.length, lines, first_node);
}

fn holds(level: Level, place: vec2i) -> bool {
    return all(place >= vec2i()) & all(place < vec2i(level.length, level.lines));
}

fn node_at(level: Level, place: vec2i) -> i32 {
    return level.first_node + place.y * level.length + place.x;
}

// As GridOf::index, for plane 0.
fn field_index(planes: i32, node: vec2i) -> i32 {
    return (node.y + halo) * planes * stride + node.x + field_margin;
}

