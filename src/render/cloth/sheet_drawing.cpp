#include "render/cloth/sheet_drawing.hpp"

#include <algorithm>

#include "render/cloth/strands.hpp"
#include "sheet/mesh.hpp"

namespace tatter::render {
namespace {

// Grows the buffer with room to spare, since a tear adds a little every frame.
template <class Item>
void fill(gpu::Device& device, gpu::Buffer& buffer, gpu::BufferKind kind,
          const std::vector<Item>& items) {
    const auto bytes = std::as_bytes(std::span(items));
    if (buffer.size < bytes.size()) {
        const std::uint64_t roomy = (items.size() + (items.size() / 2)) * sizeof(Item);
        buffer = device.create_buffer(
            "sheet geometry", kind,
            roomy <= device.limits().buffer_size ? roomy : std::uint64_t{bytes.size()});
    }
    device.write(buffer, bytes);
}

// None if no cloth is left on the quad.
std::optional<Part> part_of(const MeshQuad& quad, const Surface& surface, const Mesh& mesh,
                            const Interlacing& interlacing) {
    int holes = 0;
    for (const int corner : {0, 1, surface.grid[0], surface.grid[0] + 1}) {
        holes += interlacing.holes[quad.cell + corner];
    }
    if (holes == 4 * surface.yarns_per_span[0] * surface.yarns_per_span[1]) {
        return std::nullopt;
    }
    const bool quarter = quad.corners[2] >= mesh.blocks.size();
    return holes > 0 || quarter ? Part::ragged_cloth : Part::whole_cloth;
}

}  // namespace

void SheetDrawing::update(gpu::Device& device, const Pipelines& pipelines, const Surface& surface,
                          bool diagnostic) {
    if (!textures_ || !textures_->suit(surface, diagnostic)) {
        textures_.emplace(device, pipelines.layout(sheet_group), surface, diagnostic);
    }
    textures_->update(device, surface);
    const Interlacing& interlacing = textures_->interlacing();

    const Mesh mesh = build_mesh(surface);
    Strands strands = build_strands(surface, mesh, interlacing.loose);
    std::array<std::vector<std::uint32_t>, 3> indices;
    indices[static_cast<int>(Part::strands)] = std::move(strands.indices);
    for (const MeshQuad& quad : mesh.quads) {
        if (const auto part = part_of(quad, surface, mesh, interlacing)) {
            const auto& [a, b, c, d] = quad.corners;
            auto& list = indices[static_cast<int>(*part)];
            list.insert(list.end(), {a, b, c, a, c, d});
        }
    }

    fill(device, cloth_vertices_, gpu::BufferKind::vertex, mesh.vertices);
    fill(device, strand_vertices_, gpu::BufferKind::vertex, strands.vertices);
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        fill(device, parts_[part].buffer, gpu::BufferKind::index, indices[part]);
        parts_[part].indices = static_cast<std::uint32_t>(indices[part].size());
    }
}

void SheetDrawing::draw(gpu::Commands& commands, Pipelines& pipelines, Part part,
                        Shading shading) const {
    const Triangles& triangles = parts_[static_cast<int>(part)];
    if (!textures_ || triangles.indices == 0) {
        return;
    }
    commands.use(pipelines.sheet(part, shading));
    commands.bind(sheet_group, textures_->group());
    commands.use_mesh(part == Part::strands ? strand_vertices_ : cloth_vertices_, triangles.buffer);
    commands.draw_indexed(0, triangles.indices);
}

}  // namespace tatter::render
