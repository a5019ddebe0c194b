// What is left of cloth as plain triangles and lines, for programs that know nothing of yarns.
#pragma once

#include <array>
#include <vector>

#include "sheet/surface.hpp"

namespace tatter {

// Lists of node indices.
struct Elements {
    std::vector<std::array<int, 3>> triangles;  // anticlockwise from the front
    std::vector<std::array<int, 2>> lines;      // spans that are the side of no triangle
};

Elements elements_of(const Surface& sheet);

}  // namespace tatter
