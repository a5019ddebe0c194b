// Which nodes still hang together.
#pragma once

#include <array>
#include <compare>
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
    std::vector<std::vector<int>> nodes;  // by piece, ascending
};

Pieces find_pieces(const Lattice& lattice, const Links& links);

// The span from a node to the next along an axis.
struct Link {
    int node = 0;
    int axis = 0;

    auto operator<=>(const Link&) const = default;
};

// The cells that missing spans have joined to each other or to the outside. The lattice is planar,
// so losing a span parts a piece just when the same hole lies on both sides of it.
class Holes {
public:
    Holes(const Lattice& lattice, const Links& links);

    // Returns whether that parts a piece.
    bool open(const Link& link);

private:
    Lattice lattice_;
    std::vector<int> parents_;  // by a cell's first node, and last for the outside
};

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
