#include "shape/points.hpp"

#include <optional>

namespace tatter::shape {
namespace {

std::optional<Vec3d> unit(const Vec3d& vector) {
    const double size = length(vector);
    return size > 1e-12 && std::isfinite(size) ? std::optional(vector / size) : std::nullopt;
}

// The direction at right angles to `to` that is nearest to `wish`, or else to `fallback`.
Vec3d square_to(const Vec3d& to, const Vec3d& wish, const Vec3d& fallback) {
    return unit(wish - (to * dot(wish, to))).value_or(fallback);
}

}  // namespace

Facing facing(const Vec3d& along_x, const Vec3d& along_y) {
    constexpr Vec3d right = {1, 0, 0};
    constexpr Vec3d front = {0, 0, 1};
    const std::optional<Vec3d> x = unit(along_x);
    const std::optional<Vec3d> y = unit(along_y);
    const Vec3d tangent = x ? *x : y ? square_to(*y, right, front) : right;
    const std::optional<Vec3d> normal = y ? unit(cross(tangent, *y)) : std::nullopt;
    return {normal ? *normal : square_to(tangent, front, right), tangent};
}

}  // namespace tatter::shape
