// The short lists of numbers that scenes are written in.
#pragma once

#include <array>

#include "math/vec.hpp"

namespace tatter {

using Pair = std::array<double, 2>;
using Triple = std::array<double, 3>;
using Rect = std::array<double, 4>;     // x0, y0, x1, y1 in sheet coordinates
using PathRow = std::array<double, 4>;  // scene time, then an offset in the world's x, y, z

inline Vec3d to_vec(const Triple& triple) {
    return {triple[0], triple[1], triple[2]};
}

}  // namespace tatter
