// The `surface` block of a paper sheet: its grain, its age and its edges. Lengths are in the
// sheet's unit.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "shape/options.hpp"

namespace tatter {

struct Deckle {
    std::vector<shape::Edge> edges = {shape::Edge::bottom};
    double roughness = 0.5;
};

struct Perforation {
    std::optional<std::vector<shape::Edge>> edges;  // without it, all
    double hole_radius = 0.016;
    double spacing = 0.055;
    std::array<std::optional<bool>, 4> torn = {};  // by Edge; intact unless said
};

// Shaded, but not bent.
struct CreaseLines {
    double angle = 0;                                    // of the lines themselves
    std::vector<double> positions = {1.0 / 3, 2.0 / 3};  // shares of the way across the sheet
    double strength = 0.5;
};

struct FinishSpec {
    // Without these, the stock's own.
    std::optional<double> grain;
    std::optional<double> aging;
    std::optional<double> translucency;
    std::optional<double> show_through;

    std::optional<Deckle> deckle;
    std::optional<Perforation> perforation;
    std::optional<CreaseLines> crease_lines;
};

}  // namespace tatter
