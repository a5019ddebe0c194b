// Gives each yarn its shape and its colour at each crossing. See weave.wgsl for the maps.

@group(0) @binding(0) var<storage> tiles: array<vec2u>;
@group(0) @binding(1) var<storage> drawdown: array<u32>;  // a bit for each crossing of the repeat
@group(0) @binding(2) var<storage> threads: array<vec4f>;  // colour and thickness; picks come first
@group(0) @binding(3) var new_pick_shapes: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(4) var new_warp_shapes: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(5) var new_pick_dyes: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(6) var new_warp_dyes: texture_storage_2d<rgba8unorm, write>;

// Shares of a ring-dyed warp's surface that show its undyed core.
const SOUND_PALE = 0.06;
const WORN_PALE = 0.45;
const RIM_PALE = 0.56;
// Indigo rubs off on the weft, until wear or freeing cleans it.
const STAIN = vec3f(0.55, 0.58, 0.66);

// Smooth along one yarn, with features a unit of t long. Yarns are out of step with each other.
fn wanders(yarn: u32, t: f32, stream: u32) -> vec3f {
    let place = t + fract(f32(yarn) * 0.618034);
    return mix(scatters(yarn, u32(place), stream), scatters(yarn, u32(place) + 1u, stream),
               smoothstep(0.0, 1.0, fract(place)));
}

fn mottles(at: vec2f, stream: u32) -> vec3f {
    let cell = vec2u(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    return mix(mix(scatters(cell.x, cell.y, stream), scatters(cell.x + 1u, cell.y, stream), t.x),
               mix(scatters(cell.x, cell.y + 1u, stream),
                   scatters(cell.x + 1u, cell.y + 1u, stream), t.x),
               t.y);
}

// 1 where the warp is on top, and -1 where the pick is.
fn warp_side(crossing: vec2u, step: vec2i) -> f32 {
    let place = vec2u(vec2i(crossing + sheet.repeat) + step) % sheet.repeat;
    let bit = place.y * sheet.repeat.x + place.x;
    return f32((drawdown[bit / 32u] >> (bit % 32u)) & 1u) * 2.0 - 1.0;
}

// What both yarns of a crossing share.
struct Site {
    crossing: vec2u,
    left: vec2f,  // of the pick and of the warp
    fading: f32,
    depth: f32,
    sides: vec4f,  // warp_side to the left, right, below and above
    side: f32,
    clouds: vec3f,
    wash: vec3f,
}

struct Spun {
    shape: vec4f,
    dye: vec4f,
}

fn spin(site: Site, axis: u32) -> Spun {
    let is_warp = axis == 1u;
    let id = 2u * site.crossing[1u - axis] + axis;
    let along = site.crossing[axis];
    let mm = f32(along) * sheet.pitch[axis] * 1000.0;
    let thread = threads[axis * sheet.threads.x + site.crossing[1u - axis] % sheet.threads[axis]];
    let flip = select(-1.0, 1.0, is_warp);
    let side = flip * site.side;
    let lengthwise = flip * select(site.sides.xy, site.sides.zw, is_warp);
    let beside = flip * select(site.sides.zw, site.sides.xy, is_warp);

    let own = scatters(id, 0u, 1u);
    let short = wanders(id, mm / 3.5, 2u);
    let long = wanders(id, mm / 14.0, 3u);
    let streak = wanders(id / 4u, mm / 55.0, 4u + axis);
    let speck = 0.75 * wanders(id, f32(along) / 2.0, 6u) + 0.5 * scatters(id, along, 7u);
    // Ring-spun yarn has thick places, a few of them much thicker.
    let slub = 0.45 * short.x + 0.7 * long.x + 1.5 * smoothstep(0.6, 1.0, long.y) + 0.3 * own.x;

    // A yarn arches over a float, and bends hardest where it passes a single crossing. These
    // allow for the smoothing that the curve through them does.
    let turns = 1.0 - 0.5 * side * (lengthwise.x + lengthwise.y);
    let pressed = select(0.35, 1.0, site.left[1u - axis] > 0.0);
    let level = side * pressed * (1.25 - 0.62 * turns + 0.38 * turns * turns) *
                (1.0 + 0.3 * speck.y + 0.12 * slub);
    let nominal = sheet.half_width[axis] * thread.w;
    // It cannot spread far over its neighbours, and is pinched where it dives.
    let width = min(nominal * 1.1, 0.45 + 0.25 * nominal) * pow(site.left[axis] + 1e-6, 0.15) *
                (1.0 + 0.15 * slub + 0.11 * speck.z - 0.04 * turns);
    // A float leans into the room that its diving neighbour leaves, which slants a twill's floats.
    let shift = 0.065 * side * (beside.x - beside.y) + 0.07 * short.y + 0.06 * speck.y +
                0.07 * long.z + 0.13 * site.clouds[axis];
    let woven = site.depth > 0.0 && site.left[axis] > 0.0;
    let shape = vec4f(level / 4.0 + 0.5, min(width, 0.85), shift + 0.5, f32(woven));

    // The pale band goes yarn by yarn, or it would look drawn on.
    let band = clamp(0.5 + 0.4 * site.clouds.y + 0.3 * slub + 0.2 * own.z, 0.15, 1.0);
    let rim = 1.0 - smoothstep(band / 4.0, band, site.depth);
    // Thick places stand proud and lose their dye first.
    let proud = max(1.0 + 0.3 * slub + 0.2 * streak.x + 0.52 * speck.x + 0.2 * site.clouds.z +
                    0.1 * site.wash.x, 0.1);
    let brightness = 1.0 + 0.05 * own.y + 0.08 * slub + 0.25 * speck.z + 0.08 * site.clouds.x;
    var dye = thread.rgb;
    var pale = 0.3 * max(site.fading * proud, 0.5 * rim);
    if sheet.ring_dyed > 0.0 {
        if is_warp {
            pale = mix(mix(SOUND_PALE, WORN_PALE, site.fading) * proud,
                       RIM_PALE * (1.0 + 0.3 * own.z + 0.35 * short.z), rim);
        } else {
            dye *= STAIN;
            pale = mix(0.05 * site.fading, 0.9 + 0.1 * short.z,
                       max(0.65 * rim, f32(site.left.y == 0.0) * 0.6));
        }
    }
    return Spun(shape, vec4f(sqrt(dye * brightness), pale));
}

@compute @workgroup_size(8, 8)
fn spin_yarns(@builtin(global_invocation_id) id: vec3u) {
    let crossing = tiles[id.z] + id.xy;
    let state = textureLoad(remains, crossing, 0);
    let mm = vec2f(crossing) * sheet.pitch * 1000.0;
    let site = Site(crossing, state.yx, state.z, state.w,
                    vec4f(warp_side(crossing, vec2i(-1, 0)), warp_side(crossing, vec2i(1, 0)),
                          warp_side(crossing, vec2i(0, -1)), warp_side(crossing, vec2i(0, 1))),
                    warp_side(crossing, vec2i(0)), mottles(mm / 3.7, 8u),
                    mottles(mm / vec2f(17.0, 30.0), 9u));
    let pick = spin(site, 0u);
    let warp = spin(site, 1u);
    textureStore(new_pick_shapes, crossing, pick.shape);
    textureStore(new_warp_shapes, crossing, warp.shape);
    textureStore(new_pick_dyes, crossing, pick.dye);
    textureStore(new_warp_dyes, crossing, warp.dye);
}
