// The light that arrives at a sheet, found on a grid over it. It varies slowly, so it can take far
// more work at each texel than the picture could at each pixel.
#pragma once

#include "render/chart.hpp"
#include "render/passes.hpp"

namespace tatter::render::paper {

class LightMap {
public:
    // `shift` is the sheet's, as in surfels.hpp.
    LightMap(gpu::Device& device, std::span<const ScreenPass> passes, SheetPoint size, int texels,
             float shift);

    // Call it when the mesh's layout changes.
    void lay_over(const Chart& chart) { spots_ = chart.spots(grid_); }
    void update(const PaperSurface& paper);
    void draw(gpu::Commands& commands, const FrameGroups& frame) const;

    const gpu::Texture& texture() const { return stages_.back().target; }
    float texel() const { return texel_; }  // m

private:
    // These mirror Map and Receiver in light_maps.wgsl.
    struct Uniforms {
        std::uint32_t columns = 0;
        float texel = 0;
        float shift = 0;
        float unused = 0;
    };
    struct Receiver {
        Vec3f position;
        float across = 0;
        Vec3f normal;  // zero where there is no paper
        float up = 0;
    };

    gpu::Device& device_;
    SheetGrid grid_;
    float texel_;
    std::vector<std::optional<Spot>> spots_;
    std::vector<Receiver> receivers_;
    UniformBlock<Uniforms> uniforms_;
    gpu::Buffer buffer_;
    std::vector<ScreenStage> stages_;
};

}  // namespace tatter::render::paper
