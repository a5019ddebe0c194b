// Linear air drag.
#pragma once

#include "math/vec.hpp"

namespace tatter::laws {

// Projects a velocity onto the directions in which material meets the air: the normal of cloth, the
// plane across a strand, or every way for a loose crumb. A severed yarn's tangent is given as zero.
template <class Real>
Mat3<Real> drag_directions(const Vec3<Real>& first_tangent, const Vec3<Real>& second_tangent) {
    const Vec3<Real> first = normalized(first_tangent);
    const Vec3<Real> second = normalized(second_tangent - first * dot(first, second_tangent));
    return Mat3<Real>::diagonal(1.0f) - outer(first, first) - outer(second, second);
}

}  // namespace tatter::laws
