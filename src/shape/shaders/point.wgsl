// A point of a sheet, with the derivatives of its position by the flat sheet's x and y.
struct ShapePoint {
    position: vec3f,
    along_x: vec3f,
    along_y: vec3f,
    uv: vec2f,
}

fn shape_flat(at: vec2f, first: u32) -> ShapePoint {
    let uv = saturate(at * shape_numbers(first).xy + 0.5);
    return ShapePoint(vec3f(at, 0.0), vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), uv);
}

// Where a deformer pinches the sheet to nothing, it faces the front.
fn shape_normal(point: ShapePoint) -> vec3f {
    let normal = cross(point.along_x, point.along_y);
    let largest = max(abs(normal.x), max(abs(normal.y), abs(normal.z)));
    return normalize(select(vec3f(0.0, 0.0, 1.0), normal / largest, largest > 1e-12));
}
