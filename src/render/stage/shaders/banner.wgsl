// A field's sheets as banners: moved by the solver, and lit by the hall. See FieldDress.

// `hall_stirs` starts with where each banner's offsets are in it, or 0 if it has none.
fn stir_node(first: u32, node: vec2i) -> vec3f {
    let at = first + 3u * u32(node.y * STIR_COLUMNS + node.x);
    return vec3f(hall_stirs[at], hall_stirs[at + 1u], hall_stirs[at + 2u]);
}

// Adds a quadratic B-spline of the offsets. Its last half cells are straight, and so end on the
// outer nodes.
fn stirred_vertex(instance: u32, uv: vec2f) -> Vertex {
    var v = vertex_of(instance, uv);
    let first = u32(hall_stirs[sheet.index]);
    if first == 0u {
        return v;
    }
    let cells = vec2f(f32(STIR_COLUMNS - 1), f32(STIR_ROWS - 1));
    let middle = clamp(round(uv * cells), vec2f(1.0), cells - 1.0);
    let t = clamp(uv * cells - middle, vec2f(-0.5), vec2f(0.5));
    let beyond = uv * cells - middle - t;
    let slopes = mat3x2f(t - 0.5, -2.0 * t, t + 0.5);
    let weights = mat3x2f(0.5 * (0.5 - t) * (0.5 - t) + slopes[0] * beyond,
                          0.75 - t * t + slopes[1] * beyond,
                          0.5 * (0.5 + t) * (0.5 + t) + slopes[2] * beyond);
    var moved = mat3x3f();  // the offset, and its slopes along x and y
    for (var j = 0; j < 3; j++) {
        for (var i = 0; i < 3; i++) {
            let offset = stir_node(first, vec2i(middle) + vec2i(i - 1, j - 1));
            moved += mat3x3f(offset * (weights[i].x * weights[j].y),
                             offset * (slopes[i].x * weights[j].y),
                             offset * (weights[i].x * slopes[j].y));
        }
    }
    // What lies on the ground stays there.
    let free = mix(1.0, smoothstep(0.15, 2.5, v.position.y), hall.pooled);
    let per_metre = free * cells / (sheet.size * sheet.scale);
    let along_y = cross(v.normal, v.tangent) + moved[2] * per_metre.y;
    v.position += moved[0] * free;
    v.tangent = unit(v.tangent + moved[1] * per_metre.x);
    v.normal = unit(cross(v.tangent, along_y));
    return v;
}

@vertex fn dressed_face_vertex(@location(0) uv: vec2f,
                               @builtin(instance_index) instance: u32) -> SheetFragment {
    let v = stirred_vertex(instance, uv);
    return SheetFragment(project(v.position), v.position, v.normal, v.tangent, v.at, instance);
}

// How much of a lamp's irradiance leaves toward the eye, for each steradian.
struct Answer {
    reflected: f32,
    passed: f32,
    mirrored: f32,
}

fn banner_answer(facing: Facing, toward: vec3f, spread: f32, roughness: f32) -> Answer {
    let cosine = dot(facing.normal, toward);
    let lit = 0.5 * (sqrt(cosine * cosine + spread * spread) + vec2f(cosine, -cosine));
    // A thin sheet scatters mostly onward, so it glows where the lamp is behind it.
    let onward = saturate(-dot(facing.view, toward));
    let half = unit(toward + facing.view);
    let gloss = 2.0 / (roughness * roughness * roughness * roughness + 0.02);
    let fresnel = 0.04 + 0.96 * pow(1.0 - saturate(dot(half, toward)), 5.0);
    return Answer(lit.x / HALL_PI,
                  lit.y * (0.3 + 0.26 * pow(onward, 6.0)) / HALL_PI,
                  max(cosine, 0.0) * fresnel * (gloss + 8.0) / (8.0 * HALL_PI) *
                      pow(saturate(dot(facing.normal, half)), gloss));
}

// Vellum is seen through only where it lies on something: from afar it is a diffuser.
fn banner_color(f: Fragment, point: Point, front: bool) -> vec4f {
    let stuff = stuff_at(f.at, front, point.fibres, point.clouds, point.inside, point.bare);
    // A sheet this large has cockles and clouds of its own, a hem at each end, and is seen from too
    // far for its fibres to show.
    let clouds = hall_mottle(f.at * vec2f(0.3, 0.22) + paper.tile_shift);
    let cockles = hall_mottle(f.at * vec2f(0.045, 0.03) + paper.tile_shift.yx);
    let slope = (0.012 * clouds.yz + 0.03 * cockles.yz) * select(-1.0, 1.0, front);
    var facing = point.facing;
    facing.normal = unit(facing.normal + f.tangent * slope.x + cross(f.normal, f.tangent) * slope.y);
    let hem = saturate(0.5 + (abs(f.at.y) - 0.5 * paper.size.y + 0.06 * paper.size.x) /
                                 (fwidth(f.at.y) + 1e-6));
    // More pulp, or a longer way through it, passes less light and a warmer one. Dark ink passes
    // less than it reflects.
    let square_on = abs(dot(facing.smooth_normal, facing.view));
    let pulp = 0.3 + 0.06 * clouds.x + 0.05 * cockles.x + hem + 2.4 * (1.0 - square_on) * (1.0 - square_on);
    let passes = stuff.passes * saturate(0.25 + 2.0 * stuff.passes / max(paper.translucency, 1e-3)) *
                 exp(-pulp * vec3f(0.3, 0.5, 0.8));
    let albedo = stuff.albedo * (1.0 - 0.6 * paper.translucency);

    let key = banner_answer(facing, hall.toward_key, 0.12, stuff.roughness);
    // Out of the beams it still has the glow of the windows and the haze round them, which comes
    // partly from the aisle, and most of all near its top.
    let across = vec3f(sheet.turn_x.x, 0.0, sheet.turn_z.x);
    let open = unit(hall.toward_key + across * select(0.5, -0.5, sheet.index % 2u == 1u));
    let glow = banner_answer(facing, open, 0.15, 1.0);
    let glowing = hall.key * vec3f(1.0, 0.9, 0.76) * hall_plan(f.position).r *
                  mix(0.16, 0.85, smoothstep(-0.6, 0.4, f.at.y / paper.size.y));
    let lamp = hall_source_at(f.position);
    let source = banner_answer(facing, lamp.toward, 0.3, max(stuff.roughness, 0.5));
    let radiance =
        hall_key_at(f.position, 0.1, 0.0) * (albedo * key.reflected + passes * key.passed + key.mirrored) +
        glowing * (albedo * glow.reflected + passes * glow.passed) +
        lamp.irradiance * (albedo * source.reflected + passes * source.passed + source.mirrored) +
        hall_ambient_at(f.position) * (0.5 * albedo + 0.3 * passes);
    return vec4f(hall_hazed(radiance, f.position), 1.0);
}

@fragment fn dressed_face_whole(given: SheetFragment, @builtin(front_facing) front: bool,
                                @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
    if quad_is_empty(samples) {
        return vec4f(0.0);
    }
    let f = fragment_of(given);
    return banner_color(f, point_at(f, front), front);
}

@fragment fn dressed_face_cut(given: SheetFragment, @builtin(front_facing) front: bool) -> Covered {
    let f = fragment_of(given);
    let point = point_at(f, front);
    return Covered(banner_color(f, point, front), covered_samples(point.inside));
}
