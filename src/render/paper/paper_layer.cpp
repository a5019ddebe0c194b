#include "render/paper/paper_layer.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "render/paper/drawing.hpp"

namespace tatter::render {
namespace {

using paper::Drawing;

class PaperLayer : public Layer {
public:
    PaperLayer(gpu::Device& device, const FrameLayouts& layouts, const Scene& scene,
               const Artwork& artwork)
        : drawings_(scene.sheets.size()) {
        const Faces bare;
        for (std::size_t i = 0; i < drawings_.size(); ++i) {
            if (!scene.sheets[i].is_paper()) continue;
            if (!programs_) programs_.emplace(device, layouts, scene.staging.has_value());
            drawings_[i] =
                std::make_unique<Drawing>(device, *programs_, scene.sheets[i], i,
                                          i < artwork.sheets.size() ? artwork.sheets[i] : bare);
        }
    }

    void update(const Snapshot& snapshot, const Viewer& eye, View view) override {
        shown_.clear();
        for (std::size_t i = 0; i < snapshot.sheets.size(); ++i) {
            const auto* const sheet = std::get_if<const PaperSurface*>(&snapshot.sheets[i]);
            if (sheet == nullptr || (*sheet)->triangles.empty()) continue;
            if (i >= drawings_.size() || !drawings_[i]) {
                throw std::invalid_argument("sheet " + std::to_string(i) +
                                            " is paper in the snapshot, but not in the scene");
            }
            drawings_[i]->update(**sheet, eye, view);
            shown_.push_back(drawings_[i].get());
        }
        std::ranges::stable_sort(shown_, {}, &Drawing::distance);
    }

    void prepare(gpu::Commands& commands, const FrameGroups& frame) override {
        for (Drawing* const drawing : shown_) drawing->prepare(commands, frame);
    }

    // What is opaque goes from near to far, so that less is shaded. What blends goes the other way.
    void draw(gpu::Commands& commands, Phase phase) override {
        for (std::size_t i = 0; i < shown_.size(); ++i)
            shown_[phase == Phase::blended ? shown_.size() - 1 - i : i]->draw(commands, phase);
    }

private:
    std::optional<paper::Programs> programs_;
    std::vector<std::unique_ptr<Drawing>> drawings_;  // by sheet; null for cloth
    std::vector<Drawing*> shown_;
};

}  // namespace

std::unique_ptr<Layer> make_paper_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Scene& scene, const Artwork& artwork) {
    return std::make_unique<PaperLayer>(device, layouts, scene, artwork);
}

}  // namespace tatter::render
