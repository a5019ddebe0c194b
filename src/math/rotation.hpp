// Rotations of a right-handed space, as matrices.
#pragma once

#include <cmath>
#include <numbers>

#include "math/vec.hpp"

namespace tatter {

constexpr double radians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}

// Anticlockwise by this many radians, seen from the tip of the axis (0, 1 or 2).
inline Mat3d rotation_about(int axis, double angle) {
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    Mat3d matrix = Mat3d::diagonal(1);
    matrix[first][first] = matrix[second][second] = std::cos(angle);
    matrix[second][first] = std::sin(angle);
    matrix[first][second] = -std::sin(angle);
    return matrix;
}

// About the world's x, then y, then z, as a sheet's `rotation` turns it.
inline Mat3d world_rotation(const Vec3d& degrees) {
    return rotation_about(2, radians(degrees.z)) * rotation_about(1, radians(degrees.y)) *
           rotation_about(0, radians(degrees.x));
}

// About the object's own x, then its new y, then its new z: the Euler order XYZ of three.js.
inline Mat3d euler_rotation(const Vec3d& angles) {
    return rotation_about(0, angles.x) * rotation_about(1, angles.y) * rotation_about(2, angles.z);
}

}  // namespace tatter
