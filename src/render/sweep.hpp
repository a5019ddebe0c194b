// The seamless floor and wall of a staged scene, and the shadows on them.
#pragma once

#include <cstdint>

#include "render/passes.hpp"
#include "render/rigs.hpp"

namespace tatter::render {

enum class SweepKind : std::uint8_t {
    lit,           // the rig's own, through the film's curve
    shade,         // the share of light that reaches it, to darken a plain backdrop by
    floor_shadow,  // likewise, but only the subject's shadow on the floor
};

// It is smooth, so it is drawn at a part of the picture's size, and always behind the sheets.
class Sweep {
public:
    Sweep(gpu::Device& device, const FrameLayouts& layouts, int width, int height, SweepKind kind,
          Film film);

    // It takes effect when the sweep is next placed.
    void light(const RigLight& rig, float exposure);
    void place(const Subject& framed, const Viewer& eye);
    void record(gpu::Commands& commands, const FrameGroups& frame) const;
    const gpu::Texture& picture() const { return stages_.back().target; }

private:
    // Mirrors Sweep in sweep.wgsl.
    struct Uniforms {
        Vec3f away;
        float floor = 0;
        Vec3f albedo;
        float wall = 0;
        Vec3f glow;
        float cove = 0;
        float pool = 0;
        float exposure = 1;
        std::array<float, 2> unused = {};
    };

    Uniforms settings_;
    SweepKind kind_;
    bool walled_ = false;
    UniformBlock<Uniforms> uniforms_;
    std::vector<ScreenStage> stages_;
};

}  // namespace tatter::render
