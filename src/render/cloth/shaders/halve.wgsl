// One level of a map from the level before, around each tile. The filter is the binomial of six
// taps, which keeps the mean and leaves of a twill too little to alias.

@group(0) @binding(0) var<storage> tiles: array<vec2u>;
@group(0) @binding(1) var finer: texture_2d<f32>;
@group(0) @binding(2) var coarser: texture_storage_2d<rgba16float, write>;

const BORDER = 2;  // texels beyond a tile that the filters reach
const TAP_OFFSETS = vec3f(-5.0 / 3.0, 0.0, 5.0 / 3.0);
const TAP_WEIGHTS = vec3f(6.0, 20.0, 6.0) / 32.0;

@compute @workgroup_size(4, 4)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(coarser);
    let texel = vec2i(tiles[id.z] / (vec2u(sheet.map_size) / size) + id.xy) - BORDER;
    if any(texel < vec2i(0)) || any(texel >= vec2i(size)) {
        return;
    }
    var sum = vec4f(0.0);
    for (var y = 0; y < 3; y++) {
        for (var x = 0; x < 3; x++) {
            let at = vec2f(2 * texel + 1) + vec2f(TAP_OFFSETS[x], TAP_OFFSETS[y]);
            sum += textureSampleLevel(finer, clamped, at / vec2f(2u * size), 0.0) *
            TAP_WEIGHTS[x] * TAP_WEIGHTS[y];
        }
    }
    textureStore(coarser, texel, sum);
}
