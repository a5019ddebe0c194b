// One sheet on the device, ready to draw.
#pragma once

#include <array>

#include "render/cloth/fibre_list.hpp"
#include "render/cloth/sheet_maps.hpp"
#include "sheet/fray/threads.hpp"

namespace tatter::render {

class SheetDrawing {
public:
    // The device and the pipelines must outlive it.
    SheetDrawing(gpu::Device& device, Pipelines& pipelines, const Surface& surface,
                 const Faces& faces, const gpu::Texture& fibre_tile);

    // Whether a surface is woven like the one that this was made for.
    bool suits(const Surface& surface) const;
    void update(const Surface& surface, double time, const Viewer& eye, View view);
    // The pass's other groups are bound already.
    void draw(gpu::Commands& commands, Part part, bool shadow) const;
    bool restless() const { return !threads_.resting(); }

private:
    void list_triangles(const Surface& surface);
    void list_threads(const Frustum& view);
    void choose_detail(const Surface& surface, float pixel, View view);
    template <class Item>
    void fill(gpu::Buffer& buffer, gpu::BufferKind kind, const std::vector<Item>& items);

    gpu::Device& device_;
    Pipelines& pipelines_;
    Surface construction_;  // without nodes or crossings
    SheetMaps maps_;

    Mesh mesh_;
    fray::Interlacing interlacing_;
    fray::Threads threads_;
    std::vector<fray::Knot> knots_;  // of the threads in view, from the farthest; then of the rest
    std::size_t knots_in_view_ = 0;
    FibreList fibres_;

    Shading shading_ = Shading::far;
    Part thread_part_ = Part::thin_threads;
    Detail detail_;

    gpu::Buffer vertex_buffer_;
    gpu::Buffer index_buffer_;
    std::array<std::uint32_t, 3> index_starts_ = {};  // of whole cloth, of ragged, and their end
    gpu::Buffer knot_buffer_;
    gpu::Buffer fibre_buffer_;
    gpu::Buffer plot_buffer_;
    gpu::BindGroup group_;
};

}  // namespace tatter::render
