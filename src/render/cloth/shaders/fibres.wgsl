// Single fibres. Each is a line of `fibre_points` in one long strip, pinched to nothing at its
// ends.

// See fibre_list.hpp.
struct Fibre {
    source: u32,
    kind_number: u32,
    merged: f32,
}

struct Plot {
    position: vec3f,
    column: f32,
    normal: vec3f,
    row: f32,
    reach: array<vec4f, 4>,
}

@group(1) @binding(15) var<storage> fibre_list: array<Fibre>;
@group(1) @binding(16) var<storage> plots: array<Plot>;

const THREAD_HAIR = 0u;
const TUFT = 1u;
const FRONT_FUZZ = 2u;
const FRONT_RIM_HAIR = 4u;  // those of the back are one more

const SHADOW_FIBRE_POINTS = 3u;
const FIBRE_WIDTH = 18e-6;  // m
const MEAN_TUFT = 0.9e-3;   // m; lengths are exponential
const LONGEST_TUFT = 4.5e-3;

// A point on a fibre.
struct Wisp {
    position: vec3f,
    tangent: vec3f,
    crossing: vec2f,
    axis: u32,
    face: f32,
    up: vec3f,     // the normal of the cloth that it came from
    freedom: f32,  // 0 for one that still lies on it
    exposure: f32,  // less than 1 among its fellows, and 0 if it is not there
}

struct Curl {
    offset: vec3f,
    slope: vec3f,
}

// Cotton is kinked at every scale. `s` is in metres from the root, and `amount` a slope.
fn curl(seed: u32, number: u32, s: f32, amount: f32) -> Curl {
    let phases = chances(seed, number, 21u) * 2.0 * PI;
    let wavenumbers = 2.0 * PI / mix(vec3f(1.3e-3), vec3f(4.5e-3), fract(phases.yzx * 7.0));
    let angles = phases + wavenumbers * s;
    let fine = 2.3 * angles.zxy;
    return Curl(amount * ((sin(angles) - sin(phases)) / wavenumbers +
                          0.2 * (sin(fine) - sin(2.3 * phases.zxy)) / wavenumbers.zxy),
                amount * (cos(angles) + 0.46 * cos(fine)));
}

// It starts by following the twist of the thread, and then leaves it more or less.
fn thread_hair(fibre: Fibre, number: u32, t: f32) -> Wisp {
    let knot = knots[fibre.source];
    let site = chances(knot.seed, number, 22u);
    let how = scatters(knot.seed, number, 23u);
    let spacing = max(knots[fibre.source + 1u].arc - knot.arc, 1e-5);
    let wild = pow(site.z, 2.5);
    let s = t * (1.0e-3 + 1.3e-3 * abs(how.x) + 1.5e-3 * wild);
    let way = select(-1.0, 1.0, how.x > 0.0);
    let place = clamp(site.x + way * s * (1.0 - 0.55 * wild) / spacing, 0.5 - f32(knot.before),
                      f32(knot.after) - 0.01);
    let section = section_at(u32(i32(fibre.source) + i32(floor(place))), fract(place));
    let angle = 2.0 * PI * site.y + way * s * TWIST[knot.yarn & 1u] / 2.2e-4 * (1.0 - wild) *
                (1.0 - wild);
    let outward = section.normal * cos(angle) + cross(section.tangent, section.normal) * sin(angle);
    // Some rise and come down again as loops.
    let leaving = mix(t, sin(PI * t) * 0.5, f32(how.y > 0.3));
    let bent = curl(knot.seed, number, s, 0.12 + 0.6 * wild);
    return Wisp(section.position + outward *
                (section.radius * (0.85 + 0.5 * t) + 1.3e-3 * wild * leaving) + bent.offset,
                unit(section.tangent * way + outward * wild + bent.slope), section.crossing,
                knot.yarn & 1u, 1.0,
                section.normal, max(section.freedom, 0.1), mix(0.8, 1.0, t));
}

// The fibres of a broken end fan out in locks. `source` is the knot at the tip.
fn tuft(fibre: Fibre, number: u32, t: f32) -> Wisp {
    let knot = knots[fibre.source];
    let is_last = knot.after == 0u;
    let inner = knots[select(fibre.source + 1u, fibre.source - 1u, is_last)];
    let own = chances(knot.seed, number, 24u);
    let lock = number % 6u;
    let of_lock = chances(knot.seed, lock, 25u);
    let back = 1.0 - own.x * own.x;
    let root = section_at(fibre.source - u32(is_last), select(back, 1.0 - back, is_last));
    let outward = root.tangent * select(-1.0, 1.0, is_last);
    let protruding = min(-MEAN_TUFT * log(1.0 - 0.999 * own.y) * (0.4 + 1.2 * of_lock.x),
                         LONGEST_TUFT);
    let s = t * (back * abs(knot.arc - inner.arc) + protruding);
    let angle = 2.0 * PI * (f32(lock) + of_lock.y + 0.8 * own.z) / 6.0;
    let radial = root.normal * cos(angle) + cross(outward, root.normal) * sin(angle);
    let stray = pow(fract(own.z * 37.0), 3.0);
    let fan = 0.08 + 0.4 * of_lock.z + 0.4 * stray;
    let together = curl(knot.seed, lock, s, 0.45);
    let alone = curl(knot.seed, number + 6u, s, 0.25 + 0.6 * stray);
    return Wisp(root.position + radial * (inner.radius * sqrt(fract(own.z * 91.0)) + fan * s) +
                outward * s + together.offset + alone.offset,
                unit(outward + radial * fan + together.slope + alone.slope), inner_crossing(inner),
                knot.yarn & 1u, 1.0,
                root.normal, mix(root.freedom, 1.0, 0.3), mix(0.75, 1.1, t));
}

fn inner_crossing(knot: Knot) -> vec2f {
    return on_sheet(knot.yarn & 1u, f32(knot.yarn / 2u) + 0.5, knot.along);
}

fn depth_in_cloth(crossing: vec2f) -> f32 {
    return map_at(remains, crossing, 0.0).w;
}

// Fuzz lies low over the weave. At a rim it is longer, and leans out over the hole.
fn cloth_hair(fibre: Fibre, kind: u32, number: u32, t: f32) -> Wisp {
    let plot = plots[fibre.source];
    let seed = u32(plot.row) * 65536u + u32(plot.column);
    let site = chances(seed, number, 26u + kind) - 0.5;
    let how = chances(seed, number, 32u + kind);
    let crossing = (vec2f(plot.column, plot.row) + 0.5 + site.xy) * sheet.yarns_per_span;
    let along_x = plots[fibre.source].reach[u32(site.x > 0.0)].xyz * sign(site.x);
    let along_y = plots[fibre.source].reach[2u + u32(site.y > 0.0)].xyz * sign(site.y);
    let face = 1.0 - 2.0 * f32(kind & 1u);
    let depth = textureLoad(remains, vec2u(crossing), 0).w;

    var there = depth > 0.0;
    let warp_share = map_at(fronts, crossing, 0.0).a;
    let axis = u32((fract(how.y * 53.0) < warp_share) == (face > 0.0));
    // Most keep close to the twist of the yarn that they belong to.
    let astray = pow(fract(how.z * 29.0), 2.0);
    let twist = TWIST[axis] * face +
                PI * (astray * (2.0 * how.x - 1.0) + step(0.5, fract(how.x * 17.0)));
    var heading = on_sheet(axis, sin(twist), cos(twist));
    var reach = 0.4e-3 + 1.8e-3 * how.y * astray;
    if kind >= FRONT_RIM_HAIR {
        there = there && 0.55 * (site.z + 0.5) > depth - 0.1;
        heading += 4.0 * vec2f(depth_in_cloth(crossing - vec2f(1.0, 0.0)) -
                               depth_in_cloth(crossing + vec2f(1.0, 0.0)),
                               depth_in_cloth(crossing - vec2f(0.0, 1.0)) -
                               depth_in_cloth(crossing + vec2f(0.0, 1.0)));
        reach = 0.8e-3 + 2.4e-3 * how.y * how.y;
    }
    let s = t * reach;
    let level = unit(unit(along_x) * heading.x + unit(along_y) * heading.y);
    let up = plot.normal * face;
    let steepness = 0.12 + 0.9 * how.z * how.z * how.z;
    let bent = curl(seed, number + 4096u * kind, s, 0.25 + 0.6 * astray);
    let rise = reach * steepness * t * (1.0 - 0.6 * t) + 2e-5 + 0.4 * abs(dot(bent.offset, up));
    return Wisp(plot.position + 2.0 * (along_x * site.x + along_y * site.y) + level * s +
                up * (rise - dot(bent.offset, up)) + bent.offset,
                unit(level + up * steepness * (1.0 - 1.2 * t) + bent.slope), floor(crossing) + 0.5,
                axis, face, up, 0.0, f32(there) * mix(0.7, 0.95, t));
}

struct FibrePoint {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
}

// A lone fibre scatters to all sides, and most of all onward. Its surface reflects without colour.
fn fibre_reflected(albedo: vec3f, wisp: Wisp, light: Incidence, v: vec3f) -> vec3f {
    let l = light.direction;
    let sine = fibre_diffuse(0.95 * wisp.tangent, l);
    let onward = max(-dot(l, v), 0.0);
    // The cloth is too near for the shadow maps to tell when it hides a light.
    let risen = select(unsheltered(wisp.up, wisp.freedom, l),
                       smoothstep(-0.1, 0.35, dot(wisp.up, l)), wisp.freedom == 0.0);
    return light.irradiance * risen * sine *
           (albedo * (0.62 + 0.5 * onward * onward) / PI +
            sqrt(albedo) * 2.0 * fibre_highlight(wisp.tangent, l, v));
}

struct Line {
    wisp: Wisp,
    merged: f32,
    luck: vec3f,
    pixel: vec4f,
    opacity: f32,
    glint: f32,
}

fn wisp_of(fibre: Fibre, t: f32) -> Wisp {
    let kind = fibre.kind_number >> 16u;
    let number = fibre.kind_number & 0xffffu;
    switch kind {
        case THREAD_HAIR: {
            return thread_hair(fibre, number, t);
        }
        case TUFT: {
            return tuft(fibre, number, t);
        }
        default: {
            return cloth_hair(fibre, kind, number, t);
        }
    }
}

fn line_at(vertex: u32, points: u32) -> Line {
    let fibre = fibre_list[vertex / (2u * points)];
    let step = vertex / 2u % points;
    let t = f32(step) / f32(points - 1u);
    let wisp = wisp_of(fibre, t);
    let sight = viewer.origin - wisp.position;
    let luck = chances(u32(wisp.crossing[1u - wisp.axis]), fibre.kind_number, 40u);
    // It is a flat tube that turns over, so it shows now its face and now its edge.
    let turning = 40.0 * luck.z + (14.0 + 14.0 * luck.x) * t;
    let width = fibre.merged * FIBRE_WIDTH * (0.8 + 0.4 * luck.x) * (1.0 + 0.25 * sin(turning));
    let drawn = max(width, viewer.pixel * length(sight));
    // A fibre is not quite opaque, and in a tuft those that it stands for overlap at random.
    // A line that stands for many thins out as they end, one by one.
    let depth = width / drawn * (1.0 + (0.6 - 1.2 * t) * saturate(0.5 * fibre.merged - 0.5));
    let opacity = select(0.8 * depth, 1.0 - exp(-0.9 * depth), (fibre.kind_number >> 16u) == TUFT);
    // The pinched ends lose some area.
    let widened = drawn * f32(points - 1u) / f32(points - 2u);
    let pinched = step == 0u || step == points - 1u || wisp.exposure == 0.0;
    let edge = unit(cross(wisp.tangent, sight)) * select((f32(vertex & 1u) - 0.5) * widened, 0.0,
                                                         pinched);
    return Line(wisp, fibre.merged, luck, project(wisp.position + edge), opacity,
                1.0 + (0.35 * cos(turning) + 0.5 * (luck.z - 0.5)) / sqrt(max(fibre.merged, 1.0)));
}

@vertex fn fibre_plain(@builtin(vertex_index) vertex: u32) -> FibrePoint {
    let line = line_at(vertex + 2u * SHADOW_FIBRE_POINTS * sheet.fibres_seen, SHADOW_FIBRE_POINTS);
    return FibrePoint(line.pixel, vec4f(line.opacity));
}

@vertex fn fibre_lit(@builtin(vertex_index) vertex: u32) -> FibrePoint {
    let line = line_at(vertex, sheet.fibre_points);
    let wisp = line.wisp;
    let v = unit(viewer.origin - wisp.position);
    let dye = dye_at(wisp.axis, wisp.crossing, wisp.freedom);
    // A fibre is dyed or pale, but one that stands for many is their mean.
    let which = mix(select(0.15, 0.75, line.luck.y < 0.25), MEAN_FIBRES.y,
                    saturate(0.2 * (line.merged - 1.0)));
    let albedo = printed(fibre_albedo(dye, dye.a, which), print_at(wisp.crossing, wisp.face), 0.5);
    let seen = strand_visibilities(wisp.position, 4e-4,
                                   vec2f(cos(9.0 * line.luck.x), sin(9.0 * line.luck.x)), 2);
    let color = fibre_reflected(albedo, wisp, incidence(lighting.key, wisp.position), v) * seen.x +
                fibre_reflected(albedo, wisp, incidence(lighting.overhead, wisp.position), v) *
                seen.y +
                albedo * fill_light(seen);
    return FibrePoint(line.pixel, vec4f(color * wisp.exposure * line.glint, 1.0) * line.opacity);
}

// Only tufts are drawn in these views, and they show as their thread does.
@vertex fn fibre_diagnostic(@builtin(vertex_index) vertex: u32) -> FibrePoint {
    let line = line_at(vertex, sheet.fibre_points);
    let tip = fibre_list[vertex / (2u * sheet.fibre_points)].source;
    return FibrePoint(line.pixel, vec4f(knot_diagnostic(knots[tip], line.wisp.crossing), 1.0) *
                      line.opacity);
}

@fragment fn fibre_color(point: FibrePoint) -> @location(0) vec4f {
    return point.color;
}

// Much of the light that a fibre takes goes on much as it came.
@fragment fn fibre_depth(point: FibrePoint) {
    if 0.65 * point.color.a <= dither(point.pixel) {
        discard;
    }
}
