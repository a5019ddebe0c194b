// The material that a pinch takes hold of.
#pragma once

#include <vector>

#include "sheet/pieces.hpp"
#include "sheet/surface.hpp"

namespace tatter {

struct PatchNode {
    int node = 0;
    double weight = 0;  // 1 within half the radius, falling to 0 at the radius
};

// Whether any yarn is left within `reach` of a point of the sheet, along x and y.
bool has_material(const Lattice& lattice, const Surface& surface, const Pair& point,
                  const Pair& reach);

// The nodes within `radius` of a point of the sheet that have material and are joined to that point
// by a path within 1.5 radii. Empty where the point is in a hole.
std::vector<PatchNode> patch_at(const Lattice& lattice, const Links& links, const Surface& surface,
                                const Pair& point, double radius);

// Where a point of the sheet is. Across a tear it stays with its nearest node's side.
Vec3d position_at(const Lattice& lattice, const Surface& surface, const Pair& point);

}  // namespace tatter
