#include "render/field/materials.hpp"

#include "math/hash.hpp"

namespace tatter::render::field {
namespace {

// Of all that paper::look_of and bake::Outline read.
std::uint64_t fingerprint(const SheetSpec& paper, std::uint8_t torn) {
    const FinishSpec& finish = paper.finish;
    Hash hash;
    hash.add(*paper.material.stock).add(paper.material.thickness).add(paper.size).add(paper.unit);
    hash.add(paper.seed);
    for (const auto& dial :
         {finish.grain, finish.aging, finish.translucency, finish.show_through}) {
        hash.add(dial.value_or(-1));
    }
    if (finish.deckle) hash.add(finish.deckle->edges).add(finish.deckle->roughness);
    if (const std::optional<Perforation>& holes = finish.perforation) {
        hash.add(holes->hole_radius).add(holes->spacing);
        if (holes->edges) hash.add(*holes->edges);
        for (int edge = 0; edge < 4; ++edge)
            hash.add(holes->torn[edge].value_or(false) || (torn >> edge & 1) != 0);
    }
    return hash.value();
}

}  // namespace

Material::Material(gpu::Device& device, SheetSpec paper, std::uint8_t torn) : look(device) {
    for (int edge = 0; edge < 4 && paper.finish.perforation; ++edge) {
        if ((torn >> edge & 1) != 0) paper.finish.perforation->torn[edge] = true;
    }
    const bake::Outline outline(paper);
    const paper::Look numbers = paper::look_of(paper, outline);
    look.set(numbers);
    sheer = numbers.opacity < 1;
    features.stock = *paper.material.stock;
    features.cut = outline.is_cut();
    features.aged = numbers.aging > 0;
    for (int axis = 0; axis < 2; ++axis) {
        tears[axis] = bake::upload(device, "tears", outline.tears(axis), gpu::Format::rgba16_float);
    }
}

void Materials::begin_frame() {
    by_paper_.clear();
    std::erase_if(by_look_, [&](const auto& entry) { return entry.second.last_frame != frame_; });
    ++frame_;
}

Material& Materials::of(const FieldSheetView& sheet) {
    Material*& known = by_paper_[{sheet.paper, sheet.torn}];
    if (known != nullptr) return *known;
    known =
        &by_look_
             .try_emplace(fingerprint(*sheet.paper, sheet.torn), device_, *sheet.paper, sheet.torn)
             .first->second;
    if (known->last_frame != frame_) known->rank = by_paper_.size();
    known->last_frame = frame_;
    return *known;
}

void Materials::unbind() {
    for (auto& [key, material] : by_look_) material.group = {};
}

}  // namespace tatter::render::field
