// Loose yarns. They are at most a few pixels wide, so they are shaded at their vertices.

// See StrandVertex in strands.hpp.
struct StrandVertex {
    @location(0) position: vec3f,
    @location(1) tangent: vec3f,
    @location(2) normal: vec3f,
    @location(3) offset_opacity_brightness_freedom: vec4f,
    @location(4) is_warp_remaining_fading_strain: vec4f,
}

struct StrandPoint {
    @builtin(position) pixel: vec4f,
    // Taken at a pixel's centre, which a thin strip often misses, it would be extrapolated.
    @location(0) @interpolate(perspective, centroid) color: vec4f,
}

const STRAND_SHADOW_TAPS = 8;
const FIBRE_TWIST = 0.4;  // radians

// From the yarn's axis toward this vertex's edge, at right angles to the line of sight.
fn strand_edge(vertex: StrandVertex) -> vec3f {
    return unit(cross(vertex.tangent, viewer.origin - vertex.position)) *
           sign(vertex.offset_opacity_brightness_freedom.x);
}

// A yarn thinner than a pixel is drawn a pixel wide, and fainter by as much.
fn strand_point(vertex: StrandVertex, color: vec3f) -> StrandPoint {
    let radius = abs(vertex.offset_opacity_brightness_freedom.x);
    let sight = viewer.origin - vertex.position;
    let drawn = max(radius, 0.5 * viewer.pixel * length(sight));
    // Its near side is what is seen, which also keeps its root clear of the cloth.
    let position = vertex.position + strand_edge(vertex) * drawn + unit(sight) * 2.0 * radius;
    return StrandPoint(project(position),
                       vec4f(color, vertex.offset_opacity_brightness_freedom.y * radius / drawn));
}

// A yarn is a cylinder of fibres that scatter many times, so some light comes round or through it.
fn strand_reflected(albedo: vec3f, fibre: vec3f, normal: vec3f, light: Incidence, v: vec3f) -> vec3f {
    let l = light.direction;
    // Its fibres twist about its axis, so it takes some light even from end on.
    let sine = fibre_diffuse(fibre * cos(FIBRE_TWIST), l);
    let wrapped = 0.5 * max(dot(normal, l) + sine, 0.0);
    let diffuse = mix(wrapped, 0.5 * sine, FIBRE_DIFFUSE_SHARE) / PI;
    return light.irradiance * (albedo * diffuse + fibre_highlight(fibre, l, v) * sine);
}

@vertex fn strand_plain(vertex: StrandVertex) -> StrandPoint {
    return strand_point(vertex, vec3f(0.0));
}

@vertex fn strand_lit(vertex: StrandVertex) -> StrandPoint {
    let look = vertex.offset_opacity_brightness_freedom;
    let yarn = vertex.is_warp_remaining_fading_strain;
    // A freed warp untwists and shows its undyed core.
    let core = mix(ABRADED_WARP, FREED_WEFT, 0.5 * look.w * yarn.z);
    let warp = mix(INDIGO, core, saturate(0.45 + 0.3 * yarn.z + 0.35 * look.w));
    let albedo = mix(mix(WORN_WEFT, FREED_WEFT, look.w), warp, yarn.x) * look.z;

    let v = unit(viewer.origin - vertex.position);
    let toward = unit(v - vertex.tangent * dot(v, vertex.tangent));
    let normal = unit(toward + strand_edge(vertex));
    let radius = abs(look.x);
    let seen = visibilities(vertex.position, vertex.normal, 4.0 * radius, 8.0 * radius,
                            STRAND_SHADOW_TAPS);
    let key = incidence(lighting.key, vertex.position);
    let overhead = incidence(lighting.overhead, vertex.position);
    return strand_point(vertex,
                        strand_reflected(albedo, vertex.tangent, normal, key, v) * seen.x +
                        strand_reflected(albedo, vertex.tangent, normal, overhead, v) * seen.y +
                        filled(albedo, seen));
}

@vertex fn strand_diagnostic(vertex: StrandVertex) -> StrandPoint {
    let yarn = vertex.is_warp_remaining_fading_strain;
    let normal = faceForward(vertex.normal, vertex.position - viewer.origin, vertex.normal);
    return strand_point(vertex, diagnostic(normal, vec2f(yarn.x, 1.0 - yarn.x) * yarn.y, yarn.z, yarn.w));
}

@fragment fn strand_color(point: StrandPoint) -> @location(0) vec4f {
    return vec4f(point.color.rgb, 1.0) * point.color.a;
}

@fragment fn strand_depth(point: StrandPoint) {
    if point.color.a <= dither(point.pixel) {
        discard;
    }
}
