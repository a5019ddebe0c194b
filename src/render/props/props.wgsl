// Matte solids and planes. Occlusion is found at their vertices, and shadows at every pixel.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
    @location(3) from_middle: vec3f,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
    @location(3) from_middle: vec3f,
    @location(4) around: vec2f,  // the share of the surroundings that is hidden, and the bounce
}

const SHEEN = 0.025;

@vertex fn shadow_vertex(v: Vertex) -> @builtin(position) vec4f {
    return project(v.position);
}

@vertex fn prop_vertex(v: Vertex) -> Fragment {
    let gathered = rig_gather(v.position, v.normal, vec2f(0.0), false);
    return Fragment(project(v.position), v.position, v.normal, v.color, v.from_middle,
                    vec2f(gathered.hidden.x, gathered.bounce.x));
}

fn lamp_light(light: Light, depths: texture_depth_2d, f: Fragment, taps: i32) -> vec3f {
    let lamp = rig_incidence(light, f.position);
    let normal = unit(f.normal);
    let cosine = dot(normal, lamp.toward);
    if cosine <= 0.0 {
        return vec3f(0.0);
    }
    let turned = soft_turned_taps(taps, dither(vec4f(f.pixel.xy, 0.0, 1.0)));
    let shadow = soft_shadow(light, depths, f.position, normal, 0.0, 0.0, turned);
    return lamp.white * (cosine * smoothstep(0.0, 0.05 + lamp.spread, cosine) * shadow.seen);
}

@fragment fn prop_color(f: Fragment, @builtin(front_facing) outside: bool,
                        @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
    let opacity = 1.0 - smoothstep(0.35, 1.0, length(f.from_middle));
    if quad_is_empty(samples) || !outside || opacity == 0.0 {
        return vec4f(0.0, 0.0, 0.0, opacity);
    }
    var light = lamp_light(lighting.key, key_depths, f, 32) * rig_pattern(f.position) +
                rig_ambient(unit(f.normal)) * (1.0 - f.around.x) + f.around.y;
    if !STAGED {
        light += lamp_light(lighting.overhead, overhead_depths, f, 12);
    }
    return vec4f(mix((f.color + SHEEN) * light, lighting.rig.fog, rig_fog(f.position)), 1.0) *
           opacity;
}
