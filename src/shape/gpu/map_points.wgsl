// Runs shape_stack over the blocks of shape::Points, in place.
@group(0) @binding(0) var<storage, read> numbers: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> floats: array<f32>;

fn load(at: u32) -> vec3f {
    return vec3f(floats[at], floats[at + lanes], floats[at + 2u * lanes]);
}

fn store(at: u32, value: vec3f) {
    floats[at] = value.x;
    floats[at + lanes] = value.y;
    floats[at + 2u * lanes] = value.z;
}

@compute @workgroup_size(group_size)
fn map_points(@builtin(global_invocation_id) id: vec3u) {
    let at = id.x / lanes * block_floats + id.x % lanes;
    if (at >= arrayLength(&floats)) {
        return;
    }
    let uv = vec2f(floats[at + 9u * lanes], floats[at + 10u * lanes]);
    let start = ShapePoint(load(at), load(at + 3u * lanes), load(at + 6u * lanes), uv);
    let point = shape_stack(start, 0u);
    store(at, point.position);
    store(at + 3u * lanes, point.along_x);
    store(at + 6u * lanes, point.along_y);
}
