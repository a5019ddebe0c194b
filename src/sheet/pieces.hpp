// Which nodes still hang together.
#pragma once

#include <array>
#include <vector>

#include "sheet/lattice.hpp"

namespace tatter {

// By node, for the span along each axis.
struct Links {
    std::array<std::vector<float>, 2> linked;  // 1 or 0

    bool joins(int node, int axis) const { return linked[axis][node] > 0; }
};

struct Pieces {
    std::vector<int> labels;              // by node; pieces are numbered by their first nodes
    std::vector<std::vector<int>> nodes;  // by piece
};

Pieces find_pieces(const Lattice& lattice, const Links& links);

// Calls visit(neighbour) for each node that a span still joins to this one.
template <class Visit>
void for_each_linked(const Lattice& lattice, const Links& links, int node, const Visit& visit) {
    for (int axis = 0; axis < 2; ++axis) {
        const int pitch = lattice.pitch(axis);
        if (links.joins(node, axis)) visit(node + pitch);
        if (node >= pitch && links.joins(node - pitch, axis)) visit(node - pitch);
    }
}

}  // namespace tatter
