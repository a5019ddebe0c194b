// The triangles of a sheet of paper, along its cracks and its outline and not along its grid.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tear/cracks.hpp"
#include "tear/mask.hpp"

namespace tatter::tear {

// A point that lies `offset` from a node, on the node's tangent plane.
struct Anchor {
    int node = 0;
    double weight = 1;
    Flat offset = {};
};

struct TornVertex {
    Flat at;                      // sheet coordinates
    std::vector<Anchor> anchors;  // its position is their weighted sum
    double to_tear = 0;           // as in PaperVertex
};

// Whole cells are the two triangles that contact sees.
struct TornMesh {
    std::vector<TornVertex> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;  // anticlockwise from the front
};

TornMesh torn_mesh(const Cracks& cracks, const Mask& mask);

// The mass of each node, in kg. That of a cut cell goes to the nodes that are left around it.
std::vector<float> node_masses(const Cracks& cracks, const Mask& mask, double areal_density);

}  // namespace tatter::tear
