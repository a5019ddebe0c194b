// One sheet's textures, with a texel for each crossing. They are baked on the device, and again
// only in the tiles that a tear touches.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/cloth/pipelines.hpp"
#include "sheet/artwork.hpp"
#include "sheet/fray/interlacing.hpp"

namespace tatter::render {

// What changes from frame to frame.
struct Detail {
    int thread_steps = 1;  // pieces drawn from knot to knot
    int fibre_points = 3;
    int fibres_seen = 0;  // those after them in the list are for shadows
};

// Mirrors Sheet in sheet.wgsl.
struct SheetUniforms {
    std::array<float, 2> yarns_per_span = {};
    std::array<float, 2> pitch = {};
    std::array<float, 2> map_size = {};
    std::array<float, 2> spans = {};
    std::array<float, 2> half_width = {};
    std::array<float, 2> rise = {};
    std::array<float, 2> crimp_length = {};
    std::array<int, 2> repeat = {};
    std::array<int, 2> threads = {};
    float span = 0;
    float ring_dyed = 0;
    float printed = 0;
    Detail detail;
};

class SheetMaps {
public:
    // Throws gpu::Error if the sheet has more yarns than a texture has texels.
    SheetMaps(gpu::Device& device, const Pipelines& pipelines, const Surface& surface,
              const Faces& faces, const gpu::Texture& fibre_tile);

    void bake(const Surface& surface, const fray::Interlacing& interlacing,
              std::span<const int> tiles);
    void set_detail(const Detail& detail);

    // All of group 1 but its storage buffers.
    const std::vector<gpu::Resource>& resources() const { return resources_; }

private:
    struct Dispatch {
        gpu::ComputePipeline pipeline;
        gpu::BindGroup own;
        gpu::BindGroup sheet;
        int groups = 0;  // along each side of a tile
    };

    void add_dispatch(const Bake& bake, std::vector<gpu::Resource> own, int groups);
    void upload(const Surface& surface, const fray::Interlacing& interlacing, int first_tile,
                int count);

    gpu::Device* device_;
    SheetUniforms uniforms_;
    gpu::Buffer uniform_buffer_;
    gpu::Buffer tiles_;
    gpu::Texture remains_;
    std::vector<gpu::Resource> resources_;
    std::vector<Dispatch> dispatches_;
};

}  // namespace tatter::render
