// Where the paper ends: deckles, holes, slits and tears.

struct Edge {
    inside: f32,  // m to the nearest cut, and below 0 in it
    core: f32,    // m by which the point is within the pale band that a tear lays bare
}

const FAR = 0.01;  // m
const FUZZ = 0.07 * MM;
const SLIT_WIDTH = 0.3 * MM;
// The standard places of four samples in a pixel.
const SAMPLES_X = vec4f(-0.125, 0.375, -0.375, 0.125);
const SAMPLES_Y = vec4f(-0.375, -0.125, 0.125, 0.375);

fn least(v: vec4f) -> f32 {
    return min(min(v.x, v.y), min(v.z, v.w));
}

// `fibres` and `flocs` are noise in deviations, at the scale of each.
fn edge_at(at: vec2f, to_tear: f32, fibres: f32, flocs: f32) -> Edge {
    var edge = Edge(FAR, -FAR);
    if CUT {
        let uv = sheet_uv(at);
        let along_x = textureSample(tears_along_x, clamped, vec2f(uv.x, 0.5)) * MM;
        let along_y = textureSample(tears_along_y, clamped, vec2f(uv.y, 0.5)) * MM;
        let depth = vec4f(along_x.x, along_y.x, along_x.y, along_y.y);
        let band = vec4f(along_x.z, along_y.z, along_x.w, along_y.w);
        let inward = vec4f(0.5 * paper.size.yx - at.yx, 0.5 * paper.size.yx + at.yx);
        let torn = select(vec4f(FAR), inward - depth + FUZZ * fibres, band > vec4f(0.0));

        let along = (uv * paper.size).xyxy;
        let from_hole = along - paper.hole_spacing * round(along / paper.hole_spacing);
        let holed = select(vec4f(FAR),
                           sqrt(from_hole * from_hole + inward * inward) - paper.hole_radii,
                           paper.hole_radii > vec4f(0.0));
        edge = Edge(min(least(torn), least(holed)), -least(torn - band));
    }
    if TORN {
        let inside = to_tear - clamp(0.3 + 0.1 * flocs, 0.0, 0.6) * MM + FUZZ * fibres;
        let band = clamp(1.0 + 0.45 * flocs, 0.2, 2.5) * MM;
        edge = Edge(min(edge.inside, inside), max(edge.core, band - inside));
    }
    return edge;
}

// The share of a footprint (m) that the slits of perforations take. They are finer than a pixel's
// samples could find.
fn slit_share(at: vec2f, footprint: f32) -> f32 {
    var share = 0.0;
    for (var i = 0u; SLIT && i < paper.perforations; i++) {
        let ends = line_numbers(2u * (paper.creases + i));
        let pitch = line_numbers(2u * (paper.creases + i) + 1u).x;
        let open = 1.0 - line_numbers(2u * (paper.creases + i) + 1u).y;
        let span = length(ends.zw - ends.xy) + 1e-9;
        let direction = (ends.zw - ends.xy) / span;
        let along = dot(at - ends.xy, direction);
        let aside = abs(dot(at - ends.xy, vec2f(-direction.y, direction.x)));
        let across = clamp(0.5 + (0.5 * SLIT_WIDTH - aside) / footprint, 0.0,
                           min(SLIT_WIDTH / footprint, 1.0));
        let from_middle = abs(fract(along / pitch) - 0.5) * pitch;
        let dash = saturate(0.5 + (0.5 * open * pitch - from_middle) / footprint);
        let lengthwise = mix(dash, open, smoothstep(0.25, 0.6, footprint / pitch));
        share = max(share, across * lengthwise * step(0.0, along) * step(along, span));
    }
    return share;
}

// A bit for each of the pixel's samples that is on paper.
fn covered_samples(inside: f32) -> u32 {
    let at_samples = inside + dpdx(inside) * SAMPLES_X + dpdy(inside) * SAMPLES_Y;
    return dot(select(vec4u(0u), vec4u(1u, 2u, 4u, 8u), at_samples > vec4f(0.0)), vec4u(1u));
}
