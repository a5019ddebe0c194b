// The woven part of a sheet.

// The weave's averages, each level over twice as many crossings each way. The faces hold albedo
// and the share of warp, both times the cover. States are as `remains`, with the cover last.
@group(1) @binding(10) var fronts: texture_2d<f32>;
@group(1) @binding(11) var backs: texture_2d<f32>;
@group(1) @binding(12) var states: texture_2d<f32>;
// Of the front, then the back, times the sum of the albedo's channels.
@group(1) @binding(13) var tilts: texture_2d<f32>;

// See MeshVertex in mesh.hpp.
struct ClothVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) at_strain: vec3f,
}

struct ClothPoint {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) crossing_fading_strain: vec4f,
    @location(4) seen: vec2f,
}

const NODE_SHADOW_TAPS = 20;
// Pixels to a crossing, between which single yarns take over from their averages.
const YARNS_APPEAR = 2.0;
const YARNS_RESOLVED = 4.2;
const SHARPENING = 0.28;
// The nap veils this share of the yarns. Between these sizes of a pixel (m), its fibres give way to
// their mean.
const NAP_COVER = 0.155;
const NAP_LOST = vec2f(1.75e-5, 3.5e-5);

fn cloth_point(vertex: ClothVertex, seen: vec2f) -> ClothPoint {
    let crossing = (vertex.at_strain.xy + 0.5) * sheet.yarns_per_span;
    let fading = map_at(remains, crossing, 0.0).z;
    return ClothPoint(project(vertex.position), vertex.position, vertex.normal, vertex.tangent,
                      vec4f(crossing, fading, vertex.at_strain.z), seen);
}

@vertex fn cloth_plain(vertex: ClothVertex) -> ClothPoint {
    return cloth_point(vertex, vec2f(1.0));
}

// A shadow sharper than the grid would show its triangles.
@vertex fn cloth_far(vertex: ClothVertex) -> ClothPoint {
    return cloth_point(vertex, visibilities(vertex.position, vertex.normal, 0.5 * sheet.span, 0.0,
                                            NODE_SHADOW_TAPS));
}

// Nearer blockers are left to the pixels.
@vertex fn cloth_close(vertex: ClothVertex) -> ClothPoint {
    return cloth_point(vertex, visibilities(vertex.position, vertex.normal, 0.5 * sheet.span,
                                            0.6 * contact_reach(lighting.key, vertex.position),
                                            NODE_SHADOW_TAPS));
}

// A pixel's place and size on the sheet.
struct Footprint {
    at: vec2f,
    crossings: f32,  // along its longer side
    metres: f32,
    face: f32,
}

fn footprint(point: ClothPoint, front: bool) -> Footprint {
    let at = point.crossing_fading_strain.xy;
    let x = dpdx(at);
    let y = dpdy(at);
    return Footprint(at, max(max(length(x), length(y)), 1e-6),
                     max(max(length(x * sheet.pitch), length(y * sheet.pitch)), 1e-9),
                     select(-1.0, 1.0, front));
}

fn averaged(map: texture_2d<f32>, spot: Footprint) -> vec4f {
    return map_at(map, spot.at, log2(spot.crossings));
}

// Averaging over a crossing and then interpolating halves a twill's contrast. Leaning away from
// the next level gives it back, and leaves the mean alone.
fn sharpened(map: texture_2d<f32>, spot: Footprint) -> vec4f {
    let level = max(log2(spot.crossings), 0.0);
    let first = floor(level);
    let finer = map_at(map, spot.at, first);
    let coarser = map_at(map, spot.at, first + 1.0);
    let share = mix(select(0.0, -SHARPENING, first == 0.0), 1.0, level - first);
    let most = select(vec4f(9.0), 0.5 * min(finer, coarser), share < 0.0);
    return finer + clamp((coarser - finer) * share, -most, most);
}

fn averaged_weave(spot: Footprint, cover: f32) -> Weave {
    let both = averaged(tilts, spot);
    var face: vec4f;
    if spot.face > 0.0 {
        face = sharpened(fronts, spot);
    } else {
        face = sharpened(backs, spot);
    }
    let tilt = select(both.zw, both.xy, spot.face > 0.0) / (dot(face.rgb, vec3f(1.0)) + 1e-3);
    let covered = face / max(cover, 1e-3);
    return Weave(covered.rgb, cover, tilt, saturate(covered.a));
}

// Blends toward single yarns as the pixels resolve them.
fn resolved_weave(point: ClothPoint, spot: Footprint, mean: Weave) -> Weave {
    let resolved = smoothstep(YARNS_APPEAR, YARNS_RESOLVED, 1.0 / spot.crossings);
    if resolved == 0.0 {
        return mean;
    }
    let v = unit(viewer.origin - point.position);
    let slant = vec2f(dot(v, cross(point.tangent, point.normal)), dot(v, point.tangent)) /
                (abs(dot(v, point.normal)) + 0.6);
    // No yarn's outline is smooth. The fibre tile, much enlarged, serves as noise.
    let lumps = textureSampleLevel(fibre_tile, repeated, spot.at * vec2f(0.011, 0.07),
                                   max(2.5, log2(100.0 * spot.crossings))).xw - 0.5;
    let yarns = weave_at(Sight(spot.at + lumps * vec2f(0.3, 0.22), spot.face, slant / sheet.pitch,
                               spot.metres, true, print_at(spot.at, spot.face),
                               point.crossing_fading_strain.z));
    let cover = mix(mean.cover, yarns.cover, resolved);
    let share = resolved * yarns.cover / max(cover, 1e-4);
    let veil = NAP_COVER * smoothstep(NAP_LOST.x, NAP_LOST.y, spot.metres) * mean.cover;
    var nap = map_at(fronts, spot.at, 1.0).rgb;
    if spot.face < 0.0 {
        nap = map_at(backs, spot.at, 1.0).rgb;
    }
    return Weave(mix(mean.albedo, mix(yarns.albedo, nap, veil), share), cover,
                 mix(mean.tilt, yarns.tilt * (1.0 - veil), share), mean.warp);
}

fn radiance(point: ClothPoint, spot: Footprint, weave: Weave, mean: Weave, seen: vec2f) -> vec3f {
    let along_warp = unit(point.tangent);
    let front = unit(point.normal);
    let tilt = cross(along_warp, front) * weave.tilt.x + along_warp * weave.tilt.y;
    let gloss = sqrt(mean.albedo) * (dot(weave.albedo, vec3f(1.0)) + 0.03) /
                (dot(mean.albedo, vec3f(1.0)) + 0.03);
    let cloth = Cloth(weave.albedo, gloss, mix(0.25, 0.85, point.crossing_fading_strain.z),
                      front * spot.face, tilt,
                      along_warp, weave.warp);
    let v = unit(viewer.origin - point.position);
    return cloth_reflected(cloth, incidence(lighting.key, point.position), v) * seen.x +
           cloth_reflected(cloth, incidence(lighting.overhead, point.position), v) * seen.y +
           weave.albedo * fill_light(seen);
}

fn seen_at_pixel(point: ClothPoint) -> vec2f {
    // The flat triangles stand off the smooth surface that the normals describe.
    let receiver = Receiver(point.position, unit(point.normal), 0.03 * sheet.span, vec2f(1.0, 0.0));
    let reach = contact_reach(lighting.key, point.position);
    return min(saturate(point.seen),
               vec2f(contact_visibility(lighting.key, key_depths, receiver, reach, 4),
                     contact_visibility(lighting.overhead, overhead_depths, receiver, reach, 1)));
}

// A software rasteriser runs these for many pixels that the triangle misses, hence the test of
// `samples`. Whole cloth is opaque: its few pinholes are just dark.
@fragment fn whole_far(point: ClothPoint, @builtin(front_facing) front: bool,
                       @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
    let spot = footprint(point, front);
    if samples == 0u {
        return vec4f();
    }
    let mean = averaged_weave(spot, 1.0);
    return vec4f(radiance(point, spot, mean, mean, saturate(point.seen)), 1.0);
}

@fragment fn whole_close(point: ClothPoint, @builtin(front_facing) front: bool,
                         @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
    let spot = footprint(point, front);
    if samples == 0u {
        return vec4f();
    }
    let mean = averaged_weave(spot, 1.0);
    let weave = resolved_weave(point, spot, mean);
    return vec4f(radiance(point, spot, weave, mean, seen_at_pixel(point)) * weave.cover, 1.0);
}

@fragment fn ragged_far(point: ClothPoint, @builtin(front_facing) front: bool,
                        @builtin(sample_mask) samples: u32) -> Masked {
    let spot = footprint(point, front);
    if samples == 0u {
        return Masked();
    }
    let mean = averaged_weave(spot, averaged(states, spot).a);
    return masked(radiance(point, spot, mean, mean, saturate(point.seen)), mean.cover);
}

@fragment fn ragged_close(point: ClothPoint, @builtin(front_facing) front: bool,
                          @builtin(sample_mask) samples: u32) -> Masked {
    let spot = footprint(point, front);
    if samples == 0u {
        return Masked();
    }
    let mean = averaged_weave(spot, averaged(states, spot).a);
    if mean.cover == 0.0 {
        return Masked();
    }
    let weave = resolved_weave(point, spot, mean);
    return masked(radiance(point, spot, weave, mean, seen_at_pixel(point)), weave.cover);
}

@fragment fn ragged_depth(point: ClothPoint) {
    if averaged(states, footprint(point, true)).a <= dither(point.pixel) * 0.96 {
        discard;
    }
}

fn cloth_diagnostic(point: ClothPoint, spot: Footprint, state: vec4f) -> vec3f {
    return view_color(unit(point.normal) * spot.face, state.xy, state.z,
                      point.crossing_fading_strain.w);
}

@fragment fn whole_diagnostic(point: ClothPoint,
                              @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let spot = footprint(point, front);
    return vec4f(cloth_diagnostic(point, spot, averaged(states, spot)), 1.0);
}

@fragment fn ragged_diagnostic(point: ClothPoint, @builtin(front_facing) front: bool) -> Masked {
    let spot = footprint(point, front);
    let state = averaged(states, spot);
    let weave = resolved_weave(point, spot, Weave(vec3f(0.0), state.a, vec2f(0.0), 0.0));
    return masked(cloth_diagnostic(point, spot, state), weave.cover);
}
