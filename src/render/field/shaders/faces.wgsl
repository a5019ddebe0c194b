// A field's sheets, drawn by the shaders of a single one. See sheet.wgsl.

@group(1) @binding(0) var<uniform> material: Paper;

var<private> sheet: Sheet;
var<private> paper: Paper;

fn take_up(instance: u32) {
    sheet = sheets[instance];
    paper = material;
    paper.size = sheet.size;
    paper.tile_shift += sheet.tile_shift;
    paper.wrinkles = sheet.wrinkles;
    paper.shade_texel = shade_texel(sheet);
    paper.turn_x = sheet.turn_x;
    paper.turn_y = sheet.turn_y;
    paper.turn_z = sheet.turn_z;
    paper.creases = sheet.creases;
}

fn line_numbers(index: u32) -> vec4f {
    return numbers[sheet.first_line + index];
}

fn posed(at: vec2f) -> vec3f {
    return shaped(sheet, at).position;
}

// All the prints share one texture. A cell is a corner and a size in texels, and empty for a bare
// face. The filter is kept from reaching past it.
fn print_at(cell: vec4f, uv: vec2f) -> vec4f {
    let dx = dpdx(uv) * cell.zw * exp2(-PRINT_SHARPNESS);
    let dy = dpdy(uv) * cell.zw * exp2(-PRINT_SHARPNESS);
    let reach = 0.5 * (abs(dx) + abs(dy)) + max(min(length(dx), length(dy)), 0.5);
    let margin = min(reach, 0.5 * cell.zw);
    let texel = 1.0 / vec2f(textureDimensions(front_print));
    let at = cell.xy + clamp(uv * cell.zw, margin, cell.zw - margin);
    let printed = textureSampleGrad(front_print, slanted, at * texel, dx * texel, dy * texel);
    return select(vec4f(paper.color, 0.0), printed, cell.z > 0.0);
}

fn front_at(uv: vec2f) -> vec4f {
    return print_at(sheet.front, uv);
}

fn back_at(uv: vec2f) -> vec4f {
    return print_at(sheet.back, uv);
}

fn shade_at(uv: vec2f) -> vec4f {
    return tile_of(shade_map, sheet.shade_tile, uv);
}

fn ambient_at(uv: vec2f) -> vec4f {
    return tile_of(ambient_map, sheet.ambient_tile, uv);
}

struct SheetFragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) at: vec2f,
    @location(4) @interpolate(flat) instance: u32,
}

fn vertex_of(instance: u32, uv: vec2f) -> Vertex {
    take_up(instance);
    let point = placed(sheet, uv);
    return Vertex(point.position, point.normal, unit(point.tangent), point.at, FAR, 0.0);
}

fn fragment_of(f: SheetFragment) -> Fragment {
    take_up(f.instance);
    return Fragment(f.pixel, f.position, f.normal, f.tangent, f.at, FAR, 0.0);
}

@vertex fn face_vertex(@location(0) uv: vec2f,
                       @builtin(instance_index) instance: u32) -> SheetFragment {
    let f = seen_vertex(vertex_of(instance, uv));
    return SheetFragment(f.pixel, f.position, f.normal, f.tangent, f.at, instance);
}

@vertex fn shadow_vertex(@location(0) uv: vec2f,
                         @builtin(instance_index) instance: u32) -> SheetFragment {
    let f = casting_vertex(vertex_of(instance, uv));
    return SheetFragment(f.pixel, f.position, f.normal, f.tangent, f.at, instance);
}

// `outward` is on the flat sheet.
@vertex fn rim_vertex(@location(0) uv: vec2f, @location(1) outward: vec2f, @location(2) lower: f32,
                      @builtin(instance_index) instance: u32) -> RimFragment {
    let v = vertex_of(instance, uv);
    let away = v.tangent * outward.x + cross(v.normal, v.tangent) * outward.y;
    return rim_of(RimVertex(v.position, v.normal, cross(v.normal, away), away, v.at, lower));
}

@fragment fn shadow_cut(f: SheetFragment) {
    if lets_light_by(fragment_of(f)) {
        discard;
    }
}

@fragment fn face_whole(f: SheetFragment, @builtin(front_facing) front: bool,
                        @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
    return whole_color(fragment_of(f), front, samples);
}

@fragment fn face_cut(f: SheetFragment, @builtin(front_facing) front: bool,
                      @builtin(sample_mask) samples: u32) -> Covered {
    return cut_color(fragment_of(f), front, samples);
}

@fragment fn face_diagnostic(f: SheetFragment, @builtin(front_facing) front: bool) -> Covered {
    return diagnostic_color(fragment_of(f), front);
}
