// Occlusion and bounce light, gathered from the sheets as discs (after Bunnell 2005). No ray is
// cast and nothing is sampled at random, so the result is smooth in space and in time.

struct RigSurfel {
    position: vec3f,
    across: f32,
    area: vec3f,
    up: f32,
    albedo: vec2f,
    translucency: f32,
    spacing: f32,
}

@group(2) @binding(6) var<storage> rig_surfels: array<RigSurfel>;
// Two halves each, for the front and the back: the share of the sky that is hidden, then radiance.
@group(2) @binding(7) var<storage> rig_surfel_light: array<vec2u>;

// Each for the front and the back of a point.
struct RigGathered {
    hidden: vec2f,  // the share of the surroundings
    bounce: vec2f,  // the radiance that the light from what hides them gives a white face
}

// A ray that crosses several layers is hidden only once. It leaves the last of them by a face that
// sees the sky, so a disc counts by how open its far face is.
fn rig_gather(position: vec3f, normal: vec3f, at: vec2f, on_sheet: bool) -> RigGathered {
    var hidden = vec2f(0.0);
    var weights = vec2f(1e-6);
    var radiance = vec2f(0.0);
    for (var i = 0u; i < lighting.rig.surfel_count; i++) {
        let surfel = rig_surfels[i];
        let light = rig_surfel_light[i];
        let spacing = surfel.spacing + 1e-6;
        let cell = spacing * spacing;
        var offset = surfel.position - position;
        var height = dot(offset, normal);
        // A layer closer than its discs are to each other would show them as spots. Unless it is
        // the sheet round the point itself, it is taken to be that far off.
        var apart = 1.0;
        if on_sheet {
            let in_sheet = vec2f(surfel.across, surfel.up) - at;
            apart = saturate((dot(in_sheet, in_sheet) - 2.0 * dot(offset, offset)) / cell);
        }
        let push = apart * max(0.7 * spacing - abs(height), 0.0) *
                   clamp(height * 20.0 / spacing, -1.0, 1.0);
        offset += normal * push;
        height += push;
        let squared = dot(offset, offset);
        let facing = dot(offset, surfel.area);
        let form = abs(height * facing) /
                   (squared * (RIG_PI * squared + 0.5 * cell) + 1e-3 * cell * cell);
        let open = 1.0 - unpack2x16float(light.x);
        let glow = unpack2x16float(light.y);
        let sees_front = facing < 0.0;
        let share = select(vec2f(0.0, form), vec2f(form, 0.0), height > 0.0);
        hidden += share * select(open.x, open.y, sees_front);
        let weight = share * (select(open.y, open.x, sees_front) + 0.05);
        weights += weight;
        radiance += weight * select(glow.y, glow.x, sees_front);
    }
    // This is close to the sum while that is small, and approaches 1 without a kink.
    let squares = hidden * hidden;
    hidden *= inverseSqrt(sqrt(1.0 + squares * squares));
    // The weights favour discs that see the sky, which flatters a point that is all but shut in.
    return RigGathered(hidden, hidden * radiance / weights * (1.0 - 0.5 * hidden * hidden));
}
