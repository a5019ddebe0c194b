// Where a layout puts a sheet.
#pragma once

#include "math/vec.hpp"

namespace tatter {

struct Place {
    Vec3d position = {};  // of the flat sheet's centre
    Mat3d turn = Mat3d::diagonal(1);
    double scale = 1;
    double bias = 1;  // from 0 to 1: how much of its deformers the sheet takes
};

}  // namespace tatter
