// The shape of the surface, finer than its mesh.

const CREASE_WIDTH = 0.0105 * PAGE;
const CREASE_HEIGHT = 0.55 * CREASE_WIDTH;
// A crease is a sharp line of broken fibres in a wider hinge, between two faces that tilt a little.
// Each is a Gaussian: these are their widths and heights, as shares of the above.
const CREASE_WIDTHS = vec3f(0.2, 1.0, 6.0);
const CREASE_HEIGHTS = vec3f(0.22, 0.7, 1.0);
const TIGHTEST_FOLD = 0.3 * MM;
const GENTLEST_HINGE = 150.0 * MM;  // both are radii

struct Creasing {
    slope: vec2f,  // of the height toward the front
    broken: f32,   // how far the fibres are broken, from 0 to 1
}

// `dx` and `dy` are a pixel's steps on the sheet. Blurring a Gaussian by the pixel widens it and
// keeps its area, so a crease too fine to see fades away evenly.
fn creasing(at: vec2f, dx: vec2f, dy: vec2f) -> Creasing {
    var sum = Creasing(vec2f(0.0), 0.0);
    for (var i = 0u; i < paper.creases; i++) {
        let line = line_numbers(2u * i);
        let aside = dot(at, line.xy) - line.z;
        let pixel = vec2f(dot(dx, line.xy), dot(dy, line.xy));
        let own = CREASE_WIDTHS * CREASE_WIDTH;
        let inverse = 1.0 / (own * own + 0.7 * dot(pixel, pixel));
        if aside * aside * inverse.z < 7.0 {
            let extent = line_numbers(2u * i + 1u).xy;
            let along = dot(at, vec2f(line.y, -line.x));
            let within = saturate(0.5 + min(along - extent.x, extent.y - along) / CREASE_WIDTH);
            let profile = within * own * sqrt(inverse) * exp(-aside * aside * inverse);
            sum.slope -= line.xy * (2.0 * aside * line.w * CREASE_HEIGHT *
                                    dot(CREASE_HEIGHTS, profile * inverse));
            sum.broken += abs(line.w) * profile.x;
        }
    }
    return Creasing(sum.slope, min(sum.broken, 1.0));
}

// The front's normal, from three points of the exact shape. Unlike its derivative they give a ridge
// the width of a pixel, or of the tightest fold that paper takes.
fn posed_normal(at: vec2f, footprint: f32) -> vec3f {
    let reach = max(0.8 * footprint, TIGHTEST_FOLD);
    let a = posed(at + reach * vec2f(0.966, 0.259));
    let b = posed(at + reach * vec2f(-0.707, 0.707));
    let c = posed(at + reach * vec2f(-0.259, -0.966));
    let n = cross((b - a) / reach, (c - a) / reach);
    return unit(vec3f(dot(paper.turn_x, n), dot(paper.turn_y, n), dot(paper.turn_z, n)));
}
