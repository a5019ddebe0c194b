#include "render/stage/grade.hpp"

#include <cmath>

namespace tatter::embedded {
extern const std::string_view grade_wgsl;
}  // namespace tatter::embedded

namespace tatter::render::hall {
namespace {

using gpu::Binding;

constexpr int coarsest_rows = 12;  // of the bloom, so that it is as wide at any size
constexpr double film_rate = 24;   // patterns of grain in a second

}  // namespace

Grade::Grade(gpu::Device& device, const FrameLayouts& layouts, const gpu::Texture& radiance,
             const gpu::Texture& graded)
    : device_(device),
      layouts_(layouts),
      uniforms_(device),
      sampler_(device.create_sampler({})),
      radiance_(radiance),
      depths_(create_target(device, "focus", (radiance.spec.width + 1) / 2,
                            (radiance.spec.height + 1) / 2, depth_format)) {
    const ScreenPass halve = pass("bloom_halved");
    const ScreenPass widen = pass("bloom_widened");
    gpu::Texture last = radiance;
    while (bloom_.empty() || min(last.spec.width, last.spec.height) > coarsest_rows) {
        bloom_.push_back(stage(
            bloom_.empty() ? pass("bloom_highlights") : halve, last, last,
            create_target(device, "bloom", (last.spec.width + 1) / 2, (last.spec.height + 1) / 2)));
        last = bloom_.back().target;
    }
    for (std::size_t level = bloom_.size() - 1; level-- > 0;) {
        const gpu::Texture finer = bloom_[level].target;
        bloom_.push_back(
            stage(widen, last, finer,
                  create_target(device, "bloom", finer.spec.width, finer.spec.height)));
        last = bloom_.back().target;
    }
    sharp_ = stage(pass("graded"), radiance, last, graded);
}

ScreenPass Grade::pass(const char* entry) const {
    return {device_,
            layouts_,
            std::string(embedded::grade_wgsl),
            entry,
            {Binding::uniform, Binding::sampler, Binding::texture, Binding::texture,
             Binding::depth_texture}};
}

ScreenStage Grade::stage(const ScreenPass& pass, const gpu::Texture& first,
                         const gpu::Texture& second, const gpu::Texture& target) const {
    return {pass, pass.group({uniforms_.buffer(), sampler_, first, second, depths_}), target};
}

void Grade::update(const StageView& stage, const Viewer& eye, float exposure, double time) {
    const GradeSpec& spec = stage.spec->grade;
    const auto single = [](double value) { return static_cast<float>(value); };
    const float to_walker = dot(vec_cast<float>(stage.walker) - eye.origin, eye.z);
    settings_ = {
        single(spec.bloom),     single(spec.threshold) / max(exposure, 1e-3f),
        single(spec.vignette),  single(spec.grain),
        single(spec.depth),     stage.figure && to_walker > 1 ? to_walker : eye.distance,
        single(stage.daylight), static_cast<std::uint32_t>(std::fmod(time * film_rate, 1e6))};
    uniforms_.set(settings_);
}

void Grade::record(gpu::Commands& commands, const FrameGroups& frame) {
    if (settings_.bloom > 0) {
        for (const ScreenStage& level : bloom_) level.draw(commands, frame);
    }
    if (depths() != nullptr && !focused_ && sharp_)
        focused_ = stage(pass("graded_by_depth"), radiance_, bloom_.back().target, sharp_->target);
    if (const auto& last = depths() != nullptr ? focused_ : sharp_) last->draw(commands, frame);
}

}  // namespace tatter::render::hall
