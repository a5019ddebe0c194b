// Rays against a sheet's triangles, quick enough for every move of a mouse.
#pragma once

#include "sheet/paper_surface.hpp"
#include "sheet/picking.hpp"

namespace tatter {

std::optional<RayHit> cast_ray(const PaperSurface& paper, const Vec3d& origin,
                               const Vec3d& direction);

// It passes through holes, but also through loose threads, which only a Picker finds.
std::optional<RayHit> cast_ray_roughly(const Lattice& lattice, const Surface& cloth,
                                       const Vec3d& origin, const Vec3d& direction);

}  // namespace tatter
