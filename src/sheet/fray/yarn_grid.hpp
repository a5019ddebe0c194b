// Where a Surface's crossings lie. Axis 0 runs along the picks, and axis 1 along the warps.
#pragma once

#include <array>

#include "sheet/mesh.hpp"
#include "sheet/surface.hpp"

namespace tatter::fray {

struct YarnGrid {
    std::array<int, 2> per_span = {};
    std::array<int, 2> count = {};
    std::array<int, 2> first = {};  // the first and last crossings that are not overhang
    std::array<int, 2> last = {};
    std::array<float, 2> pitch = {};  // m from one crossing to the next

    explicit YarnGrid(const Surface& surface)
        : per_span(surface.yarns_per_span), count{surface.ends(), surface.picks()} {
        for (int axis = 0; axis < 2; ++axis) {
            first[axis] = per_span[axis] / 2;
            last[axis] = count[axis] - 1 - first[axis];
            pitch[axis] = rest_spans(surface)[axis] / static_cast<float>(per_span[axis]);
        }
    }

    int index(int end, int pick) const { return (pick * count[0]) + end; }

    // The crossing `along` the yarn that is number `yarn` of those that run along `axis`.
    int index(int axis, int yarn, int along) const {
        return axis == 0 ? index(along, yarn) : index(yarn, along);
    }

    // The nearest crossing that is material.
    int nearest(int end, int pick) const {
        return index(clamp(end, first[0], last[0]), clamp(pick, first[1], last[1]));
    }

    // The node whose block holds that crossing.
    int node(int axis, int yarn, int along) const {
        const int row = yarn / per_span[1 - axis];
        const int block = along / per_span[axis];
        const int columns = count[0] / per_span[0];
        return axis == 0 ? (row * columns) + block : (block * columns) + row;
    }

    // Metres between yarns, on average. Sizes that follow the fineness of the cloth count in it.
    float gauge() const { return (pitch[0] + pitch[1]) / 2; }
};

// What is left of the yarn that runs along `axis`.
inline std::uint8_t remaining(const Crossing& crossing, int axis) {
    return axis == 0 ? crossing.weft : crossing.warp;
}

inline float to_share(std::uint8_t byte) {
    return static_cast<float>(byte) * (1.0f / 255);
}

}  // namespace tatter::fray
