// Loose yarns, as ribbons turned toward the viewer. All are one strip, pinched to nothing between.

// See courses.hpp.
struct Knot {
    position: vec3f,
    radius: f32,
    normal: vec3f,
    freedom: f32,
    along: f32,
    arc: f32,
    fray: f32,
    strain: f32,
    yarn: u32,
    seed: u32,
    before: u32,
    after: u32,
}

@group(1) @binding(14) var<storage> knots: array<Knot>;

const THREAD_SHADOW_TAPS = 6;
const SHADOW_STEPS = 2u;
const HAIRY_MARGIN = 0.35;  // of the radius, over which a thread's edge breaks up into fibres

// A place on a thread.
struct Section {
    position: vec3f,
    radius: f32,
    tangent: vec3f,
    fray: f32,
    normal: vec3f,
    arc: f32,
    crossing: vec2f,
    freedom: f32,
}

// `t` is the share of the way to the next knot.
fn section_at(index: u32, t: f32) -> Section {
    let knot = knots[index];
    let next = knots[index + min(knot.after, 1u)];
    // A Catmull-Rom spline.
    let chord = next.position - knot.position;
    let leaving = (next.position - knots[index - min(knot.before, 1u)].position) /
                  f32(1u + min(knot.before, 1u));
    let arriving = (knots[index + min(knot.after, 2u)].position - knot.position) /
                   f32(clamp(knot.after, 1u, 2u));
    let squared = 3.0 * chord - 2.0 * leaving - arriving;
    let cubed = leaving + arriving - 2.0 * chord;
    let heading = unit(leaving + t * (2.0 * squared + 3.0 * t * cubed));
    let normal = unit(mix(knot.normal, next.normal, t));
    let arc = mix(knot.arc, next.arc, t);
    let freedom = mix(knot.freedom, next.freedom, t);

    // It keeps the waves that the weave pressed into it, and rolls so that they show from any side.
    let axis = knot.yarn & 1u;
    let own = fract(f32(knot.yarn) * 0.381966) * 2.0 * PI;
    let wavenumber = 2.0 * PI / sheet.crimp_length[axis];
    let phase = arc * wavenumber + f32(knot.yarn / 2u) * 0.5 * PI +
                1.3 * sin(0.23 * arc * wavenumber + own);
    let roll = own + 1.3 * sin(0.071 * arc * wavenumber + 3.0 * own);
    let amplitude = sheet.rise[axis] * (0.75 + 0.5 * sin(0.13 * arc * wavenumber + 5.0 * own)) *
                    min(4.0 * freedom, 1.0) * (1.0 - smoothstep(0.0, 0.05, knot.strain));
    let swing = (normal * cos(roll) + cross(heading, normal) * sin(roll)) * amplitude;
    // The ends swell quickly to the full radius. A root comes out of the cloth fibre by fibre.
    let to_end = select(select(1.0, 1.0 - t, next.radius == 0.0), t, knot.radius == 0.0);
    let swollen = 1.0 -
                  pow(1.0 - to_end + 1e-6, select(5.0, 2.0, knot.fray > 0.0 || next.fray > 0.0));
    let girth = select(mix(knot.radius, next.radius, t),
                       max(knot.radius, next.radius) * swollen * f32(to_end > 0.0),
                       knot.radius * next.radius == 0.0);
    let fray = max(mix(knot.fray, next.fray, t), 1.1 - 1.1 * to_end * to_end);
    let radius = girth * (1.0 + 0.09 * sin(2.0 * phase) + 0.07 * sin(0.77 * phase + own));
    return Section(knot.position + t * (leaving + t * (squared + t * cubed)) + swing * sin(phase),
                   radius,
                   unit(heading + swing * wavenumber * cos(phase)), fray, normal, arc,
                   on_sheet(axis, f32(knot.yarn / 2u) + 0.5, mix(knot.along, next.along, t)),
                   freedom);
}

// A freed weft sheds the indigo that had rubbed off on it.
fn dye_at(axis: u32, crossing: vec2f, freedom: f32) -> vec4f {
    if axis == 0u {
        let dye = map_at(pick_dyes, crossing, 0.0);
        return vec4f(dye.rgb, mix(dye.a, 0.97, sheet.ring_dyed * min(1.6 * freedom, 1.0)));
    }
    return map_at(warp_dyes, crossing, 0.0);
}

struct ThreadPoint {
    @builtin(position) pixel: vec4f,
    // The light at its surface is `even`, plus these times the parts of the normal that they name.
    @location(0) even: vec3f,
    @location(1) sideward: vec3f,
    @location(2) viewward: vec3f,
    @location(3) dyed: vec3f,  // the albedos of the least and of the most pale fibres
    @location(4) pale: vec3f,
    // Taken at a pixel's centre, which a thin ribbon often misses, they would be extrapolated.
    @location(5) @interpolate(perspective, centroid) across_opacity: vec2f,
    @location(6) radius_arc_fray_hairy: vec4f,
    @location(7) @interpolate(flat) yarn: u32,
}

struct Ribbon {
    section: Section,
    side: vec3f,
    toward: vec3f,
    point: ThreadPoint,
}

// A thread thinner than a pixel is drawn a pixel wide, and fainter by as much.
fn ribbon(vertex: u32, steps: u32) -> Ribbon {
    let index = vertex / (2u * steps);
    let section = section_at(index, f32(vertex / 2u % steps) / f32(steps));
    let sight = viewer.origin - section.position;
    let side = unit(cross(section.tangent, sight));
    let toward = cross(side, section.tangent);
    let pixel = viewer.pixel * length(sight);
    let hairy = saturate(section.radius / pixel / 2.0 - 1.0);
    let drawn = max(section.radius, 0.5 * pixel * f32(section.radius > 0.0));
    let across = (f32(vertex & 1u) * 2.0 - 1.0) * (1.0 + HAIRY_MARGIN * hairy);
    var point: ThreadPoint;
    // Its near side is what is seen, which also keeps its root clear of the cloth.
    point.pixel = project(section.position + side * across * drawn +
                          unit(sight) * 0.6 * section.radius);
    // An end has no width, and takes the opacity of the knot beside it.
    let beside = knots[select(index - 1u, index + 1u, knots[index].before == 0u)].radius;
    point.across_opacity = vec2f(across,
                                 min(2.0 * select(section.radius, beside, drawn == 0.0) / pixel,
                                     1.0));
    point.radius_arc_fray_hairy = vec4f(section.radius, section.arc, section.fray, hairy);
    point.yarn = knots[index].yarn;
    return Ribbon(section, side, toward, point);
}

@vertex fn thread_plain(@builtin(vertex_index) vertex: u32) -> ThreadPoint {
    return ribbon(vertex, min(sheet.thread_steps, SHADOW_STEPS)).point;
}

// What has barely left the cloth lies in the shade of its neighbours when the light is low.
fn unsheltered(normal: vec3f, freedom: f32, l: vec3f) -> f32 {
    return mix(min(0.15 + 2.2 * abs(dot(normal, l)), 1.0), 1.0, freedom * freedom);
}

// A yarn is a cylinder of fibres that scatter many times, so light comes round and through it.
fn add_light(point: ptr<function, ThreadPoint>, ribbon: Ribbon, light: Incidence, seen: f32) {
    let l = light.direction;
    let tangent = ribbon.section.tangent;
    // Its fibres twist about its axis, so it takes some light even from end on.
    let sine = fibre_diffuse(tangent * 0.9, l);
    let irradiance = light.irradiance * seen / PI *
                     unsheltered(ribbon.section.normal, ribbon.section.freedom, l);
    let highlight = 2.0 * PI * fibre_highlight(tangent, l,
                                               unit(viewer.origin - ribbon.section.position));
    (*point).even += irradiance * sine * (0.36 + highlight);
    (*point).sideward += irradiance * 0.33 * dot(l, ribbon.side);
    (*point).viewward += irradiance * 0.33 * dot(l, ribbon.toward);
}

@vertex fn thread_lit(@builtin(vertex_index) vertex: u32) -> ThreadPoint {
    let drawn = ribbon(vertex, sheet.thread_steps);
    let section = drawn.section;
    var point = drawn.point;
    let seen = strand_visibilities(section.position, 0.9 * section.radius, vec2f(1.0, 0.0),
                                   THREAD_SHADOW_TAPS);
    point.even = fill_light(seen);
    add_light(&point, drawn, incidence(lighting.key, section.position), seen.x);
    add_light(&point, drawn, incidence(lighting.overhead, section.position), seen.y);

    let dye = dye_at(point.yarn & 1u, section.crossing, section.freedom);
    // Its neighbours shade it at a scale too fine for the shadow maps, most of all in the weave.
    let luck = chances(point.yarn, 0u, 11u);
    let exposure = mix(0.68, 1.0, min(2.5 * section.freedom, 1.0)) *
                   (0.82 + 0.3 * luck.x +
                    0.16 * sin(section.arc * (500.0 + 700.0 * luck.y) + 9.0 * luck.z));
    let ink = print_at(section.crossing, 1.0) * (1.0 - 0.5 * section.freedom);
    point.dyed = printed(fibre_albedo(dye, dye.a, 0.0), ink, 0.0) * exposure;
    point.pale = printed(fibre_albedo(dye, dye.a, 1.0), ink, 0.0) * exposure;
    return point;
}

fn knot_diagnostic(knot: Knot, crossing: vec2f) -> vec3f {
    let state = map_at(remains, crossing, 0.0);
    // A tail is drawn out past its last crossing.
    let left = max(state.xy, vec2f(0.25)) * vec2f(f32(knot.yarn & 1u), f32(1u - (knot.yarn & 1u)));
    return view_color(faceForward(knot.normal, knot.position - viewer.origin, knot.normal), left,
                      state.z, knot.strain);
}

@vertex fn thread_diagnostic(@builtin(vertex_index) vertex: u32) -> ThreadPoint {
    let drawn = ribbon(vertex, sheet.thread_steps);
    var point = drawn.point;
    point.even = knot_diagnostic(knots[vertex / (2u * sheet.thread_steps)], drawn.section.crossing);
    return point;
}

struct ThreadSurface {
    fibres: vec4f,
    across: f32,
    cover: f32,
}

fn thread_surface(point: ThreadPoint) -> ThreadSurface {
    let radius = point.radius_arc_fray_hairy.x;
    let fray = point.radius_arc_fray_hairy.z;
    let hairy = point.radius_arc_fray_hairy.w;
    let across = point.across_opacity.x;
    let pixel = viewer.pixel / point.pixel.w;
    let round_it = (across + 0.22 * across * across * across) * radius;
    let fibres = fibres_at(vec2f(round_it, point.radius_arc_fray_hairy.y), TWIST[point.yarn & 1u],
                           f32(point.yarn), pixel);
    // Toward its edges, and toward a broken end, only the highest fibres are left.
    let lowest = max(0.5 + 0.5 * (abs(across) - 1.0) / HAIRY_MARGIN, 1.5 * fray - 0.5);
    let solid = saturate((fibres.w - lowest) / clamp(pixel / 7e-5, 0.1, 1.0) + 0.5 +
                         max(-lowest, 0.0) * 4.0);
    return ThreadSurface(fibres, clamp(across, -1.0, 1.0),
                         mix(1.0, solid, hairy) * point.across_opacity.y);
}

fn thread_radiance(point: ThreadPoint, surface: ThreadSurface) -> vec3f {
    let albedo = mix(point.dyed, point.pale, surface.fibres.y);
    // Too narrow to show its roundness, it takes the mean over its width.
    let pixels = point.radius_arc_fray_hairy.x * point.pixel.w / viewer.pixel;
    let rounded = saturate(pixels - 0.5);
    let sideward = clamp(surface.across * rounded + 0.9 * (surface.fibres.z - 0.5), -1.0, 1.0);
    let viewward = mix(0.25 * PI, sqrt(1.0 - surface.across * surface.across), rounded);
    let shade = 1.0 + (2.0 * surface.fibres.x - 1.0) * (1.0 - 0.15 * dot(albedo, vec3f(0.33)));
    return albedo * shade * max(point.even + point.sideward * sideward + point.viewward * viewward,
                                vec3f(0.0));
}

@fragment fn wide_thread(point: ThreadPoint) -> Masked {
    let surface = thread_surface(point);
    return masked(thread_radiance(point, surface), surface.cover);
}

@fragment fn thin_thread(point: ThreadPoint) -> @location(0) vec4f {
    let surface = ThreadSurface(MEAN_FIBRES, clamp(point.across_opacity.x, -1.0, 1.0), 1.0);
    return vec4f(thread_radiance(point, surface), 1.0) * point.across_opacity.y;
}

@fragment fn wide_thread_diagnostic(point: ThreadPoint) -> Masked {
    return masked(point.even, thread_surface(point).cover);
}

@fragment fn thin_thread_diagnostic(point: ThreadPoint) -> @location(0) vec4f {
    return vec4f(point.even, 1.0) * point.across_opacity.y;
}

// Light gets through a thread's loose flanks.
@fragment fn thread_depth(point: ThreadPoint) {
    let flank = (abs(point.across_opacity.x) - 0.6) * point.radius_arc_fray_hairy.w;
    let solid = min(1.0, 1.0 - 1.3 * flank) * (1.0 - 0.6 * point.radius_arc_fray_hairy.z);
    if point.across_opacity.y * solid <= dither(point.pixel) {
        discard;
    }
}
