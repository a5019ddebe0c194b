// Columns, the figure, and what the banners hang from.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
    @location(3) finish: vec2f,  // sheen, masonry
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(perspective, centroid) position: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(flat) color: vec3f,
    @location(3) @interpolate(flat) finish: vec2f,
}

const COURSE = 0.62;  // m

@vertex fn solid_depth(v: Vertex) -> @builtin(position) vec4f {
    return project(v.position);
}

@vertex fn solid_vertex(v: Vertex) -> Fragment {
    return Fragment(project(v.position), v.position, v.normal, v.color, v.finish);
}

// As a share of a lamp's irradiance. Nap and dust catch a light from behind along an outline.
fn solid_response(albedo: vec3f, sheen: f32, normal: vec3f, view: vec3f, toward: vec3f) -> vec3f {
    let cosine = dot(normal, toward);
    let grazing = 1.0 - saturate(dot(normal, view));
    let rim = grazing * grazing * grazing * saturate(cosine + 0.3) * saturate(0.4 - dot(view, toward));
    return albedo * (saturate(0.9 * cosine + 0.1) / HALL_PI) + 0.12 * sheen * rim;
}

@fragment fn solid_color(f: Fragment, @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
    if quad_is_empty(samples) {
        return vec4f(0.0);
    }
    let normal = unit(f.normal);
    let view = unit(viewer.origin - f.position);
    let course = f.position.y / COURSE;
    let mottle = hall_mottle(vec2f(f.position.x + f.position.z, f.position.y) / 7.0).x;
    let blur = viewer.pixel / (f.pixel.w * COURSE) + 0.02;
    let joint = saturate(1.0 - (0.5 - abs(fract(course) - 0.5)) / blur) * (0.02 / blur);
    let tone = 0.1 * mottle + 0.16 * sin(floor(course) * 12.9) - 0.7 * joint;
    let albedo = f.color * max(1.0 + f.finish.y * tone, 0.0);

    let source = hall_source_at(f.position);
    let radiance =
        hall_key_at(f.position + normal * 0.06, 0.12, 0.16) *
            solid_response(albedo, f.finish.x, normal, view, hall.toward_key) +
        source.irradiance * solid_response(albedo, 4.0 * f.finish.x, normal, view, source.toward) +
        albedo * hall_ambient_at(f.position + normal * 1.5) * (1.0 + 0.4 * dot(normal, hall.source_axis));
    return vec4f(hall_hazed(radiance, f.position), 1.0);
}
