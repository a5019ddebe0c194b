// A sheet by itself: where its numbers come from, and its entry points.

@group(1) @binding(0) var<uniform> paper: Paper;
// Two for each crease (direction, offset, strength; extent), then for each perforation (from, to;
// pitch, hold).
@group(1) @binding(1) var<storage> lines: array<vec4f>;
@group(1) @binding(2) var<storage> stack_numbers: array<vec4f>;

fn line_numbers(index: u32) -> vec4f {
    return lines[index];
}

fn posed(at: vec2f) -> vec3f {
    return shape_stack(shape_flat(at / paper.unit, 0u), 0u).position;
}

fn front_at(uv: vec2f) -> vec4f {
    return textureSampleBias(front_print, slanted, uv, -PRINT_SHARPNESS);
}

fn back_at(uv: vec2f) -> vec4f {
    return textureSampleBias(back_print, slanted, uv, -PRINT_SHARPNESS);
}

fn shade_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(shade_map, clamped, uv, 0.0);
}

fn ambient_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(ambient_map, clamped, uv, 0.0);
}

@vertex fn face_vertex(v: Vertex) -> Fragment {
    return seen_vertex(v);
}

@vertex fn shadow_vertex(v: Vertex) -> Fragment {
    return casting_vertex(v);
}

@vertex fn rim_vertex(v: RimVertex) -> RimFragment {
    return rim_of(v);
}

@fragment fn shadow_cut(f: Fragment) {
    if lets_light_by(f) {
        discard;
    }
}

@fragment fn face_whole(f: Fragment, @builtin(front_facing) front: bool,
                        @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
    return whole_color(f, front, samples);
}

@fragment fn face_cut(f: Fragment, @builtin(front_facing) front: bool,
                      @builtin(sample_mask) samples: u32) -> Covered {
    return cut_color(f, front, samples);
}

@fragment fn face_diagnostic(f: Fragment, @builtin(front_facing) front: bool) -> Covered {
    return diagnostic_color(f, front);
}
