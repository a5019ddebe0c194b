// Shadows as wide as the light makes them, however far their blockers are. They take many taps, so
// they are for small maps rather than for every pixel.

struct SoftShadow {
    seen: f32,      // the share of the light
    penumbra: f32,  // m: its radius
    blocked: f32,   // the share of the search that found a blocker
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
               start: vec2f, taps: i32) -> f32 {
    var direction = start;
    var seen = 0.0;
    for (var i = 0; i < taps; i++) {
        let radius = penumbra * sqrt((f32(i) + 0.5) / f32(taps));
        let tap = soft_tap(cone, direction * radius, radius * rise);
        seen += textureSampleCompareLevel(depths, at_or_beyond, tap.xy, 1.0 - light.view.near / tap.z);
        direction = GOLDEN_TURN * direction;
    }
    return 1.0 - lighting.rig.shadow_density * (1.0 - seen / f32(taps));
}

// `margin` (m) widens the search, so that a map's texels beside a sharp shadow know of it. `start`
// is the direction of the first tap.
fn soft_shadow(light: Light, depths: texture_depth_2d, position: vec3f, normal: vec3f, margin: f32,
               start: vec2f, searches: i32, taps: i32) -> SoftShadow {
    let cone = cone_at(light, position, normal, 0.0);
    let spread = clamp(light.radius / light.view.distance, 0.005, 0.6);
    let least = 1.5 * light.view.pixel * light.view.distance;
    let widest = spread * max(cone.tip.z - light.view.distance + lighting.rig.reach, 0.0) + margin;
    let reach = widest * vec2f(length(light.view.x), length(light.view.y));
    if cone.tip.z < 2.0 * light.view.near || any(abs(cone.tip.xy) > cone.tip.z + 1.5 * reach) {
        return SoftShadow(1.0, widest, 0.0);
    }

    let size = vec2f(textureDimensions(depths));
    var direction = start;
    var blockers = 0.0;
    var gaps = 0.0;
    for (var i = 0; i < searches; i++) {
        // Most taps are near the middle, where the close blockers are.
        let share = f32(i) / f32(searches);
        let radius = widest * share * (0.15 + 0.85 * share);
        let rise = 0.6 * radius + 0.6 * max(radius - margin, 0.0) / spread;
        let tap = soft_tap(cone, direction * radius, rise);
        let depth = textureLoad(depths, vec2i(clamp(tap.xy * size, vec2f(0.0), size - 1.0)), 0);
        let nearest = light.view.near / max(1.0 - depth, 1e-9);
        let blocks = f32(nearest < tap.z);
        blockers += blocks;
        gaps += blocks * max(cone.tip.z - nearest, 0.0);
        direction = GOLDEN_TURN * direction;
    }
    // A search can miss a thin sheet far off, so one that finds nothing takes the subject's middle.
    let beyond = cone.tip.z - light.view.distance;
    if blockers == 0.0 && beyond < lighting.rig.reach {
        return SoftShadow(1.0, widest, 0.0);
    }
    let gap = select(beyond, gaps / blockers, blockers > 0.0);
    let penumbra = max(spread * gap, least);
    let seen = soft_filter(light, depths, cone, penumbra, max(0.3 / spread, 1.0) * min(spread * gap / penumbra + 0.2, 1.0), start, taps);
    return SoftShadow(seen, penumbra, blockers / f32(searches));
}
