// The weave under a point, yarn by yarn. Close views shade this, and distant ones its averages.

// For each crossing: the level of the yarn's axis, from -2 to 2 of its rise; half its width and
// its shift from -0.5 to 0.5, both in spacings; and whether it is there, in cloth.
@group(1) @binding(4) var pick_shapes: texture_2d<f32>;
@group(1) @binding(5) var warp_shapes: texture_2d<f32>;
// The square root of the dyed fibres' albedo, and the share of fibres that are pale.
@group(1) @binding(6) var pick_dyes: texture_2d<f32>;
@group(1) @binding(7) var warp_dyes: texture_2d<f32>;
@group(1) @binding(8) var prints: texture_2d<f32>;  // premultiplied; the front above the back
@group(1) @binding(9) var fibre_tile: texture_2d<f32>;  // see fibre_tile.hpp

const FIBRE_TILE_SIDE = 2.56e-3;  // m
const MEAN_FIBRES = vec4f(0.5, 0.3, 0.5, 0.5);
const TWIST = vec2f(-0.38, 0.42);  // radians, of the surface fibres of picks and warps
const ECRU = vec3f(0.7, 0.67, 0.61);
const DEEPEST_GROOVE = 0.08;  // the share of light that reaches it

// The fibres at a place on a yarn's surface (m across and along), for a pixel of this size (m).
fn fibres_at(place: vec2f, twist: f32, yarn: f32, pixel: f32) -> vec4f {
    let turned = vec2f(place.x * cos(twist) - place.y * sin(twist),
                       place.x * sin(twist) + place.y * cos(twist));
    let texels = pixel / FIBRE_TILE_SIDE * f32(textureDimensions(fibre_tile).x);
    return textureSampleLevel(fibre_tile, repeated,
                              turned / FIBRE_TILE_SIDE + fract(yarn * vec2f(0.7548777, 0.5698403)),
                              log2(texels) - 0.35 * saturate(2.5 - log2(texels)));
}

// The albedo of a yarn's fibres. `which` picks pale ones from dyed, and leaves the mean as it is.
fn fibre_albedo(dye: vec4f, pale: f32, which: f32) -> vec3f {
    let dyed = dye.rgb * dye.rgb;
    // Rubbed indigo keeps a tint of its dye, and only the very core is white.
    var core = pow(dyed + 1e-6, vec3f(mix(0.8, 0.28, sheet.ring_dyed)));
    core = mix(core, ECRU, sheet.ring_dyed * smoothstep(0.5, 1.0, dye.a));
    let spread = min(pale / MEAN_FIBRES.y, (1.0 - pale) / (1.0 - MEAN_FIBRES.y));
    return mix(dyed, core, pale + (which - MEAN_FIBRES.y) * spread);
}

// `face` is 1 for the front and -1 for the back.
fn print_at(crossing: vec2f, face: f32) -> vec4f {
    if sheet.printed == 0.0 {
        return vec4f(0.0);
    }
    let place = (crossing / sheet.yarns_per_span - 0.5) / sheet.spans - 0.5;
    let limit = 0.5 - 1.0 / f32(textureDimensions(prints).y);
    let row = 0.5 - 0.25 * face - 0.5 * clamp(place.y, -limit, limit);
    return textureSampleLevel(prints, clamped, vec2f(0.5 + face * place.x, row), 0.0);
}

// Ink lies on the fibres, and rubs off with them.
fn printed(albedo: vec3f, ink: vec4f, fading: f32) -> vec3f {
    let kept = ink * (1.0 - 0.6 * fading);
    return albedo * (1.0 - kept.a) + kept.rgb;
}

struct Yarn {
    height: f32,       // m, of its surface. Beyond its edge this falls on, ever more steeply
    axis_height: f32,
    across: f32,       // -1 and 1 at its edges
    half_width: f32,   // spacings
    inside: f32,       // spacings from its edge
    steepness: f32,    // of its flank
    headroom: f32,     // m below its crown
    climb: f32,        // of its axis
    middle: f32,       // its number and a half
}

fn on_sheet(axis: u32, across: f32, along: f32) -> vec2f {
    return select(vec2f(along, across), vec2f(across, along), axis == 1u);
}

// `lean` is the crossings by which the line of sight moves for each metre that it rises.
fn yarn_at(shapes: texture_2d<f32>, axis: u32, middle: f32, at: vec2f, face: f32,
           lean: vec2f) -> Yarn {
    // A quadratic B-spline along the yarn, from two linear lookups.
    let t = fract(at[axis]);
    let start = at[axis] - 0.5 * t;
    let before = map_at(shapes, on_sheet(axis, middle, start), 0.0);
    let after = map_at(shapes, on_sheet(axis, middle, start + 0.5), 0.0);
    let shape = mix(before, after, t);
    let rise = sheet.rise[axis];
    let axis_height = (4.0 * shape.x - 2.0) * face * rise;
    let half_width = shape.y * sqrt(saturate(2.0 * shape.w - 0.5)) + 1e-4;
    let offset = at[1u - axis] + lean[1u - axis] * (axis_height - rise) - middle - (shape.z - 0.5);
    let across = clamp(offset / half_width, -3.0, 3.0);
    let squared = across * across;
    let drop = rise * squared * (0.7 + 0.5 * squared);
    return Yarn(axis_height + rise - drop, axis_height, across, half_width,
                half_width - abs(offset) - 9.0 * saturate(0.3 - shape.w),
                min(rise * abs(across) * (1.4 + 2.0 * squared) /
                    (half_width * sheet.pitch[1u - axis]), 3.0), drop,
                8.0 * (after.x - before.x) * face * rise / sheet.pitch[axis], middle);
}

// The two yarns of a family that may lie under a point, the higher first.
struct Pair {
    top: Yarn,
    other: Yarn,
    skyline: f32,  // m: the height of their crowns, as felt from here
}

fn pair_at(shapes: texture_2d<f32>, axis: u32, at: vec2f, face: f32, lean: vec2f) -> Pair {
    let between = floor(at[1u - axis] + 0.5);
    let first = yarn_at(shapes, axis, between - 0.5, at, face, lean);
    let second = yarn_at(shapes, axis, between + 0.5, at, face, lean);
    let nearness = fract(at[1u - axis] + 0.5);
    let tops = max(vec2f(first.axis_height, second.axis_height) + sheet.rise[axis], vec2f(0.0)) *
               saturate(4.0 * vec2f(first.half_width, second.half_width));
    let skyline = max(tops.x * min(2.0 - 2.0 * nearness, 1.0), tops.y * min(2.0 * nearness, 1.0));
    if first.height > second.height {
        return Pair(first, second, skyline);
    }
    return Pair(second, first, skyline);
}

struct Weave {
    albedo: vec3f,  // less the light that grooves lose
    cover: f32,
    tilt: vec2f,  // of the normal, along x and y
    warp: f32,    // the share that is warp
}

struct YarnLook {
    albedo: vec3f,
    cover: f32,
    tilt: vec2f,
    fibre_height: f32,
}

struct Sight {
    at: vec2f,
    face: f32,
    lean: vec2f,
    pixel: f32,  // m
    with_fibres: bool,
    ink: vec4f,
    fading: f32,
}

// By how much the difference in height of two yarns changes over a pixel and its neighbours.
// The higher may fall without end, but the lower can rise only to its crown.
fn height_blur(a: Yarn, b: Yarn, pixel: f32) -> f32 {
    let falls = vec2f(a.steepness, b.steepness) * 1.4 * pixel;
    let rises = min(falls, vec2f(a.headroom, b.headroom));
    return 0.3 * pixel + 1e-6 + select(falls.y + rises.x, falls.x + rises.y, a.height > b.height);
}

// How much a neighbour shades a yarn: more the nearer it comes to hiding it, and from farther off
// if it lies higher. A crease narrower than the pixel is spread, and fainter by as much.
fn crease(yarn: Yarn, neighbour: Yarn, pixel: f32) -> f32 {
    let width = 0.42 * (sheet.rise.x + sheet.rise.y) +
                0.55 * max(neighbour.axis_height - yarn.axis_height, 0.0);
    let spread = length(vec2f(width, height_blur(yarn, neighbour, pixel)));
    let nearness = 1.0 - saturate(abs(yarn.height - neighbour.height) / spread);
    return 1.0 - 0.66 * nearness * nearness * width / spread;
}

fn yarn_look(dyes: texture_2d<f32>, axis: u32, pair: Pair, crosser: Pair,
             sight: Sight) -> YarnLook {
    let yarn = pair.top;
    let across = clamp(yarn.across, -1.2, 1.2);
    let spacing = sheet.pitch[1u - axis];
    var fibres = MEAN_FIBRES;
    if sight.with_fibres {
        // Round the yarn's flanks the fibres crowd together.
        let round_it = (across + 0.22 * across * across * across) * yarn.half_width * spacing;
        fibres = fibres_at(vec2f(round_it, sight.at[axis] * sheet.pitch[axis]),
                           TWIST[axis] * sight.face,
                           yarn.middle, sight.pixel);
    }
    // On the border with its neighbour, a pixel holds some of each.
    let own = smoothstep(-1.0, 1.0, (yarn.height - pair.other.height) /
                         height_blur(yarn, pair.other, sight.pixel));
    let middle = mix(pair.other.middle, yarn.middle, own);
    let dye = map_at(dyes, on_sheet(axis, middle, sight.at[axis]), 0.0);

    // Rubbing takes the crowns first, and hardly reaches the back, where the weft is less stained.
    let sunk = 2.15 - yarn.height / sheet.rise[axis];
    let crown = 1.0 - smoothstep(0.0, 1.3, sunk);
    let on_back = select(0.8 * dye.a, max(dye.a, 0.3 * sheet.ring_dyed), axis == 0u);
    let rubbed = select(on_back, dye.a, sight.face > 0.0);
    let pale = rubbed + (crown - 0.62) * 1.3 * min(rubbed, 1.0 - rubbed);
    let albedo = printed(fibre_albedo(dye, pale, fibres.y), sight.ink, sight.fading);

    // A yarn that lies between higher ones gets less light all over.
    let overlooked = saturate(1.8 * (crosser.skyline - yarn.height) /
                              (sheet.rise.x + sheet.rise.y));
    let open = mix(1.0, 0.34, smoothstep(0.1, 2.2, sunk)) * (1.0 - 0.85 * overlooked) *
               crease(yarn, pair.other, sight.pixel) * crease(yarn, crosser.top, sight.pixel);
    // Loose fibres fill the grooves of worn cloth.
    let reached = mix(max(open, DEEPEST_GROOVE), 0.8, 0.04 + 0.14 * sight.fading);
    // Pale fibres pass light on, so their grooves are less dark and more coloured.
    let lit = 1.05 * reached / (1.0 - 0.5 * (1.0 - reached) * albedo);
    let contrast = 1.0 - 0.3 * dot(albedo, vec3f(0.33));
    let shade = 1.0 + (2.0 * fibres.x - 1.0) * contrast;

    let edges = vec2f(yarn.inside, pair.other.inside) * spacing + (fibres.w - 0.5) * 1.3e-4;
    let covers = saturate(edges / max(1.6 * sight.pixel, 2e-5) + 0.5);
    let cover = min(covers.x + covers.y, 1.0);
    let tilt = on_sheet(axis, 0.8 * across * (2.0 * own - 1.0) + 1.6 * (fibres.z - 0.5),
                        -2.1 * mix(pair.other.climb, yarn.climb, own));
    return YarnLook(min(albedo * lit, vec3f(0.95)) * shade, cover, tilt, fibres.w);
}

fn weave_at(sight: Sight) -> Weave {
    let picks = pair_at(pick_shapes, 0u, sight.at, sight.face, sight.lean);
    let warps = pair_at(warp_shapes, 1u, sight.at, sight.face, sight.lean);
    let pick = yarn_look(pick_dyes, 0u, picks, warps, sight);
    let warp = yarn_look(warp_dyes, 1u, warps, picks, sight);
    // Single fibres decide the border between two yarns.
    let lead = warps.top.height - picks.top.height + (warp.fibre_height - pick.fibre_height) * 2e-4;
    let on_top = smoothstep(-1.0, 1.0, lead / height_blur(picks.top, warps.top, sight.pixel));
    let cover = pick.cover + warp.cover - pick.cover * warp.cover;
    let share = warp.cover * mix(1.0 - pick.cover, 1.0, on_top) / max(cover, 1e-4);
    return Weave(mix(pick.albedo, warp.albedo, share), cover, mix(pick.tilt, warp.tilt, share),
                 share);
}
