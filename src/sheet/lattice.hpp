// Where a sheet's nodes and crossings lie in the material. Axis 0 is x, along the picks.
#pragma once

#include <array>

#include "scene/scene.hpp"

namespace tatter {

struct Lattice {
    Pair size = {};
    std::array<int, 2> nodes = {};
    std::array<int, 2> yarns_per_span = {};  // crossings in a span along each axis

    // Paper must have been given its grid.
    static Lattice of(const SheetSpec& sheet) {
        if (sheet.is_paper() && sheet.grid) return {sheet.size, *sheet.grid, {1, 1}};
        return {sheet.size, node_counts(sheet), sheet.yarns_per_span};
    }

    int count() const { return nodes[0] * nodes[1]; }
    int index(int x, int y) const { return (y * nodes[0]) + x; }
    int place(int node, int axis) const { return axis == 0 ? node % nodes[0] : node / nodes[0]; }
    // From a node's index to that of the next along an axis.
    int pitch(int axis) const { return axis == 0 ? 1 : nodes[0]; }
    bool has_span(int node, int axis) const { return place(node, axis) + 1 < nodes[axis]; }

    double span(int axis) const { return size[axis] / (nodes[axis] - 1); }
    // Between places, which count spans from the first node, and sheet coordinates.
    double coordinate(int axis, double place) const {
        return (place * span(axis)) - (size[axis] / 2);
    }
    double place_of(int axis, double coordinate) const {
        return (coordinate + (size[axis] / 2)) / span(axis);
    }
    Pair rest(int node) const {
        return {coordinate(0, place(node, 0)), coordinate(1, place(node, 1))};
    }

    // The length along an axis that a node stands for.
    double tributary(int node, int axis) const {
        return place(node, axis) > 0 && has_span(node, axis) ? span(axis) : span(axis) / 2;
    }

    // The yarns that run side by side in a span along an axis.
    int bundle(int axis) const { return yarns_per_span[1 - axis]; }
    int crossings(int axis) const { return nodes[axis] * yarns_per_span[axis]; }
    double crossing_place(int axis, int crossing) const {
        return ((crossing + 0.5) / yarns_per_span[axis]) - 0.5;
    }
    double crossing_at(int axis, double place) const {
        return ((place + 0.5) * yarns_per_span[axis]) - 0.5;
    }
    // The index of the crossing `along` a yarn that runs on this axis.
    int crossing_index(int axis, int yarn, int along) const {
        return axis == 0 ? (yarn * crossings(0)) + along : (along * crossings(0)) + yarn;
    }
};

// 1 at the middle of the ellipse that fills `size`, and 0 on its outline.
inline double depth_in_ellipse(const Pair& size, const Pair& at) {
    const Pair share = {2 * at[0] / size[0], 2 * at[1] / size[1]};
    return 1 - (share[0] * share[0]) - (share[1] * share[1]);
}

// Whether round cloth is left at this point, with a little to spare for rounding.
inline bool within_outline(const SheetSpec& sheet, const Pair& at) {
    return !sheet.round || depth_in_ellipse(sheet.size, at) > -1e-9;
}

inline const YarnSpec& yarn_along(const MaterialSpec& material, int axis) {
    return axis == 0 ? material.weft : material.warp;
}

// The streams of a sheet's seed.
enum NoiseStream : unsigned char {
    outline_noise,
    cell_noise,
    distortion_noise,  // and the next
    frame_noise = distortion_noise + 2,
    float_noise,
    exposure_noise,
    drift_noise,  // this and the rest take one for each axis
    flaw_noise = drift_noise + 2,
    slub_noise = flaw_noise + 2,
};

}  // namespace tatter
