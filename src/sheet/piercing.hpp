// Whether sheets pass through themselves or each other as they lie. The solver cannot tell: it
// only keeps a motion from making them do so.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "math/vec.hpp"

namespace tatter {

struct PlacedCells {
    std::array<int, 2> nodes;  // along each side
    std::vector<Vec3f> positions;
    std::vector<float> whole;  // at each cell's first node; a cell with 0 is left out
};

bool any_cell_is_pierced(std::span<const PlacedCells> sheets);

}  // namespace tatter
