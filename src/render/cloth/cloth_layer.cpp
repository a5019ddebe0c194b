#include "render/cloth/cloth_layer.hpp"

#include <algorithm>

#include "render/cloth/sheet_drawing.hpp"
#include "sheet/mesh.hpp"

namespace tatter::render {
namespace {

// Up to this many pixels between nodes, soft shadows found at the vertices look the same as those
// found at every pixel, for a small part of the work.
constexpr float widest_span_for_vertex_shadows = 12;

Shading lit_shading(const Surface& sheet, const Viewer& eye) {
    const float pixels = std::ranges::max(rest_spans(sheet)) / (eye.pixel * eye.distance);
    return pixels <= widest_span_for_vertex_shadows ? Shading::shadows_by_vertex
                                                    : Shading::shadows_by_pixel;
}

class ClothLayer : public Layer {
public:
    ClothLayer(gpu::Device& device, const FrameLayouts& layouts)
        : device_(device), pipelines_(device, layouts) {}

    void update(const Snapshot& snapshot, const Viewer& eye, View view) override {
        const bool lit = view == View::final;
        shadings_.clear();
        for (const SheetView& sheet : snapshot.sheets) {
            const auto* const cloth = std::get_if<const Surface*>(&sheet);
            if (cloth == nullptr) continue;
            if (drawings_.size() == shadings_.size()) drawings_.emplace_back();
            drawings_[shadings_.size()].update(device_, pipelines_, **cloth, !lit);
            shadings_.push_back(lit ? lit_shading(**cloth, eye) : Shading::diagnostic);
        }
    }

    void draw(gpu::Commands& commands, Phase phase) override {
        for (const Part part : {Part::whole_cloth, Part::ragged_cloth, Part::strands}) {
            if (phase == (part == Part::strands ? Phase::opaque : Phase::blended)) continue;
            for (std::size_t i = 0; i < shadings_.size(); ++i) {
                drawings_[i].draw(commands, pipelines_, part,
                                  phase == Phase::shadow ? Shading::depth : shadings_[i]);
            }
        }
    }

private:
    gpu::Device& device_;
    Pipelines pipelines_;
    std::vector<SheetDrawing> drawings_;
    std::vector<Shading> shadings_;
};

}  // namespace

std::unique_ptr<Layer> make_cloth_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Artwork& /*artwork*/) {
    return std::make_unique<ClothLayer>(device, layouts);
}

}  // namespace tatter::render
