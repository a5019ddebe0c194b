// Which yarns a scene's cuts sever, where and when.
#pragma once

#include <vector>

#include "sheet/lattice.hpp"

namespace tatter {

struct Severing {
    double time = 0;  // s
    int axis = 0;
    int node = 0;     // at which the span starts
    int yarn = 0;     // in the span's bundle
    float place = 0;  // of the crossing that is lost, in spans from the node
};

// In order of time.
std::vector<Severing> plan_cuts(const Lattice& lattice, const std::vector<CutSpec>& cuts);

}  // namespace tatter
