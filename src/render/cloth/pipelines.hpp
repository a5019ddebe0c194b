// The renderer's shaders, compiled when first needed.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "render/layer.hpp"

namespace tatter::render {

// In the order they are drawn.
enum class Part : std::uint8_t {
    whole_cloth,   // opaque, so depth alone needs no fragment shader
    ragged_cloth,  // near a hole or a gap
    strands,
};

enum class Shading : std::uint8_t {
    depth,  // for a shadow map
    shadows_by_vertex,
    shadows_by_pixel,
    diagnostic,
};

class Pipelines {
public:
    Pipelines(gpu::Device& device, const FrameLayouts& frame);

    const gpu::RenderPipeline& sheet(Part part, Shading shading);

    const gpu::Layout& layout(Group group) const { return layouts_[group]; }

private:
    gpu::Device& device_;
    gpu::Shader sheet_shader_;
    std::vector<gpu::Layout> layouts_;
    std::map<std::pair<Part, Shading>, gpu::RenderPipeline> sheet_pipelines_;
};

}  // namespace tatter::render
