// Tells the kernels which pieces are loose.
#pragma once

#include <vector>

#include "solve/machine.hpp"

namespace tatter::solve {

struct LooseCounts {
    int nodes = 0;
    int chunks = 0;
    int pieces = 0;
};

// `loose` lists the packed nodes of each piece.
LooseCounts write_loose_pieces(Machine& machine, const Layout& at,
                               const std::vector<std::vector<int>>& loose);

}  // namespace tatter::solve
