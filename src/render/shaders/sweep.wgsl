// A floor that curves up into a wall. KIND is a SweepKind.

struct Sweep {
    away: vec3f,  // level, from the camera toward the wall
    floor: f32,   // its y
    albedo: vec3f,
    wall: f32,    // its place along `away`
    glow: vec3f,
    cove: f32,    // the radius of the curve
    pool: f32,
    exposure: f32,
}

@group(1) @binding(0) var<uniform> sweep: Sweep;
@group(1) @binding(1) var clamped: sampler;
@group(1) @binding(2) var occlusion_map: texture_2d<f32>;
@group(1) @binding(3) var shadow_map: texture_2d<f32>;

const LIT = 0;
const SHADE = 1;
const SHEEN = 0.03;  // what the neutral film expects any surface to reflect

struct Hit {
    position: vec3f,
    normal: vec3f,
}

fn sweep_hit(uv: vec2f) -> Hit {
    let across = (uv - 0.5) * vec2f(2.0, -2.0);
    let ray = viewer.z + viewer.x * (across.x / dot(viewer.x, viewer.x)) +
              viewer.y * (across.y / dot(viewer.y, viewer.y));
    // In the plane of the sweep's profile, from the centre of the cove: toward the wall, and down.
    let start = vec2f(dot(viewer.origin, sweep.away) - sweep.wall, sweep.floor - viewer.origin.y) +
                sweep.cove;
    let step = vec2f(dot(ray, sweep.away), -ray.y);
    let reaches = (sweep.cove - start) / max(step, vec2f(1e-5));
    var t = min(reaches.x, reaches.y);
    if all(start + step * t > vec2f(0.0)) {
        let nearest = -dot(start, step) / dot(step, step);
        let miss = start + step * nearest;
        t = nearest + sqrt(max(sweep.cove * sweep.cove - dot(miss, miss), 0.0) / dot(step, step));
    }
    let out = max(start + step * t, vec2f(1e-9));
    return Hit(viewer.origin + ray * t, unit(vec3f(0.0, out.y, 0.0) - sweep.away * out.x));
}

@fragment fn sweep_occlusion(screen: Screen) -> @location(0) vec4f {
    let hit = sweep_hit(screen.uv);
    let gathered = rig_gather(hit.position, hit.normal, vec2f(0.0), false);
    return vec4f(gathered.hidden.x, gathered.bounce.x, 0.0, 0.0);
}

// The texels of each 4 x 4 block turn their taps differently, in Bayer's order so that each 2 x 2
// block does too. Green is how wide the penumbra is, in texels.
@fragment fn sweep_shadow(screen: Screen) -> @location(0) vec4f {
    let hit = sweep_hit(screen.uv);
    let low = vec2u(screen.pixel.xy) & vec2u(1u);
    let high = (vec2u(screen.pixel.xy) >> vec2u(1u)) & vec2u(1u);
    let rank = 8u * (low.x ^ low.y) + 4u * low.y + 2u * (high.x ^ high.y) + high.y;
    let texel = abs(dpdy(screen.uv.y)) * 2.0 * dot(hit.position - viewer.origin, viewer.z) /
                length(viewer.y);
    // A shadow sharper than a texel would show steps, and a floor's texels are long.
    let slant = max(dot(hit.normal, unit(viewer.origin - hit.position)), 0.3);
    let shadow = soft_shadow(lighting.key, key_depths, hit.position, hit.normal,
                             1.1 * texel / slant, 0.0,
                             soft_turned_taps(24, f32(rank) / 16.0));
    return vec4f(shadow.seen, min(shadow.penumbra * slant / texel, 8.0), 0.0, 0.0);
}

// The mean of a 2 x 2 block in a sharp shadow, and of a 4 x 4 block in a soft one.
fn shadow_at(uv: vec2f) -> f32 {
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    let corner = uv + 0.5 * texel;
    let near = textureSampleLevel(shadow_map, clamped, corner, 0.0);
    var wide = 0.0;
    for (var i = 0; i < 4; i++) {
        let side = vec2f(vec2i(i & 1, i >> 1u)) * 2.0 - 1.0;
        wide += 0.25 * textureSampleLevel(shadow_map, clamped, corner + side * texel, 0.0).r;
    }
    return mix(near.r, wide, smoothstep(1.0, 3.0, near.g));
}

// Fog is brightest toward the light. A floor mirrors it at a slant, which hides the horizon.
fn hazed(radiance: vec3f, hit: Hit, seen: f32) -> vec3f {
    let ray = unit(hit.position - viewer.origin);
    let lamp = unit(lighting.key.view.origin - lighting.rig.center);
    let toward = max(dot(unit(vec3f(ray.x, 0.6 * abs(ray.y), ray.z)),
                         unit(lamp * vec3f(1.0, 0.3, 1.0))), 0.0);
    let fog = lighting.rig.fog * (0.1 + 0.9 * pow(toward, 9.0));
    let slant = max(-ray.y, 0.0) / max(lighting.rig.haze, 0.7);
    let mirrored = exp(-slant * slant * 30.0) * (0.5 + 0.5 * seen) *
                   f32(any(lighting.rig.fog > vec3f(0.0)));
    return mix(radiance, fog * min(lighting.rig.haze, 1.0), max(mirrored, rig_fog(hit.position)));
}

@fragment fn sweep_color(screen: Screen) -> @location(0) vec4f {
    let hit = sweep_hit(screen.uv);
    let seen = shadow_at(screen.uv);
    let gathered = textureSampleLevel(occlusion_map, clamped, screen.uv, 0.0);
    let open = 1.0 - gathered.r;

    let key = rig_incidence(lighting.key, hit.position);
    // The wall is lit a little as the floor is, so that the cove does not show as a band.
    let normal = unit(hit.normal + 0.6 * (vec3f(0.0, 1.0, 0.0) - sweep.away));
    let lamp = rig_incidence(lighting.key, lighting.rig.center).white;
    let direct = mix(lamp, min(key.white, 2.0 * lamp), 0.5) *
                 max(dot(select(normal, hit.normal, dot(key.toward, sweep.away) > 0.0), key.toward),
                     0.0);
    let ambient = rig_ambient(normal);
    let indirect = ambient * open * open + 0.6 * gathered.g;
    let from_subject = (hit.position - lighting.rig.center) / lighting.rig.radius;

    if KIND == LIT {
        let aside = from_subject - viewer.z * dot(from_subject, viewer.z) * 0.7;
        let pool = 1.0 - sweep.pool * (1.0 - exp(-0.36 * dot(aside, aside)));
        let light = direct * seen * rig_pattern(hit.position) + indirect;
        let radiance = ((sweep.albedo + SHEEN) * light +
                        sweep.glow * (1.0 - 0.8 * gathered.r * hit.normal.y)) * pool;
        return vec4f(developed(hazed(radiance, hit, seen) * sweep.exposure), 1.0);
    }
    // With no light at all, nothing is darkened.
    let whole = rig_luminance(direct + ambient) + 1e-4;
    if KIND == SHADE {
        let share = (rig_luminance(direct * seen * rig_pattern(hit.position) + indirect) + 1e-4) /
                    whole;
        return vec4f(min(share, 1.0));
    }
    // It fades away from the subject, and before the picture's edge would cut it off.
    let border = smoothstep(vec2f(0.0), vec2f(0.06), min(screen.uv, 1.0 - screen.uv));
    let kept = border.x * border.y * (1.0 - smoothstep(0.4, 1.9, length(from_subject.xz)));
    let share = (rig_luminance(direct * seen + indirect) + 1e-4) / whole;
    return vec4f(mix(1.0, min(share, 1.0), kept));
}
