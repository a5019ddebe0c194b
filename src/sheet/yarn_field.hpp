// The state of every yarn, span by span. Forces, picking and coverage all follow from it.
#pragma once

#include <array>
#include <vector>

#include "sheet/lattice.hpp"
#include "sheet/surface.hpp"

namespace tatter {

// Where the yarns along one axis are severed. The vectors of yarns are in the order of yarn_index.
struct YarnGaps {
    std::vector<int> severed;  // for each node, a bit for each yarn of its span
    std::vector<float>
        from;  // the stretch of weave that a severed yarn has left, in spans from the node
    std::vector<float> to;
};

// The yarns along one axis as they were woven and worn.
struct YarnFamily {
    std::vector<float>
        section;  // over a sound yarn's of usual size: its harmonic mean along the span
    std::vector<float> strength;  // N, at the weakest crossing
    std::vector<float> weakest;   // the place of that crossing in the span
    YarnGaps gaps;
};

struct YarnField {
    std::array<YarnFamily, 2> families;
    std::vector<float> pressure;  // for each node, the crossing force over that of sound 3/1 twill
    std::vector<Crossing> crossings;  // before any gap is taken out
};

inline int yarn_index(const Lattice& lattice, int node, int yarn) {
    return (yarn * lattice.count()) + node;
}

YarnField weave_yarns(const SheetSpec& sheet);

// Removes the yarns along one axis from the crossings that they have left.
void open_gaps(const Lattice& lattice, int axis, const YarnGaps& gaps,
               std::vector<Crossing>& crossings);

}  // namespace tatter
