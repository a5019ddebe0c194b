// One sheet on the device, ready to draw.
#pragma once

#include <array>
#include <optional>

#include "gpu/device.hpp"
#include "render/cloth/pipelines.hpp"
#include "render/cloth/sheet_textures.hpp"

namespace tatter::render {

class SheetDrawing {
public:
    void update(gpu::Device& device, const Pipelines& pipelines, const Surface& surface,
                bool diagnostic);
    // The pass's other groups are bound already.
    void draw(gpu::Commands& commands, Pipelines& pipelines, Part part, Shading shading) const;

private:
    struct Triangles {
        gpu::Buffer buffer;
        std::uint32_t indices = 0;
    };

    std::optional<SheetTextures> textures_;
    gpu::Buffer cloth_vertices_;
    gpu::Buffer strand_vertices_;
    std::array<Triangles, 3> parts_;  // by Part
};

}  // namespace tatter::render
