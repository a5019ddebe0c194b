// What the lens and the film add to a hall: depth of field, bloom, a vignette and grain.
#pragma once

#include <optional>
#include <vector>

#include "render/passes.hpp"
#include "stage/view.hpp"

namespace tatter::render::hall {

class Grade {
public:
    // It reads `radiance`, and writes `graded`, which is as large.
    Grade(gpu::Device& device, const FrameLayouts& layouts, const gpu::Texture& radiance,
          const gpu::Texture& graded);

    void update(const StageView& stage, const Viewer& eye, float exposure, double time);
    // If the picture is to be blurred by depth: where the depths must be drawn before `record`.
    const gpu::Texture* depths() const { return settings_.aperture > 0 ? &depths_ : nullptr; }
    void record(gpu::Commands& commands, const FrameGroups& frame);

private:
    // Mirrors Grade in grade.wgsl.
    struct Uniforms {
        float bloom = 0;
        float threshold = 0;
        float vignette = 0;
        float grain = 0;
        float aperture = 0;
        float focus = 1;
        float daylight = 1;
        std::uint32_t frame = 0;
    };

    ScreenPass pass(const char* entry) const;
    ScreenStage stage(const ScreenPass& pass, const gpu::Texture& first, const gpu::Texture& second,
                      const gpu::Texture& target) const;

    gpu::Device& device_;
    FrameLayouts layouts_;
    Uniforms settings_;
    UniformBlock<Uniforms> uniforms_;
    gpu::Sampler sampler_;
    gpu::Texture radiance_;
    gpu::Texture depths_;
    std::vector<ScreenStage> bloom_;
    std::optional<ScreenStage> sharp_;
    std::optional<ScreenStage> focused_;  // made when first needed
};

}  // namespace tatter::render::hall
