// Tells the kernels which pieces are loose.
#pragma once

#include <vector>

#include "sheet/pieces.hpp"
#include "solve/machine.hpp"

namespace tatter::solve {

struct LooseCounts {
    int nodes = 0;
    int chunks = 0;
    int pieces = 0;
};

LooseCounts write_loose_pieces(Machine& machine, const Layout& at, const Pieces& pieces,
                               const std::vector<int>& loose);

}  // namespace tatter::solve
