#include "field/member.hpp"

#include <algorithm>
#include <numbers>

#include "sheet/posing.hpp"

namespace tatter {
namespace {

using shape::Corner;

struct Bias {
    double share;

    void operator()(shape::Curl& curl) const { curl.amount *= share; }
    void operator()(shape::Bend& bend) const { bend.curvature *= share; }
    void operator()(shape::Fold& fold) const { fold.fold_angle *= share; }
    void operator()(shape::Wave& wave) const { wave.amplitude *= share; }
    void operator()(shape::Drape& drape) const { drape.amplitude *= share; }
    void operator()(shape::Crumple& crumple) const { crumple.amount *= share; }
    void operator()(shape::Roll& /*whole*/) const {}
    void operator()(shape::Custom& /*unknown*/) const {}
};

// On a sheet of stamps, the corner to peel is the one that points away from the middle.
shape::ShapeSpec shape_in(const FieldSpec& field, int index, int count, shape::ShapeSpec shape) {
    const auto* const stamps = std::get_if<layout::Sheet>(&field.layout);
    if (stamps == nullptr || !shape.behavior) return shape;
    const int rows = max(stamps->rows, (count + stamps->columns - 1) / stamps->columns);
    const bool left = (2 * (index % stamps->columns)) + 1 < stamps->columns;
    const bool top = (2 * (index / stamps->columns)) + 1 < rows;
    if (auto* const peel = std::get_if<shape::behavior::Peel>(&*shape.behavior);
        peel != nullptr && peel->corner == Corner::automatic) {
        peel->corner = top ? (left ? Corner::top_left : Corner::top_right)
                           : (left ? Corner::bottom_left : Corner::bottom_right);
    }
    return shape;
}

bool folds(const shape::Stack& stack) {
    return std::ranges::any_of(stack, [](const shape::Deformer& deformer) {
        return std::holds_alternative<shape::Fold>(deformer);
    });
}

}  // namespace

Member::Member(const FieldSpec& field, int index, int count, const SheetSpec& paper)
    : paper_(&paper),
      entry_(index % static_cast<int>(field.sheets.size())),
      bias_(field.sheet(index).bias),
      head_start_(field.motion.desync * std::fmod(index * std::numbers::phi, 1.0)),
      size_(size_of(field.sheet(index), paper)),
      player_(shape_in(field, index, count, paper.shape), shape::Outline::of(size_, paper.unit),
              look_of(paper.material.stock.value_or(Stock::printer)).takes_set),
      still_(player_.is_still()),
      remembers_(!still_ && paper.shape.play && paper.shape.behavior &&
                 folds(player_.moment().stack)) {}

void Member::advance_to(double time) {
    if (!still_) player_.advance_to(time + head_start_);
}

FieldSheetView Member::at(const Place& place) const {
    shape::Moment moment = player_.moment();
    for (shape::Deformer& deformer : moment.stack) std::visit(Bias{place.bias * bias_}, deformer);
    const Vec3d drift = place.turn * (moment.shift * (paper_->unit * place.scale));
    return {
        paper_,
        entry_,
        size_,
        {std::move(moment.stack), moment.time, place.turn * moment.turn, place.position + drift},
        place.scale,
        shaded_creases(paper_->finish, size_, paper_->unit, moment.marks)};
}

std::optional<int> neighbour_of(const FieldSpec& field, int index, int count, shape::Edge edge) {
    const auto* const stamps = std::get_if<layout::Sheet>(&field.layout);
    if (stamps == nullptr) return std::nullopt;
    const int columns = stamps->columns;
    const int other = index + std::array{-columns, 1, columns, -1}.at(static_cast<int>(edge));
    const bool beside = edge == shape::Edge::left || edge == shape::Edge::right;
    if (other < 0 || other >= count || (beside && other / columns != index / columns)) {
        return std::nullopt;
    }
    return other;
}

}  // namespace tatter
