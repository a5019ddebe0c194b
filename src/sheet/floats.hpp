// How tightly a weave binds its yarns.
#pragma once

#include <vector>

#include "sheet/lattice.hpp"
#include "sheet/weave.hpp"

namespace tatter {

// For each node, how often the yarns of its block change face, over how often those of a 3/1 twill
// do. Yarns press on each other where they change face, so friction and shear stiffness go as this.
std::vector<float> binding_of(const Weave& weave, const Lattice& lattice);

}  // namespace tatter
