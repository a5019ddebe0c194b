// The layouts. Lengths are in the field's unit.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "field/place.hpp"
#include "scene/layouts.hpp"

namespace tatter {

struct Arrangement {
    std::vector<Place> places;
    // For each sheet or for none, the point that stays in place however the sheet bends. It is in
    // shares of the sheet from its centre.
    std::vector<Pair> anchors = {};
    // Each sheet is moved along this until it is `lift` clear of those before it.
    std::optional<Vec3d> stacking = {};
    double lift = 0;

    Vec3d front = {0, 0.15, 1};        // toward where it is best seen from
    std::optional<double> floor = {};  // the y of the ground that it stands on
    double turn_length = 1;            // of the drag to the right that adds a turn to the phase
    std::optional<Pair> backing = {};  // the size of a sheet behind the rest
};

// Every layout is the same again after a whole turn of `phase`.
Arrangement arrange(const layout::Layout& layout, std::span<const Pair> sizes, double phase);

}  // namespace tatter
