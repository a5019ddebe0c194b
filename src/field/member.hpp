// One sheet of a field, and its shape through time.
#pragma once

#include <optional>

#include "field/place.hpp"
#include "scene/field_spec.hpp"
#include "shape/player.hpp"
#include "sheet/field_view.hpp"

namespace tatter {

class Member {
public:
    // `paper` is the sheet's own or one that takes its place, and must outlive it.
    Member(const FieldSpec& field, int index, int count, const SheetSpec& paper);

    const Pair& size() const { return size_; }  // m
    bool is_still() const { return still_; }
    // It folds as it plays, and must pass through every step to be left with its creases.
    bool remembers() const { return remembers_; }
    shape::Player& player() { return player_; }

    void advance_to(double time);
    // Keeps its creases.
    void take_over(const Member& old, double time) {
        player_.take_over(old.player_, time + head_start_);
    }
    // As it is now, with its own motion, in a place whose lengths are metres.
    FieldSheetView at(const Place& place) const;

private:
    const SheetSpec* paper_;
    int entry_;
    double bias_;
    double head_start_;  // s
    Pair size_;
    shape::Player player_;
    bool still_;
    bool remembers_;
};

// The sheet beyond this edge in the `sheet` layout. There is none in any other.
std::optional<int> neighbour_of(const FieldSpec& field, int index, int count, shape::Edge edge);

}  // namespace tatter
