// What weakens or removes the yarns of a woven sheet.
#pragma once

#include <array>

#include "scene/tuples.hpp"

namespace tatter {

// An abraded zone: a noisy ellipse filled with cells whose walls are nearly sound.
struct WearSpec {
    double amount = 0;  // wear at the deepest point, 0 to 1
    Pair center = {0, 0};
    Pair radii = {0.20, 0.14};
    double angle = -49;        // degrees from +x to the first radius
    double cell_size = 0.075;  // m
};

// Yarns that are missing inside `rect` from the start. A rectangle of no width is a slit.
struct CutoutSpec {
    Rect rect = {0, 0, 0, 0};
    std::array<int, 2> every = {1, 1};  // warps, picks: 1 takes all, 2 every second one, 0 none
    int first = 0;                      // which of each `every` yarns is taken
};

}  // namespace tatter
