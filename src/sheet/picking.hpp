// What a ray from a pointer hits.
#pragma once

#include <optional>

#include "sheet/lattice.hpp"
#include "sheet/surface.hpp"

namespace tatter {

struct RayHit {
    Pair at = {};         // sheet coordinates
    double distance = 0;  // in lengths of the ray's direction
};

// The nearest material as it is drawn. The ray passes through holes.
std::optional<RayHit> cast_ray(const Lattice& lattice, const Surface& surface, const Vec3d& origin,
                               const Vec3d& direction);

}  // namespace tatter
