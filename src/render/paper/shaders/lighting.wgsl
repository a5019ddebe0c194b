// How paper answers light: a matte body that some of it passes through, under a surface that
// reflects 4%.

const REFLECTANCE = 0.04;
const SLANT_LOSS = 0.34;
const TUBE_LIGHT_REACH = 0.025;  // m

// Each pair is for the side in view, then the other.
struct Arrival {
    key: f32,
    overhead: f32,
    open: vec2f,
    bounce: vec2f,
}

fn mapped_arrival(at: vec2f, front: bool) -> Arrival {
    let shade = shade_at(sheet_uv(at));
    let around = ambient_at(sheet_uv(at));
    let sided = select(around.yxwz, around, front);
    return Arrival(shade.r, shade.b, 1.0 - sided.xy, sided.zw);
}

// A shadow too sharp for the map is found again at the pixel.
fn arrival_at(at: vec2f, position: vec3f, normal: vec3f, front: bool, off_sheet: bool) -> Arrival {
    var arrival = mapped_arrival(at, front);
    var penumbra = shade_at(sheet_uv(at)).g;
    if off_sheet {
        // The ends of a roll are in the open, and its tube darkens inward.
        let inward = 0.5 * paper.size.x - abs(at.x);
        arrival = Arrival(1.0, 1.0, vec2f(0.1 + exp(-inward / TUBE_LIGHT_REACH), 0.0), vec2f(0.0));
        penumbra = 1.0;
    }
    let sharp = 1.0 - smoothstep(1.3, 2.6, penumbra);
    if sharp > 0.0 {
        let cone = cone_at(lighting.key, position, normal, 0.0);
        let radius = max(penumbra * paper.shade_texel, 1.5 * lighting.key.view.pixel * cone.tip.z);
        let seen = soft_filter(lighting.key, key_depths, cone, radius, 1.2, soft_taps(12));
        arrival.key = mix(arrival.key, seen * rig_pattern(position), sharp);
    }
    return arrival;
}

// Bounced light has the colour of the lamp and of the paper that it came from.
fn bounce_tint() -> vec3f {
    let lamp = rig_incidence(lighting.key, lighting.rig.center).white * 0.6 + lighting.rig.sky +
               1e-6;
    let tint = lamp * paper.color * vec3f(1.0, 0.98, 0.94);
    return tint / rig_luminance(tint);
}

struct Facing {
    smooth_normal: vec3f,  // both on the viewer's side
    normal: vec3f,         // with the relief
    view: vec3f,
}

struct Lit {
    near: vec3f,  // the radiance of a white face on the side in view
    far: vec3f,   // on the other
    mirrored: vec3f,
}

fn lamp_light(light: Light, seen: f32, position: vec3f, facing: Facing, ray: vec3f,
              blur: f32) -> Lit {
    let lamp = rig_incidence(light, position);
    let white = lamp.white * seen;
    let elevation = dot(facing.smooth_normal, lamp.toward);
    // A wide lamp sets gradually, and relief cannot catch one that has set.
    let risen = smoothstep(0.0, 0.05 + 0.8 * lamp.spread, elevation);
    let cosine = dot(facing.normal, lamp.toward);
    let half = 0.886 * lamp.spread;  // of the square with the disc's area
    let box = rig_box(ray, lamp.toward, light.view.y, vec2f(half), blur) * RIG_PI /
              (4.0 * half * half);
    return Lit(white * (max(cosine, 0.0) * risen),
               white * (max(-mix(elevation, cosine, 0.4), 0.0) * smoothstep(0.0, 0.2, -elevation)),
               white * (box * risen));
}

// White paper is near the top of the film's curve, where a face turned to the key would lose its
// texture and its ink would pale. So light beyond white is held back, as a printer dodges a
// highlight, and relief keeps a little modelling from the key's side even where the key gives none.
fn dodged(light: f32, facing: Facing) -> f32 {
    let over = light * light * light / 1.25;
    let side = unit(lighting.key.view.z * vec3f(-1.0, -1.0, 0.0) + vec3f(0.0, 0.1, 0.0));
    let modelling = 0.7 * dot(facing.normal - facing.smooth_normal, side);
    return pow(1.0 + over * over, -0.075) *
           max(1.0 + modelling * mix(0.45, 1.1, saturate(over)), 0.3);
}

fn radiance_of(stuff: Stuff, arrival: Arrival, position: vec3f, facing: Facing) -> vec3f {
    let n_v = saturate(dot(facing.normal, facing.view));
    let ray = reflect(-facing.view, facing.normal);
    let blur = stuff.roughness * stuff.roughness * (0.6 + 1.3 * stuff.roughness) + 0.005;
    var lit = lamp_light(lighting.key, arrival.key, position, facing, ray, blur);
    if !STAGED {
        let more = lamp_light(lighting.overhead, arrival.overhead, position, facing, ray, blur);
        lit = Lit(lit.near + more.near, lit.far + more.far, lit.mirrored + more.mirrored);
    }
    let tint = bounce_tint();
    var near = lit.near + rig_ambient(facing.normal) * arrival.open.x + tint * arrival.bounce.x;
    var far = lit.far + rig_ambient(-facing.smooth_normal) * arrival.open.y +
              tint * arrival.bounce.y;
    if STAGED {
        let kept = dodged(rig_luminance(near + far * (0.5 * paper.translucency)), facing);
        near *= kept;
        far *= kept;
    }

    // A rough surface scatters its reflection as evenly as the body does.
    let gloss = 1.0 - smoothstep(0.3, 0.9, stuff.roughness);
    var mirrored = near;
    if COATED || STOCK == 4 {
        let surroundings = rig_reflection(ray, blur) * arrival.open.x + tint * arrival.bounce.x;
        mirrored = mix(near, surroundings, gloss);
    }
    mirrored = mirrored * mix(0.85, 1.0, gloss) + lit.mirrored * mix(0.35, 1.0, gloss);
    // Schlick's Fresnel term, held down by roughness.
    let grazing = 1.0 - n_v;
    let fifth = grazing * grazing * grazing * grazing * grazing;
    let fresnel = REFLECTANCE + max(0.96 - stuff.roughness, 0.0) * fifth;

    // What passes through is not also reflected, though opacity already counts that for a sheet
    // that is seen through. Less finds its way out at a slant.
    let passing = 0.25 * paper.translucency * max(2.0 * paper.opacity - 1.2, 0.0);
    let square_on = abs(dot(facing.smooth_normal, facing.view));
    let body = stuff.albedo * near * (1.0 - SLANT_LOSS * grazing) * (1.0 - passing) +
               stuff.passes * far * (0.5 * mix(0.25, 1.0, square_on));
    return body * (1.0 + REFLECTANCE - fresnel) + mirrored * fresnel;
}

fn fogged(radiance: vec3f, position: vec3f) -> vec3f {
    return mix(radiance, lighting.rig.fog, rig_fog(position));
}
