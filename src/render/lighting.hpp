// A frame's lights, their shadow maps, and the light that sheets pass to each other.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "render/passes.hpp"
#include "render/rigs.hpp"
#include "render/surfels.hpp"

namespace tatter::render {

FrameLayouts create_frame_layouts(gpu::Device& device);

class Lighting {
public:
    // The artwork must outlive it.
    Lighting(gpu::Device& device, const FrameLayouts& layouts, const Scene& scene,
             const Artwork& artwork);

    void follow(const Scene& scene, const Artwork& artwork);

    // A rig is scaled to `framed`, and stands round it.
    void update(const Snapshot& snapshot, const Props& props, const Subject& framed,
                const Viewer& eye, View view);
    // In place of that, for a final picture that has been lit by other means.
    void turn_off() { uniforms_.set({}); }
    // Draws the shadow maps, then lights the surfels.
    void record(gpu::Commands& commands, const FrameGroups& frame, std::span<Layer* const> layers);

    const gpu::BindGroup& group() const { return group_; }
    const std::optional<RigLight>& rig() const { return rig_; }

private:
    // These mirror Light, Rig and Lighting in shadows.wgsl.
    struct LightUniforms {
        Viewer viewer;
        Vec3f intensity;
        float radius = 0;
    };
    struct RigUniforms {
        Vec3f sky;
        float reach = 0;
        Vec3f ground;
        float shadow_density = 1;
        Vec3f boxes;
        float unused = 0;
        Vec3f center;
        float radius = 0;
        Vec3f fog;
        float haze = 0;
        std::array<float, 2> sway = {};
        std::uint32_t patterned = 0;
        std::uint32_t surfel_count = 0;
    };
    struct Uniforms {
        std::array<LightUniforms, 2> lights;
        Vec3f fill;
        std::uint32_t view = 0;
        RigUniforms rig;
    };

    Uniforms own_lights() const;
    Uniforms rig_lights(const Subject& framed, double time) const;

    gpu::Device& device_;
    FrameLayouts layouts_;
    LightsSpec lights_;
    std::optional<RigLight> rig_;
    Surfels surfels_;
    std::array<Viewpoint, 2> shadows_;
    UniformBlock<Uniforms> uniforms_;
    gpu::Buffer surfel_buffer_;
    gpu::Buffer surfel_light_;
    gpu::Texture surfel_target_;
    std::optional<ScreenPass> surfel_pass_;  // cloth by itself has no use for it
    gpu::BindGroup surfel_group_;
    Pattern pattern_ = Pattern::none;  // in `group_`
    gpu::BindGroup group_;
    bool has_cloth_ = false;
};

}  // namespace tatter::render
