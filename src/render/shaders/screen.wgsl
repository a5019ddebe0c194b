// One triangle that covers a target.

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,  // from the top left
}

@vertex fn whole_target(@builtin(vertex_index) corner: u32) -> Screen {
    let at = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Screen(vec4f(at, 0.0, 1.0), at * vec2f(0.5, -0.5) + 0.5);
}
