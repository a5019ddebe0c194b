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
    PaperLayer(gpu::Device& device, FrameLayouts layouts, const Artwork& artwork)
        : device_(device), layouts_(std::move(layouts)), artwork_(artwork) {}

    void follow(const Scene& scene, const Changes& changes) override {
        const bool restaged = scene.staging.has_value() != staged_;
        staged_ = scene.staging.has_value();
        shown_.clear();
        if (changes.cast || restaged) drawings_.clear();
        if (restaged) programs_.reset();
        drawings_.resize(scene.sheets.size());
        for (std::size_t i = 0; i < drawings_.size(); ++i) {
            const SheetSpec& sheet = scene.sheets[i];
            std::unique_ptr<Drawing>& drawing = drawings_[i];
            if (!sheet.is_paper()) continue;
            if (!programs_) programs_.emplace(device_, layouts_, staged_);
            if (!drawing || !drawing->suits(sheet)) {
                drawing =
                    std::make_unique<Drawing>(device_, *programs_, sheet, i, faces_of(artwork_, i));
                continue;
            }
            if (changes.look) drawing->restyle(sheet);
            if (std::ranges::count(changes.faces, i) > 0) drawing->print(faces_of(artwork_, i));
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
    gpu::Device& device_;
    FrameLayouts layouts_;
    const Artwork& artwork_;
    bool staged_ = false;
    std::optional<paper::Programs> programs_;
    std::vector<std::unique_ptr<Drawing>> drawings_;  // by sheet; null for cloth
    std::vector<Drawing*> shown_;
};

}  // namespace

std::unique_ptr<Layer> make_paper_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Artwork& artwork) {
    return std::make_unique<PaperLayer>(device, layouts, artwork);
}

}  // namespace tatter::render
