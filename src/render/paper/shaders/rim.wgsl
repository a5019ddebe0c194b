// The edge of a sheet. One thinner than a pixel is drawn a pixel wide, and fainter by as much.

struct RimVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) along: vec3f,
    @location(3) outward: vec3f,
    @location(4) at: vec2f,
    @location(5) lower: f32,
}

struct RimFragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
}

fn rim_of(v: RimVertex) -> RimFragment {
    let view = unit(viewer.origin - v.position);
    let front = dot(v.normal, view) > 0.0;
    let up = select(-v.normal, v.normal, front);
    // Across the rim, as the camera sees it.
    var down = unit(cross(v.along, view));
    down *= select(1.0, -1.0, dot(down, up) > 0.0);
    let height = paper.thickness * abs(dot(down, up)) * f32(dot(v.outward, view) > 0.0);
    let pixel = viewer.pixel * dot(v.position - viewer.origin, viewer.z);
    let drawn = select(0.0, max(height, pixel), height > 0.01 * pixel);
    let position = v.position + up * (0.5 * paper.thickness) + down * (drawn * v.lower);

    // A cut edge is bare pulp. It lies between the faces, and takes the light of both.
    let arrival = mapped_arrival(v.at, front);
    let key = rig_incidence(lighting.key, v.position);
    let direct = max(dot(v.outward, key.toward), 0.0) + 0.15 * abs(dot(up, key.toward));
    let light = key.white * (direct * arrival.key) +
                rig_ambient(v.outward) * (0.85 + 0.075 * (arrival.open.x + arrival.open.y));
    let color = paper.color * mix(vec3f(0.95), 0.8 * AGED_TINT, paper.aging) * light;
    return RimFragment(project(position),
                       vec4f(fogged(color, v.position), 1.0) * min(height / pixel, 1.0));
}

@fragment fn rim_color(f: RimFragment) -> @location(0) vec4f {
    return f.color;
}
