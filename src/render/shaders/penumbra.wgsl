// Shadows as wide as the light makes them, however far their blockers are. They take many taps, so
// they are for small maps rather than for every pixel.

struct SoftShadow {
    seen: f32,      // the share of the light
    penumbra: f32,  // m: its radius
    blocked: bool,  // the search found a blocker
}

// Neighbours that lay their taps differently can be averaged.
struct SoftTaps {
    count: i32,
    start: vec2f,  // the direction of the first
    shift: f32,    // from 0 to 1, outward
}

fn soft_taps(count: i32) -> SoftTaps {
    return SoftTaps(count, vec2f(1.0, 0.0), 0.5);
}

// `turn` is from 0 to 1.
fn soft_turned_taps(count: i32, turn: f32) -> SoftTaps {
    let angle = 2.0 * RIG_PI * turn;
    return SoftTaps(count, vec2f(cos(angle), sin(angle)), fract(7.0 * turn + 0.03));
}

// As cone_tap, but `rise` (m) toward the light.
fn soft_tap(cone: Cone, offset: vec2f, rise: f32) -> vec3f {
    let seen = cone.tip + cone.x * offset.x + cone.y * offset.y + cone.rise * rise;
    return vec3f(seen.xy / seen.z * vec2f(0.5, -0.5) + 0.5, seen.z);
}

// The share of the light that is seen through a penumbra of this radius. What lies to the side by r
// can hide the light only from r / spread away, so taps rise as they go out, and a hollow does not
// shadow itself.
fn soft_filter(light: Light, depths: texture_depth_2d, cone: Cone, penumbra: f32, rise: f32,
               taps: SoftTaps) -> f32 {
    var direction = taps.start;
    var seen = 0.0;
    for (var i = 0; i < taps.count; i++) {
        let radius = penumbra * sqrt((f32(i) + taps.shift) / f32(taps.count));
        let tap = soft_tap(cone, direction * radius, radius * rise);
        seen += textureSampleCompareLevel(depths, at_or_beyond, tap.xy,
                                          1.0 - light.view.near / tap.z);
        direction = GOLDEN_TURN * direction;
    }
    return 1.0 - lighting.rig.shadow_density * (1.0 - seen / f32(taps.count));
}

// `blur` (m) is the least radius of the penumbra. The search reaches `margin` (m) farther than the
// light does, so that a map's texels beside a sharp shadow know of it.
fn soft_shadow(light: Light, depths: texture_depth_2d, position: vec3f, normal: vec3f, blur: f32,
               margin: f32, taps: SoftTaps) -> SoftShadow {
    let cone = cone_at(light, position, normal, 0.0);
    let spread = clamp(light.radius / light.view.distance, 0.005, 0.6);
    let least = max(1.5 * light.view.pixel * light.view.distance, blur);
    let beyond = cone.tip.z - light.view.distance;
    let slack = max(margin, blur);
    let widest = spread * max(beyond + lighting.rig.reach, 0.0) + slack;
    let reach = widest * vec2f(length(light.view.x), length(light.view.y));
    if cone.tip.z < 2.0 * light.view.near || any(abs(cone.tip.xy) > cone.tip.z + 1.5 * reach) {
        return SoftShadow(1.0, widest, false);
    }

    let size = vec2f(textureDimensions(depths));
    let searches = taps.count * 2 / 3;
    var direction = taps.start;
    var blockers = 0.0;
    var gaps = 0.0;
    for (var i = 0; i < searches; i++) {
        // Most taps are near the middle, where the close blockers are.
        let share = (f32(i) + taps.shift) / f32(searches);
        let radius = widest * share * (0.15 + 0.85 * share);
        let rise = 0.6 * radius + 0.6 * max(radius - slack, 0.0) / spread;
        let tap = soft_tap(cone, direction * radius, rise);
        let depth = textureLoad(depths, vec2i(clamp(tap.xy * size, vec2f(0.0), size - 1.0)), 0);
        let nearest = light.view.near / max(1.0 - depth, 1e-9);
        let blocks = f32(nearest < tap.z);
        blockers += blocks;
        gaps += blocks * max(cone.tip.z - nearest, 0.0);
        direction = GOLDEN_TURN * direction;
    }
    // A search can miss a sheet that is edge on. A point that is softened anyway then looks for a
    // shadow from the subject's middle.
    if blockers == 0.0 && (blur == 0.0 || beyond < 0.0) {
        return SoftShadow(1.0, widest, false);
    }
    let cast_radius = spread * select(beyond, gaps / blockers, blockers > 0.0);
    let penumbra = max(cast_radius, least);
    let rise = max(select(0.8, 0.3, blockers > 0.0) / spread * cast_radius / penumbra, 0.5);
    return SoftShadow(soft_filter(light, depths, cone, penumbra, rise, taps), penumbra,
                      blockers > 0.0);
}
