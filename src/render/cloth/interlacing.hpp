// Sorts what is left of a sheet into cloth and loose yarns.
#pragma once

#include <cstdint>
#include <vector>

#include "sheet/surface.hpp"

namespace tatter::render {

// Part of one yarn. Axis 0 is a pick and axis 1 a warp; `from` and `to` are both in it.
struct YarnRun {
    int axis = 0;
    int yarn = 0;
    int from = 0;
    int to = 0;

    auto operator<=>(const YarnRun&) const = default;
};

// A crossing is cloth if it is in a 2 x 2 block that has all its yarns, or on a float: up to three
// crossings of one yarn, held by such blocks at both ends. Any other yarn is loose.
struct Interlacing {
    std::vector<std::uint8_t> cloth;  // 1 or 0 for each crossing; the overhang copies the edge
    std::vector<int> holes;           // for each node, how many of its crossings are not cloth
    // Each run includes the crossing of cloth that it comes out of. A yarn that stops at the rim
    // of a hole has a run of just that crossing.
    std::vector<YarnRun> loose;
};

Interlacing find_interlacing(const Surface& surface);

}  // namespace tatter::render
