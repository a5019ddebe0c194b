// One bounce of light between the surfels, each of which is a texel.

@fragment fn light_surfel(screen: Screen) -> @location(0) vec4f {
    let index = u32(screen.pixel.y) * 32u + u32(screen.pixel.x);
    if index >= lighting.rig.surfel_count {
        return vec4f(0.0);
    }
    let surfel = rig_surfels[index];
    let n = unit(surfel.area);
    let gathered = rig_gather(surfel.position, n, vec2f(surfel.across, surfel.up), true);

    let key = rig_incidence(lighting.key, surfel.position);
    let cone = cone_at(lighting.key, surfel.position, n, 0.0);
    let seen = soft_filter(lighting.key, key_depths, cone, 0.6 * surfel.spacing, 1.0,
                           soft_taps(16)) * rig_pattern(surfel.position);
    let cosine = dot(n, key.toward);
    let ambient = vec2f(rig_luminance(rig_ambient(n)), rig_luminance(rig_ambient(-n)));
    let arriving = max(vec2f(cosine, -cosine), vec2f(0.0)) * seen * rig_luminance(key.white) +
                   ambient * (1.0 - gathered.hidden) + gathered.bounce;
    let passing = 0.5 * surfel.translucency * surfel.albedo.x;
    return vec4f(gathered.hidden, surfel.albedo * arriving + passing * arriving.yx);
}
