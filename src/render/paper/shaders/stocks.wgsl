// The colour of a point on a stock.

// furnish.hpp explains these, and gives FURNISH its values.
struct Furnish {
    fibre_span: vec2f,
    tone: f32,
    tooth: f32,
    strays: f32,
    clouds: f32,
    formation: f32,
    cockle: f32,
    soak: f32,
}

const COATED = STOCK == 1 || STOCK == 5 || STOCK == 6;

const GRAIN_TONE = 0.036;
const GRAIN_RELIEF = 0.08;
const BANDING_TONE = 0.055;
const WRINKLE_RELIEF = 0.19;
const ADHESIVE_COLOR = vec3f(0.965, 0.96, 0.945);
const ADHESIVE_ROUGHNESS = 0.18;
const AGED_TINT = vec3f(1.0, 0.94, 0.78);
const RUST = vec3f(0.56, 0.3, 0.12);

// What age multiplies the colour by: it yellows from the edges in, stains, and foxes.
fn aged(at: vec2f, inside: f32, fibres: f32) -> vec3f {
    if !AGED {
        return vec3f(1.0);
    }
    let marks = tile_at(age_tile, at, vec2f(2.0 * PAGE));
    let stain = deviations(marks).r;
    let margins = max(0.5 * paper.size - abs(at), vec2f(0.0));
    let near = exp(-margins / (0.014 * max(1.0 + 0.25 * stain, 0.3)));
    let rim = max(near.x + near.y - near.x * near.y, 1.0 - smoothstep(0.0, FAR, inside));
    let yellowing = paper.aging * max(0.3 + 0.8 * paper.aging + 0.15 * stain + 1.3 * rim, 0.0);
    let spots = marks.g * smoothstep(0.05, 0.7, paper.aging) +
                marks.b * smoothstep(0.3, 1.0, paper.aging);
    let rust = spots * (1.0 + 0.2 * fibres) +
               paper.aging * paper.aging * (0.3 * rim * rim + 0.03 * max(stain, 0.0));
    return exp(log(AGED_TINT) * yellowing + log(RUST) * rust);
}

struct Stuff {
    albedo: vec3f,
    passes: vec3f,  // the share of light from behind
    roughness: f32,
    opacity: f32,
}

// `fibres` and `clouds` are those tiles in deviations. `bare` is the share of the surface that is
// torn or cracked away, with its ink.
fn stuff_at(at: vec2f, front: bool, fibres: vec4f, clouds: vec4f, inside: f32, bare: f32) -> Stuff {
    let uv = sheet_uv(at);
    var printed = vec4f(paper.color, 0.0);
    var reverse = printed;
    if FRONT_PRINTED {
        printed = front_at(vec2f(uv.x, 1.0 - uv.y));
    }
    if BACK_PRINTED {
        reverse = back_at(1.0 - uv);
    }
    let back = reverse.rgb * mix(vec3f(1.0), printed.rgb, paper.show_through) * paper.back_shade;
    let glue = ADHESIVE && !front;
    var color = select(select(back, printed.rgb, front), ADHESIVE_COLOR, glue);
    let ink = select(reverse.a, printed.a, front) * f32(!glue) * (1.0 - bare);

    // Ink misses the fibres that lie low, and a thermal head prints unevenly.
    let missed = FURNISH.soak * max(fibres.r + 0.5 * clouds.r, 0.0) +
                 0.1 * paper.banding * max(clouds.a, 0.0);
    color = mix(color, paper.color, saturate(ink * missed));
    let tone = (FURNISH.tone + GRAIN_TONE * paper.grain) * fibres.r + FURNISH.clouds * clouds.r +
               BANDING_TONE * paper.banding * clouds.a;
    // Strays are bark and unbleached fibre, and so brown rather than grey.
    color *= max(1.0 + tone + FURNISH.strays * fibres.a * vec3f(0.85, 1.0, 1.1), vec3f(0.0));
    let age = aged(at, inside, fibres.r);
    let core = mix(paper.color, vec3f(1.0), 0.3) * sqrt(sqrt(age)) * (1.0 + 0.03 * fibres.r);
    color = mix(color * age, core, bare);

    // Light from behind has been through both prints, and through more pulp where flocs lie.
    let pulp = exp(-FURNISH.formation * (clouds.r + 0.7 * fibres.r) +
                   2.0 * FURNISH.strays * min(fibres.a, 0.0));
    let filtered = printed.rgb * reverse.rgb / paper.color * age * vec3f(1.0, 0.95, 0.89);
    let passes = paper.translucency * pulp * mix(filtered, 1.8 * core, bare);

    // Only the front of photographic paper is glazed.
    var roughness = select(paper.roughness, 0.6, STOCK == 5 && !front);
    roughness = select(roughness * select(1.0 - 0.2 * ink, 1.0, COATED), ADHESIVE_ROUGHNESS, glue);
    let veil = paper.opacity + (1.0 - paper.opacity) * 0.04 * clouds.r;
    // Print hides what is behind it, but does not make the paper round it any brighter.
    let cover = max(printed.a, reverse.a);
    let opacity = mix(veil, 1.0, 0.85 * cover);
    let thinned = mix(veil / opacity, 1.0, cover * cover * cover);
    return Stuff(color * thinned, passes * thinned, mix(roughness, 1.0, bare), opacity);
}
