// Where the points of a field's sheets are.

// See instances.hpp.
struct Sheet {
    turn_x: vec3f,
    scale: f32,
    turn_y: vec3f,
    unit: f32,
    turn_z: vec3f,
    wrinkles: f32,
    shift: vec3f,
    index: u32,
    size: vec2f,
    tile_shift: vec2f,
    first: u32,
    deformers: u32,
    first_line: u32,
    creases: u32,
    front: vec4f,
    back: vec4f,
    shade_tile: vec4f,
    ambient_tile: vec4f,
}

@group(1) @binding(1) var<storage> sheets: array<Sheet>;
@group(1) @binding(2) var<storage> numbers: array<vec4f>;

// `at` is in metres from the flat sheet's centre, and the result is in the paper's unit.
fn shaped(sheet: Sheet, at: vec2f) -> ShapePoint {
    let kinds = sheet.first + 1u + 2u * sheet.deformers;
    var point = shape_flat(at / sheet.unit, sheet.first);
    for (var i = 0u; i < sheet.deformers; i++) {
        point = shape_deformer(u32(numbers[kinds + i / 4u][i % 4u]), point, sheet.first, i);
    }
    return point;
}

struct Placed {
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
    at: vec2f,
}

// `uv` runs from 0 to 1 from the bottom left.
fn placed(sheet: Sheet, uv: vec2f) -> Placed {
    let at = (uv - 0.5) * sheet.size;
    let point = shaped(sheet, at);
    let rows = mat3x3f(sheet.turn_x, sheet.turn_y, sheet.turn_z);
    return Placed(point.position * rows * (sheet.unit * sheet.scale) + sheet.shift,
                  shape_normal(point) * rows, point.along_x * rows, at);
}
