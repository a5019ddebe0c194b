// Where a ray meets a triangle (Moller and Trumbore 1997).
#pragma once

#include <array>
#include <optional>

#include "math/vec.hpp"

namespace tatter {

struct TriangleHit {
    std::array<double, 3> weights = {};  // of the corners
    double distance = 0;                 // in lengths of the ray's direction
};

inline std::optional<TriangleHit> ray_meets(const Vec3d& origin, const Vec3d& direction,
                                            const std::array<Vec3f, 3>& corners) {
    constexpr double seam = 1e-6;  // so that no ray slips between two triangles
    const Vec3d to_b = vec_cast<double>(corners[1] - corners[0]);
    const Vec3d to_c = vec_cast<double>(corners[2] - corners[0]);
    const Vec3d from_a = origin - vec_cast<double>(corners[0]);
    const double volume = dot(to_b, cross(direction, to_c));
    if (volume == 0) return std::nullopt;
    const double s = dot(from_a, cross(direction, to_c)) / volume;
    const double t = dot(direction, cross(from_a, to_b)) / volume;
    const double distance = dot(to_c, cross(from_a, to_b)) / volume;
    if (min(min(s, t), 1 - s - t) < -seam || distance < 0) return std::nullopt;
    return TriangleHit{{1 - s - t, s, t}, distance};
}

}  // namespace tatter
