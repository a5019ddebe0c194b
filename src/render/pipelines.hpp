// The renderer's shaders, compiled when first needed.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "gpu/device.hpp"

namespace tatter::render {

inline constexpr int samples = 4;
inline constexpr gpu::Format hdr_format = gpu::Format::rgba16_float;
inline constexpr gpu::Format depth_format = gpu::Format::depth32_float;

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

// The bind groups of sheet pipelines, by number. Depth passes have no `lighting`.
enum Group : std::uint8_t { viewer_group, sheet_group, lighting_group };

class Pipelines {
public:
    explicit Pipelines(gpu::Device& device);

    const gpu::RenderPipeline& sheet(Part part, Shading shading);
    // From the HDR picture to sRGB bytes.
    const gpu::RenderPipeline& display() const { return display_; }

    const gpu::Layout& layout(Group group) const { return layouts_[group]; }
    const gpu::Layout& display_layout() const { return display_layout_; }

private:
    gpu::Device& device_;
    gpu::Shader sheet_shader_;
    std::vector<gpu::Layout> layouts_;
    std::map<std::pair<Part, Shading>, gpu::RenderPipeline> sheet_pipelines_;
    gpu::Layout display_layout_;
    gpu::RenderPipeline display_;
};

}  // namespace tatter::render
