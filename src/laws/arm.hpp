// The vector from a node to a neighbour.
#pragma once

#include "math/vec.hpp"

namespace tatter::laws {

template <class Real>
struct Arm {
    Vec3<Real> direction;
    Real length;
    Real inverse_length;

    static Arm of(const Vec3<Real>& vector) {
        const Real length = sqrt(dot(vector, vector) + 1e-14f);
        const Real inverse = 1.0f / length;
        return {vector * inverse, length, inverse};
    }

    Vec3<Real> across(const Vec3<Real>& v) const { return v - direction * dot(direction, v); }
};

}  // namespace tatter::laws
