// The light that arrives at a field's sheets. Each has a tile, a corner and a size in texels, of
// the same two maps as a single sheet has: see light_maps.wgsl.

fn shade_texel(of_sheet: Sheet) -> f32 {
    let sides = of_sheet.size * of_sheet.scale / of_sheet.shade_tile.zw;
    return max(sides.x, sides.y);
}

fn tile_of(map: texture_2d<f32>, tile: vec4f, uv: vec2f) -> vec4f {
    let at = tile.xy + clamp(uv * tile.zw, vec2f(0.5), tile.zw - 0.5);
    return textureSampleLevel(map, clamped, at / vec2f(textureDimensions(map)), 0.0);
}

struct TileFragment {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) instance: u32,
}

// `numbers` starts with the sizes of the two maps.
fn tile_corner(map_size: vec2f, tile: vec4f, uv: vec2f, instance: u32) -> TileFragment {
    let at = (tile.xy + uv * tile.zw) / map_size;
    return TileFragment(vec4f(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0), uv, instance);
}

@vertex fn shade_vertex(@location(0) uv: vec2f,
                        @builtin(instance_index) instance: u32) -> TileFragment {
    return tile_corner(numbers[0].xy, sheets[instance].shade_tile, uv, instance);
}

@vertex fn ambient_vertex(@location(0) uv: vec2f,
                          @builtin(instance_index) instance: u32) -> TileFragment {
    return tile_corner(numbers[0].zw, sheets[instance].ambient_tile, uv, instance);
}

@fragment fn shade(f: TileFragment) -> @location(0) vec4f {
    let own = sheets[f.instance];
    let point = placed(own, f.uv);
    return shade_of(point.position, point.normal, vec2u(f.pixel.xy), shade_texel(own));
}

// For this, `shade_map` is what the pass before has drawn.
@fragment fn smooth_shade(f: TileFragment) -> @location(0) vec4f {
    let tile = vec4i(sheets[f.instance].shade_tile);
    return smoothed(shade_map, vec2i(f.pixel.xy), tile.xy, tile.xy + tile.zw - 1);
}

@fragment fn ambient(f: TileFragment) -> @location(0) vec4f {
    let own = sheets[f.instance];
    let point = placed(own, f.uv);
    let apart = vec2f(f32(FIRST_SHIFT + SHEET_SHIFT * i32(own.index)), 0.0);
    let gathered = rig_gather(point.position, point.normal, point.at * own.scale + apart, true);
    return vec4f(gathered.hidden, gathered.bounce);
}
