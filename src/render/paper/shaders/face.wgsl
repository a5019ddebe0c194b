// The two faces of a sheet.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) at: vec2f,
    @location(4) to_tear: f32,
    @location(5) crumpled: f32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,  // midway between the faces
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) at: vec2f,
    @location(4) to_tear: f32,
    @location(5) crumpled: f32,
}

// A distance to a tear above this marks a part that is not the sheet itself: the end of a roll,
// which is at the sheet's side, or its tube, which lies between the sides.
const OFF_SHEET = 500.0;
const CARDBOARD = vec3f(0.46, 0.31, 0.18);

fn seen_vertex(v: Vertex) -> Fragment {
    // The face in view lies half the thickness nearer.
    let side = clamp(20.0 * dot(v.normal, unit(viewer.origin - v.position)), -1.0, 1.0);
    let lifted = v.position + v.normal * (0.5 * paper.thickness * side);
    return Fragment(project(lifted), v.position, v.normal, v.tangent, v.at, v.to_tear, v.crumpled);
}

fn casting_vertex(v: Vertex) -> Fragment {
    return Fragment(project(v.position), v.position, v.normal, v.tangent, v.at, v.to_tear, v.crumpled);
}

fn lets_light_by(f: Fragment) -> bool {
    let inside = edge_at(f.at, f.to_tear, 0.0, 0.0).inside;
    let slit = slit_share(f.at, length(fwidth(f.at)) + 1e-9);
    return (inside < 0.0 && f.to_tear < OFF_SHEET) || slit > dither(f.pixel);
}

// A point of a face, before any light.
struct Point {
    fibres: vec4f,
    clouds: vec4f,
    inside: f32,
    bare: f32,
    slit: f32,
    facing: Facing,
}

fn point_at(f: Fragment, front: bool) -> Point {
    let dx = dpdx(f.at);
    let dy = dpdy(f.at);
    let footprint = sqrt(max(dot(dx, dx), dot(dy, dy))) + 1e-9;
    // The two faces are different fibres.
    let fibres = deviations(tile_at(fibre_tile, f.at + select(0.037, 0.0, front),
                                    FURNISH.fibre_span));
    let clouds = deviations(tile_at(cloud_tile, f.at, vec2f(2.0 * PAGE)));
    let edge = edge_at(f.at, f.to_tear, fibres.r, clouds.r);
    let core = edge.core + 0.1 * MM * fibres.r;
    // Distances stop at FAR, so a wider filter would find a tear everywhere.
    let torn = saturate(0.5 + core / clamp(footprint, 0.15 * MM, FAR));
    let creased = creasing(f.at, dx, dy);

    // A bend of the sheet tilts both faces together, while each has its own tooth.
    var bend = creased.slope * (1.0 + 0.12 * clouds.r) + FURNISH.cockle * clouds.gb;
    var cracked = creased.broken * saturate(0.3 + 0.25 * fibres.r + 0.15 * clouds.r);
    var normal = unit(f.normal);
    if WRINKLED || CRUMPLED {
        let wrinkles = tile_at(wrinkle_tile, f.at, vec2f(select(1.5, 0.9, CRUMPLED) * PAGE));
        let depth = select(sqrt(paper.wrinkles), smoothstep(0.02, 0.5, f.crumpled), CRUMPLED);
        bend += WRINKLE_RELIEF * depth * deviations(wrinkles).rg;
        cracked += 0.3 * depth * wrinkles.b;
        if CRUMPLED {
            let facet = facet_of(normal, smoothstep(0.05, 0.5, f.crumpled), footprint);
            normal = facet.normal;
            cracked += depth * facet.ridge * saturate(0.6 + 0.3 * fibres.r);
        }
    }
    let tooth = fibres.gb * (FURNISH.tooth + GRAIN_RELIEF * paper.grain + 0.13 * torn);

    // Away from a hinge, the vertices' normals are as good.
    if POSED && (WRINKLED || length(fwidth(f.normal)) > footprint / GENTLEST_HINGE) {
        normal = posed_normal(f.at, footprint);
    }
    let y = unit(cross(normal, f.tangent));
    let side = select(-1.0, 1.0, front);
    let slope = bend * side + tooth;
    let facing = Facing(normal * side,
                        unit(normal * side - cross(y, normal) * slope.x - y * slope.y),
                        unit(viewer.origin - f.position));
    let off_sheet = f.to_tear > OFF_SHEET;
    return Point(fibres, clouds, select(edge.inside, FAR, off_sheet), saturate(torn + cracked),
                 slit_share(f.at, footprint), facing);
}

// Premultiplied.
fn face_color(f: Fragment, point: Point, front: bool) -> vec4f {
    var stuff = stuff_at(f.at, front, point.fibres, point.clouds, point.inside, point.bare);
    if f.to_tear > OFF_SHEET {
        stuff.albedo = select(paper.color, CARDBOARD, abs(f.at.x) < 0.499 * paper.size.x);
    }
    let arrival = arrival_at(f.at, f.position, unit(f.normal), front, f.to_tear > OFF_SHEET);
    // A slit is narrower than the paper is thick, so it is mostly its own shaded walls that show.
    let radiance = radiance_of(stuff, arrival, f.position, point.facing) *
                   (1.0 - 0.75 * point.slit);
    // A slanting ray crosses more paper.
    let path = 1.0 / max(abs(dot(point.facing.smooth_normal, point.facing.view)), 0.05);
    let opacity = select(1.0 - pow(max(1.0 - stuff.opacity, 1e-4), path), 1.0,
                         paper.opacity >= 1.0);
    return vec4f(fogged(radiance, f.position), 1.0) * opacity;
}

fn whole_color(f: Fragment, front: bool, samples: u32) -> vec4f {
    if quad_is_empty(samples) {
        return vec4f(0.0);
    }
    return face_color(f, point_at(f, front), front);
}

struct Covered {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

fn cut_color(f: Fragment, front: bool, samples: u32) -> Covered {
    if quad_is_empty(samples) {
        return Covered(vec4f(0.0), 0u);
    }
    let point = point_at(f, front);
    return Covered(face_color(f, point, front), covered_samples(point.inside));
}

const VIEW_NORMALS = 1u;
const VIEW_WEAR = 2u;
const VIEW_PRESENCE = 3u;
const FULL_SCALE_STRAIN = 0.08;

// The larger principal strain of the mesh, from the steps of a pixel on it and on the flat sheet.
fn strain_of(f: Fragment) -> f32 {
    let a = dpdx(f.at);
    let b = dpdy(f.at);
    let area = a.x * b.y - a.y * b.x;
    let along_x = (dpdx(f.position) * b.y - dpdy(f.position) * a.y) / area;
    let along_y = (dpdy(f.position) * a.x - dpdx(f.position) * b.x) / area;
    let xx = dot(along_x, along_x);
    let yy = dot(along_y, along_y);
    let stretch = sqrt(0.5 * (xx + yy) + length(vec2f(0.5 * (xx - yy), dot(along_x, along_y))));
    return select(stretch - 1.0, 0.0, area == 0.0);
}

fn diagnostic_color(f: Fragment, front: bool) -> Covered {
    let point = point_at(f, front);
    let t = 2.0 * saturate(strain_of(f) / FULL_SCALE_STRAIN) - 1.0;
    var color = vec3f(max(t, 0.0), 1.0 - abs(t), max(-t, 0.0));
    if lighting.view == VIEW_NORMALS {
        color = point.facing.normal * 0.5 + 0.5;
    } else if lighting.view == VIEW_WEAR {
        color = vec3f(point.bare, point.bare, mix(0.25, 1.0, point.bare));
    } else if lighting.view == VIEW_PRESENCE {
        color = vec3f(1.0, 1.0, 0.0) * (1.0 - point.slit);
    }
    return Covered(vec4f(color, 1.0), covered_samples(point.inside));
}
