// The cloth's shaders. Those that draw are compiled when first needed.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "render/layer.hpp"

namespace tatter::render {

// In the order they are drawn.
enum class Part : std::uint8_t {
    whole_cloth,   // opaque, so depth alone needs no fragment shader
    ragged_cloth,  // where one can see through it
    wide_threads,  // these write depth, and the rest do not
    thin_threads,
    fibres,
};

enum class Shading : std::uint8_t {
    depth,  // for a shadow map
    far,    // the weave's averages, with shadows found at the nodes
    close,  // single yarns, and the shadows of threads
    diagnostic,
};

// One stage in baking a sheet's maps.
struct Bake {
    gpu::ComputePipeline pipeline;
    gpu::Layout own;    // group 0
    gpu::Layout sheet;  // group 1: the first `sheet_bindings` of those that drawing has
    int sheet_bindings = 0;
};

class Pipelines {
public:
    Pipelines(gpu::Device& device, const FrameLayouts& frame);

    const gpu::RenderPipeline& drawing(Part part, Shading shading);

    const gpu::Layout& sheet_layout() const { return layouts_[sheet_group]; }
    const Bake& spin() const { return spin_; }
    const Bake& average() const { return average_; }
    const Bake& halve() const { return halve_; }

private:
    gpu::Device& device_;
    gpu::Shader shader_;
    std::vector<gpu::Layout> layouts_;
    Bake spin_;
    Bake average_;
    Bake halve_;
    std::map<std::pair<Part, Shading>, gpu::RenderPipeline> drawings_;
};

}  // namespace tatter::render
