// The air on a piece of sheet: pressure along its normal, and viscous drag.
#pragma once

#include <array>

#include "math/vec.hpp"

namespace tatter::laws {

inline constexpr float broadside_drag = 1.2f;  // coefficient of a flat plate
inline constexpr float lift_slope = 2;         // per radian, for a plate about as wide as long
inline constexpr float edge_on_drag =
    0.007f;  // m/s: viscous drag that acts every way, over density

// Where a node lies on its piece, in sheet coordinates.
template <class Real>
struct Planform {
    std::array<Real, 2> offset;  // m from the middle
    std::array<Real, 2> half;    // m from the middle to the sides
};

// The depth of air that moves with a plate, in m: that of a long strip times Pabst's factor for
// its ends.
inline double carried_air(double width, double height) {
    const double aspect = max(width, height) / min(width, height);
    return 0.7854 * min(width, height) * aspect / std::hypot(1, aspect) *
           (1 - (0.425 * aspect / (1 + (aspect * aspect))));
}

template <class Real>
struct AirResponse {
    Mat3<Real> drag;    // N s/m^3 on the velocity through the air
    Vec3<Real> normal;  // zero for a strand or a crumb
};

// `velocity` is through the air, and `viscous` in N s/m^3. A severed yarn's tangent is given as
// zero: viscous drag acts along the normal of a sheet, across a strand, and every way on a crumb.
template <class Real>
AirResponse<Real> air_response(const Vec3<Real>& x_tangent, const Vec3<Real>& y_tangent,
                               const Vec3<Real>& velocity, const Planform<Real>& planform,
                               const Real& density, const Real& viscous) {
    const Vec3<Real> first = normalized(x_tangent);
    const Vec3<Real> second = normalized(y_tangent - first * dot(first, y_tangent));
    const Vec3<Real> normal = cross(first, second);
    const Real u = dot(velocity, first);
    const Real v = dot(velocity, second);
    // From -1 at the trailing edge to 1 at the leading one. Lift is centred a quarter of the way
    // back, which is what makes a falling sheet pitch up and swing.
    const Real ahead = (u * planform.offset[0] + v * planform.offset[1]) /
                       (abs(u) * planform.half[0] + abs(v) * planform.half[1] + 1e-12f);
    const Real pressure = 0.5f * density *
                          (broadside_drag * abs(dot(velocity, normal)) +
                           (0.75f * lift_slope) * square(1.0f + ahead) * sqrt(u * u + v * v));
    return {Mat3<Real>::diagonal(viscous) + outer(normal * pressure, normal) -
                (outer(first, first) + outer(second, second)) *
                    positive_part(viscous - edge_on_drag * density),
            normal};
}

}  // namespace tatter::laws
