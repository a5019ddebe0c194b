// The key's light in the haze. Each channel is the optical depth that it lights in one stretch of
// a ray, so that a surface at any distance can take its own share.

const SHAFT_STEPS = 7;  // in a stretch

fn lit_haze(position: vec3f) -> f32 {
    let place = hall_key_place(position);
    let inside = all(abs(place.xy - 0.5) < vec2f(0.5));
    let banners = textureSampleCompareLevel(hall_banner_depths, hall_compare, place.xy, place.z);
    let solids = textureSampleCompareLevel(hall_solid_depths, hall_compare, place.xy, place.z);
    let seen = select(1.0, mix(0.25 * hall.sheerness, 1.0, banners) * solids, inside);
    // Dust hangs in slow drifts, and thins toward the roof and the ground.
    let drift = position * 0.45 + hall.time * vec3f(0.09, 0.05, -0.04);
    let dust = 1.0 + 0.45 * sin(drift.x + 1.7 * sin(drift.y)) * sin(drift.z + 1.3 * sin(drift.y * 1.7));
    let beam = hall_windows(position, 0.08);
    let pool = hall_plan(position).r;
    return seen * dust * beam * beam * pool * pool * exp(-0.025 * position.y) *
           smoothstep(0.0, 2.5, position.y);
}

@fragment fn shafts(screen: Screen) -> @location(0) vec4f {
    let ray = hall_ray(screen.uv);
    // Each texel of a 4 x 4 block starts differently, in Bayer's order.
    let low = vec2u(screen.pixel.xy) & vec2u(1u);
    let high = (vec2u(screen.pixel.xy) >> vec2u(1u)) & vec2u(1u);
    let rank = 8u * (low.x ^ low.y) + 4u * low.y + 2u * (high.x ^ high.y) + high.y;
    let stride = (HALL_SHAFT_ENDS - HALL_SHAFT_STARTS) / f32(SHAFT_STEPS);
    var sum = vec4f(0.0);
    for (var i = 0; i < SHAFT_STEPS; i++) {
        let t = HALL_SHAFT_STARTS + stride * (f32(i) + (f32(rank) + 0.5) / 16.0);
        sum += exp(-hall.extinction * t) *
               vec4f(lit_haze(viewer.origin + ray * t.x), lit_haze(viewer.origin + ray * t.y),
                     lit_haze(viewer.origin + ray * t.z), lit_haze(viewer.origin + ray * t.w));
    }
    // Unbroken light would fill the hall with glare.
    return sum * stride * (mix(0.4, 2.2, hall.windows * hall.windows) * hall.extinction * hall.shafts);
}
