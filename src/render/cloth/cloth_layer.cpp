#include "render/cloth/cloth_layer.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "render/cloth/fibre_tile.hpp"
#include "render/cloth/sheet_drawing.hpp"

namespace tatter::render {
namespace {

class ClothLayer : public Layer {
public:
    ClothLayer(gpu::Device& device, FrameLayouts layouts, const Artwork& artwork)
        : device_(device), layouts_(std::move(layouts)), artwork_(artwork) {}

    void follow(const Scene& /*scene*/, const Changes& changes) override {
        if (changes.cast) drawings_.clear();
        for (const std::size_t sheet : changes.faces) {
            if (sheet < drawings_.size()) drawings_[sheet].reset();
        }
    }

    void update(const Snapshot& snapshot, const Viewer& eye, View view) override {
        drawings_.resize(snapshot.sheets.size());
        for (std::size_t i = 0; i < drawings_.size(); ++i) {
            const auto* const cloth = std::get_if<const Surface*>(&snapshot.sheets[i]);
            if (cloth == nullptr) {
                drawings_[i].reset();
                continue;
            }
            if (!drawings_[i] || !drawings_[i]->suits(**cloth)) drawings_[i] = start(**cloth, i);
            drawings_[i]->update(**cloth, snapshot.time, eye, view);
        }
    }

    void draw(gpu::Commands& commands, Phase phase) override {
        for (const Part part : {Part::whole_cloth, Part::ragged_cloth, Part::wide_threads,
                                Part::thin_threads, Part::fibres}) {
            if (phase == (part == Part::whole_cloth ? Phase::blended : Phase::opaque)) continue;
            for (const auto& drawing : drawings_) {
                if (drawing) drawing->draw(commands, part, phase == Phase::shadow);
            }
        }
    }

    bool restless() const override {
        return std::ranges::any_of(drawings_,
                                   [](const auto& one) { return one && one->restless(); });
    }

private:
    // A scene without cloth compiles nothing.
    std::unique_ptr<SheetDrawing> start(const Surface& surface, std::size_t sheet) {
        if (!pipelines_) {
            pipelines_.emplace(device_, layouts_);
            fibre_tile_ = make_fibre_tile(device_);
        }
        return std::make_unique<SheetDrawing>(device_, *pipelines_, surface,
                                              faces_of(artwork_, sheet), fibre_tile_);
    }

    gpu::Device& device_;
    FrameLayouts layouts_;
    const Artwork& artwork_;
    std::optional<Pipelines> pipelines_;
    gpu::Texture fibre_tile_;
    std::vector<std::unique_ptr<SheetDrawing>> drawings_;  // by sheet; null for paper
};

}  // namespace

std::unique_ptr<Layer> make_cloth_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Artwork& artwork) {
    return std::make_unique<ClothLayer>(device, layouts, artwork);
}

}  // namespace tatter::render
