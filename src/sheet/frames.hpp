// The tangent plane of a sheet at its nodes.
#pragma once

#include <span>

#include "math/vec.hpp"
#include "sheet/pieces.hpp"

namespace tatter {

struct Frame {
    Vec3d position;
    std::array<Vec3d, 2> along;  // its derivatives by the sheet's x and y

    Vec3d at(double x, double y) const { return position + (along[0] * x) + (along[1] * y); }
    void add(const Frame& other, double weight, double x = 0, double y = 0) {
        position += other.at(x, y) * weight;
        for (int axis = 0; axis < 2; ++axis) along[axis] += other.along[axis] * weight;
    }
};

// The next node on one side (1 or -1), or the node itself if no span joins them.
inline int linked_neighbour(const Lattice& lattice, const Links& links, int node, int axis,
                            int side) {
    const int next = node + (side * lattice.pitch(axis));
    return next >= 0 && links.joins(min(node, next), axis) ? next : node;
}

// From the nodes that it is still joined to.
inline Frame frame_at(const Lattice& lattice, const Links& links, std::span<const Vec3f> positions,
                      int node) {
    Frame frame = {vec_cast<double>(positions[node]), {}};
    for (int axis = 0; axis < 2; ++axis) {
        const int ahead = linked_neighbour(lattice, links, node, axis, 1);
        const int behind = linked_neighbour(lattice, links, node, axis, -1);
        const int spans = max((ahead - behind) / lattice.pitch(axis), 1);
        frame.along[axis] =
            vec_cast<double>(positions[ahead] - positions[behind]) / (spans * lattice.span(axis));
    }
    return frame;
}

}  // namespace tatter
