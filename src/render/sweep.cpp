#include "render/sweep.hpp"

#include <cmath>

namespace tatter::embedded {
extern const std::string_view film_wgsl;
extern const std::string_view sweep_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

using gpu::Binding;

// Of the subject's radius: how far behind it the wall is, and the radius of the cove at its foot.
constexpr float wall_gap = 0.4f;
constexpr float overhead_gap = 6;  // more, from straight above
constexpr float horizon = 1000;    // likewise, where there is no wall

// Texels in each target, at most.
constexpr float occlusion_texels = 9000;
constexpr float shadow_texels = 110000;

gpu::Texture reduced_target(gpu::Device& device, int width, int height, float texels) {
    const float pixels = static_cast<float>(width) * static_cast<float>(height);
    const float scale = min(std::sqrt(texels / pixels), 1.0f);
    const auto side = [&](int whole) {
        return static_cast<int>(std::ceil(static_cast<float>(whole) * scale));
    };
    return create_target(device, "sweep", side(width), side(height));
}

}  // namespace

Sweep::Sweep(gpu::Device& device, const FrameLayouts& layouts, int width, int height,
             SweepKind kind, Film film)
    : kind_(kind), uniforms_(device) {
    const std::string wgsl = (wgsl_constant("FILM", static_cast<int>(film)) +
                              wgsl_constant("KIND", static_cast<int>(kind)))
                                 .append(embedded::film_wgsl)
                                 .append(embedded::sweep_wgsl);
    // Each stage may read those before it.
    std::vector<Binding> bindings = {Binding::uniform, Binding::sampler};
    std::vector<gpu::Resource> resources = {uniforms_.buffer(), device.create_sampler({})};
    const float fine =
        max(shadow_texels, static_cast<float>(width) * static_cast<float>(height) / 6);
    for (const auto& [entry, texels] : {std::pair{"sweep_occlusion", occlusion_texels},
                                        {"sweep_shadow", fine},
                                        {"sweep_color", fine}}) {
        const ScreenPass pass(device, layouts, wgsl, entry, bindings);
        stages_.push_back(
            {pass, pass.group(resources), reduced_target(device, width, height, texels)});
        bindings.push_back(Binding::texture);
        resources.emplace_back(stages_.back().target);
    }
}

void Sweep::light(const RigLight& rig, float exposure) {
    settings_.albedo = rig.sweep;
    settings_.glow = rig.glow;
    settings_.pool = rig.pool;
    settings_.exposure = exposure;
    walled_ = rig.walled && kind_ != SweepKind::floor_shadow;
}

void Sweep::place(const Subject& framed, const Viewer& eye) {
    // A camera that looks down has the wall beyond the top of its picture.
    const Vec3f ahead = eye.z - (normalized(eye.y) * eye.z.y);
    settings_.away = normalized(Vec3f{ahead.x, 0, ahead.z});
    const float gap = walled_ ? wall_gap + (overhead_gap * square(square(eye.z.y))) : horizon;
    float farthest = dot(framed.center(), settings_.away);
    for (const Vec3f& point : framed.points()) farthest = max(farthest, dot(point, settings_.away));
    // The sweep is never in front of the camera's subject, or behind the camera.
    farthest = max(farthest, dot(eye.origin, settings_.away));
    settings_.floor = framed.floor();
    if (eye.origin.y <= settings_.floor)
        settings_.floor = eye.origin.y - (horizon * framed.radius());
    settings_.cove = wall_gap * framed.radius();
    settings_.wall = farthest + (gap * framed.radius());
    uniforms_.set(settings_);
}

void Sweep::record(gpu::Commands& commands, const FrameGroups& frame) const {
    for (const ScreenStage& stage : stages_) stage.draw(commands, frame);
}

}  // namespace tatter::render
