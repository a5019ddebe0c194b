// The colours of the diagnostic views.

const VIEW_NORMALS = 1u;
const VIEW_WEAR = 2u;
const VIEW_PRESENCE = 3u;
const FULL_SCALE_STRAIN = 0.08;

// `yarns` is what is left of the warp and of the pick.
fn view_color(normal: vec3f, yarns: vec2f, fading: f32, strain: f32) -> vec3f {
    switch lighting.view {
        case VIEW_NORMALS: {
            return normal * 0.5 + 0.5;
        }
        case VIEW_WEAR: {
            // Sound cloth stays apart from the black of a hole.
            return vec3f(fading, fading, mix(0.25, 1.0, fading));
        }
        case VIEW_PRESENCE: {
            return vec3f(yarns, 0.0);
        }
        default: {
            let t = 2.0 * saturate(strain / FULL_SCALE_STRAIN) - 1.0;
            return vec3f(max(t, 0.0), 1.0 - abs(t), max(-t, 0.0));
        }
    }
}
