// What a ray meets if it misses everything else: the ground, the ceiling, the far light and the sky.

@group(1) @binding(0) var floor_mirror: texture_2d<f32>;  // upside down

const FARTHEST = 400.0;  // m

struct Behind {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex fn shell_vertex(@builtin(vertex_index) corner: u32) -> Behind {
    let at = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Behind(vec4f(at, 1.0, 1.0), at * vec2f(0.5, -0.5) + 0.5);
}

// Three numbers from 0 to 1.
fn slab_dice(cell: vec2f) -> vec3f {
    var bits = vec3u(bitcast<u32>(i32(cell.x)) * 0x9e3779b1u + bitcast<u32>(i32(cell.y)) * 0x85ebca77u) *
               vec3u(0x2c1b3c6du, 0x297a2d39u, 0xc2b2ae3du) + 0x68e31da4u;
    bits = (bits ^ (bits >> vec3u(15u))) * 0x2c1b3c6du;
    return vec3f(bits >> vec3u(16u)) / 65535.0;
}

// A broad highlight, as a share of a lamp's irradiance.
fn stone_sheen(ray: vec3f, normal: vec3f, toward: vec3f, roughness: f32) -> f32 {
    let half = unit(toward - ray);
    let n_h = max(dot(normal, half), 0.0);
    let a2 = roughness * roughness;
    let spread = n_h * n_h * (a2 - 1.0) + 1.0;
    let fresnel = 0.04 + 0.96 * pow(1.0 - saturate(dot(half, toward)), 5.0);
    return a2 / (HALL_PI * spread * spread) * fresnel * max(toward.y, 0.0) /
           (2.0 * (max(toward.y, 0.0) - ray.y) + 0.3);
}

// `steps` are how far `position` moves from pixel to pixel, along x and z.
fn ground_radiance(position: vec3f, ray: vec3f, uv: vec2f, steps: vec2f, mottle: vec3f) -> vec3f {
    var dice = vec3f(0.5);
    var joint = 0.0;
    if hall.slab > 0.0 {
        // Each course is set half a slab along from the last.
        var at = position.xz / hall.slab + 0.5;
        at.x += 0.5 * floor(at.y);
        dice = slab_dice(floor(at));
        const HALF_JOINT = 0.011;
        let to_joint = (0.5 - abs(fract(at) - 0.5)) * hall.slab;
        let width = max(steps, vec2f(HALF_JOINT));
        let lines = saturate(1.5 - to_joint / width) * (HALF_JOINT / width);
        joint = max(lines.x, lines.y);
    }
    var open = 1.0 - 0.85 * joint;
    for (var i = 0; i < 2; i++) {
        let offset = (position - hall.feet[i].xyz) / max(hall.feet[i].w, 1e-6);
        open *= 1.0 - 0.85 / (1.0 + dot(offset, offset) * dot(offset, offset));
    }

    let tilt = 0.012 * (dice.yz - 0.5) + 0.003 * mottle.yz;
    let normal = unit(vec3f(tilt.x, 1.0, tilt.y) + vec3f(mottle.y, 0.0, mottle.z) * 0.012);
    let wear = saturate(0.5 + 0.1 * mottle.x + 0.5 * (dice.y - 0.5));
    let albedo = hall.ground * (0.75 + 0.5 * dice.x + 0.09 * mottle.x);
    let key = hall_key_at(position, 0.04, 0.04);
    let source = hall_source_at(position);
    let diffuse = albedo * ((key * max(hall.toward_key.y, 0.0) +
                             source.irradiance * max(source.toward.y, 0.0)) / HALL_PI +
                            hall_ambient_at(position));
    let sheen = key * stone_sheen(ray, normal, hall.toward_key, 0.42 + 0.2 * wear) * 0.6;
    let mirrored = textureSampleLevel(floor_mirror, hall_clamped,
                                      vec2f(uv.x, 1.0 - uv.y) + tilt * vec2f(0.25, 1.0), 0.0).rgb;
    let fresnel = 0.06 + 0.94 * pow(1.0 + ray.y, 5.0);
    return open * (diffuse + sheen + mirrored * (fresnel * hall.polish * (1.2 - 0.5 * wear)));
}

// `at` is from the foot of the source, across and up. `pixel` is a pixel's size there.
fn source_radiance(at: vec2f, pixel: f32) -> vec3f {
    let size = vec2f(hall.source_size, hall.source_height);
    let scaled = (at - vec2f(0.0, 0.25 * size.y)) / (size * vec2f(0.8, 0.6));
    let squared = dot(scaled, scaled);
    if hall.doorway == 0.0 {
        // Its skirts have come through more haze, and are warmer.
        return hall.source_color * (exp(-squared * vec3f(1.3, 1.45, 1.7)) +
                                    0.03 * vec3f(1.0, 0.8, 0.55) / (1.0 + squared * squared));
    }
    // An equilateral arch, on two jambs.
    let spring = max(size.y - 1.732 * size.x, 0.0);
    let outside = length(vec2f(abs(at.x) + size.x, max(at.y - spring, 0.0))) - 2.0 * size.x;
    let opening = saturate(0.5 - outside / pixel);
    // Three orders of moulding step back from it, and catch its light.
    let order = outside / (0.2 * size.x);
    let moulding = (1.0 - 0.8 * fract(order)) * exp(-0.9 * floor(order)) * saturate(3.0 - floor(order));
    return hall.source_color * mix(0.035 * moulding * vec3f(1.0, 0.76, 0.5),
                                   0.2 * vec3f(1.0, 0.85, 0.62) + 0.8 * exp(-0.6 * squared), opening);
}

@fragment fn shell_color(screen: Behind) -> @location(0) vec4f {
    let ray = hall_ray(screen.uv);
    let eye = viewer.origin;
    let to_ground = min(abs(eye.y) / max(-ray.y, 1e-5), FARTHEST);
    let on_ground = eye + ray * to_ground;
    let steps = fwidth(on_ground.xz);
    let mottle = hall_mottle(on_ground.xz / 5.3) + 0.8 * hall_mottle(on_ground.zx / 31.0);

    let facing = dot(ray, hall.source_axis);
    let gap = dot(hall.source - eye, hall.source_axis);
    let to_source = select(FARTHEST, gap / facing, facing > 1e-3 && gap > 0.0);
    var distance = select(FARTHEST, min(to_source, FARTHEST), hall.doorway > 0.0);
    var radiance = hall.zenith * (0.35 + 0.65 * (1.0 - abs(ray.y)));
    if hall.ceiling > eye.y {
        distance = min(distance, (hall.ceiling - eye.y) / max(ray.y, 1e-5));
        radiance = hall.room * hall_ambient_at(eye + ray * distance) * 6.0 + 0.3 * radiance;
    }
    if hall.grounded > 0.0 && !hall_is_mirrored() && to_ground < distance {
        distance = to_ground;
        radiance = ground_radiance(on_ground, ray, screen.uv, steps, mottle);
    }
    var color = radiance * exp(-hall.extinction * distance) + hall_haze(ray, distance);
    if to_source <= distance && to_source < FARTHEST {
        let offset = eye + ray * to_source - hall.source;
        let across = dot(offset, vec3f(-hall.source_axis.z, 0.0, hall.source_axis.x));
        color += source_radiance(vec2f(across, offset.y), viewer.pixel * to_source) *
                 exp(-hall.extinction * to_source);
    }
    return vec4f(color, 1.0);
}
