// What weakens or removes the material of a sheet.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "scene/tuples.hpp"

namespace tatter {

// A picture of wear, in rows from the top. 255 is fully worn.
struct WearMap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> levels;
};

// An abraded zone: a picture, or else a noisy ellipse filled with cells whose walls are nearly
// sound.
struct WearSpec {
    double amount = 0;  // wear at the deepest point, 0 to 1
    Pair center = {0, 0};
    Pair radii = {0.20, 0.14};
    double angle = -49;        // degrees from +x to the first radius
    double cell_size = 0.075;  // m

    std::string image;                   // an absolute path or a data URI
    std::shared_ptr<const WearMap> map;  // the image, which the host decodes
    Rect rect = {0, 0, 0, 0};            // that the picture covers; with no area, the whole sheet
};

// Yarns that are missing inside `rect` from the start. A rectangle of no width is a slit.
struct CutoutSpec {
    Rect rect = {0, 0, 0, 0};
    std::array<int, 2> every = {1, 1};  // warps, picks: 1 takes all, 2 every second one, 0 none
    int first = 0;                      // which of each `every` yarns is taken
};

// A blade that severs every yarn on a straight line, in sheet coordinates.
struct CutSpec {
    Pair from = {0, 0};
    Pair to = {0, 0};
    double time = 0;      // s
    double duration = 0;  // s from one end to the other
};

// A line along which paper is creased, and so folds more easily.
struct ScoreSpec {
    Pair from = {0, 0};
    Pair to = {0, 0};
    double time = 0;   // s
    double angle = 0;  // degrees of fold left in it; above 0 the front is the valley
};

// A row of slits in paper.
struct PerforationLine {
    Pair from = {0, 0};
    Pair to = {0, 0};
    double hold = 0.15;   // share of the line that is still paper
    double pitch = 3e-3;  // m from one slit to the next
};

// A picture over the whole sheet, whose transparent parts are cut away.
struct MaskSpec {
    std::string image;                   // an absolute path or a data URI
    std::shared_ptr<const WearMap> map;  // its alpha, which the host decodes
};

}  // namespace tatter
