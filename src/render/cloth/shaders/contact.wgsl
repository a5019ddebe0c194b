// Shadows with a narrow penumbra, such as threads cast on what lies just behind them. They need no
// search for the blocker, and so are cheap enough for every pixel and every fibre.

const CONTACT_GAP = 2e-3;  // m from a blocker, at which its penumbra is drawn

// The radius of a penumbra for each metre behind the blocker.
fn softness(light: Light, position: vec3f) -> f32 {
    return light.radius / max(length(light.view.origin - position), 1e-3);
}

// How far off a blocker can be before shadows found at the nodes are sharp enough for it.
fn contact_reach(light: Light, position: vec3f) -> f32 {
    return 0.5 * sheet.span / max(softness(light, position), 1e-3);
}

struct Receiver {
    position: vec3f,
    normal: vec3f,  // of the plane that the taps lie in
    clearance: f32,  // m
    turn: vec2f,  // the direction of the first tap
}

// The share of a light that no blocker hides. Those beyond `reach` (m) do not count, unless it is
// 0.
fn contact_visibility(light: Light, depths: texture_depth_2d, receiver: Receiver, reach: f32,
                      taps: i32) -> f32 {
    let to_light = light.view.origin - receiver.position;
    let l = unit(to_light);
    let n = select(-receiver.normal, receiver.normal, dot(receiver.normal, l) > 0.0);
    let texel = light.view.pixel * length(to_light);
    let radius = max(softness(light, receiver.position) * CONTACT_GAP, texel);
    // Depths are floats just under 1, and so are coarse for a distant light.
    let rounding = 3e-7 * dot(to_light, to_light) / light.view.near;
    let center = to_view(light.view, (n + l) * (texel + receiver.clearance) + l * rounding -
                         to_light);
    if center.z < 2.0 * light.view.near || off_the_map(center) {
        return 1.0;
    }
    let side = unit(cross(n, l + vec3f(1e-3, 2e-3, 0.0)));
    let x = to_view(light.view, side) * radius;
    let y = to_view(light.view, cross(n, side)) * radius;
    let beyond = 1.0 - light.view.near / max(center.z - reach, light.view.near);
    var direction = receiver.turn;
    var seen = 0.0;
    for (var i = 0; i < taps; i++) {
        let tap = center + (x * direction.x + y * direction.y) * sqrt((f32(i) + 0.5) / f32(taps));
        let at = tap.xy / tap.z * vec2f(0.5, -0.5) + 0.5;
        seen += textureSampleCompareLevel(depths, at_or_beyond, at, 1.0 - light.view.near / tap.z);
        if reach > 0.0 {
            seen += 1.0 - textureSampleCompareLevel(depths, at_or_beyond, at, beyond);
        }
        direction = GOLDEN_TURN * direction;
    }
    return min(seen / f32(taps), 1.0);
}

// Of both lights, for a thread or a fibre, which has no plane of its own.
fn strand_visibilities(position: vec3f, clearance: f32, turn: vec2f, taps: i32) -> vec2f {
    return vec2f(
        contact_visibility(lighting.key, key_depths,
                           Receiver(position, unit(lighting.key.view.origin - position), clearance,
                                    turn), 0.0, taps) *
            rig_pattern(position),
        contact_visibility(lighting.overhead, overhead_depths,
                           Receiver(position, unit(lighting.overhead.view.origin - position),
                                    clearance, turn), 0.0,
                           (taps + 2) / 3));
}
