// The first level of the maps that distant views read: the weave, averaged over each crossing.

@group(0) @binding(0) var<storage> tiles: array<vec2u>;
@group(0) @binding(1) var new_fronts: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var new_backs: texture_storage_2d<rgba16float, write>;
@group(0) @binding(3) var new_states: texture_storage_2d<rgba16float, write>;
@group(0) @binding(4) var new_tilts: texture_storage_2d<rgba16float, write>;

const SAMPLES = 8u;

@compute @workgroup_size(8, 8)
fn average_weave(@builtin(global_invocation_id) id: vec3u) {
    let crossing = tiles[id.z] + id.xy;
    let state = textureLoad(remains, crossing, 0);
    let blur = 0.25 * min(sheet.pitch.x, sheet.pitch.y);
    var cover = 0.0;
    var tilts = vec4f(0.0);
    for (var face = 1.0; face > -2.0; face -= 2.0) {
        var sum = vec4f(0.0);
        for (var i = 0u; i < SAMPLES; i++) {
            // A Fibonacci lattice: each sample has a column and a row of its own.
            let at = vec2f(crossing) + (vec2f(f32(i), f32(5u * i % SAMPLES)) + 0.5) / f32(SAMPLES);
            let weave = weave_at(Sight(at, face, vec2f(0.0), blur, false, print_at(at, face),
                                       state.z));
            sum += vec4f(weave.albedo, weave.warp) * weave.cover;
            cover += weave.cover;
            let tilt = weave.tilt * dot(weave.albedo, vec3f(weave.cover));
            tilts += select(vec4f(0.0, 0.0, tilt), vec4f(tilt, 0.0, 0.0), face > 0.0);
        }
        if face > 0.0 {
            textureStore(new_fronts, crossing, sum / f32(SAMPLES));
        } else {
            textureStore(new_backs, crossing, sum / f32(SAMPLES));
        }
    }
    textureStore(new_tilts, crossing, tilts / f32(SAMPLES));
    textureStore(new_states, crossing, vec4f(state.xyz, cover / f32(2u * SAMPLES)));
}
