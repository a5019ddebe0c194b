// A sheet's nodes as the scene places and holds them.
#pragma once

#include <array>
#include <vector>

#include "math/vec.hpp"
#include "sheet/lattice.hpp"

namespace tatter {

struct PinnedNode {
    int node = 0;
    int hold = 0;  // among the sheet's pins and then its clamps, or `frame`
    static constexpr int frame = -1;
};

struct LoadedNode {
    int node = 0;
    int load = 0;
    double share = 0;  // of that load
};

// Vectors are by node; arrays of two are for the span or the yarn along each axis.
struct Body {
    Lattice lattice;
    std::vector<Vec3f> positions;
    Vec3f velocity;
    std::vector<float> masses;                        // kg
    std::array<std::vector<float>, 2> yarns;          // that the span stands for
    std::array<std::vector<float>, 2> inverse_gauge;  // 1/m
    std::array<std::vector<float>, 2> rigidity;       // N m: bending stiffness x width / length
    std::vector<PinnedNode> pinned;  // by ascending node; a later hold takes one from an earlier
    std::vector<LoadedNode> loaded;  // in order of node; none is pinned
};

Body place_body(const SheetSpec& sheet);

}  // namespace tatter
