// Paper as a thin orthotropic plate. A cell stretches, shears and twists, and a node bends along x
// and along y.
#pragma once

#include <array>

#include "laws/arm.hpp"

namespace tatter::laws {

struct Shell {
    std::array<float, 2> span = {};     // m between nodes
    std::array<float, 2> stretch = {};  // N/m along x and y, with the other held
    float coupling = 0;                 // N/m of one tension for a strain along the other
    float shear = 0;                    // N/m
    float bending_damping = 0;          // s

    float area() const { return span[0] * span[1]; }
};

// Corner k of a cell is at (k & 1, k >> 1).
constexpr int column_of(int corner) {
    return corner & 1;
}
constexpr int row_of(int corner) {
    return corner >> 1;
}
constexpr float side_of(int index) {
    return index == 0 ? -1.0f : 1.0f;
}

// The sign of a corner's part in the cell's warp.
constexpr float warping_of(int corner) {
    return side_of(column_of(corner)) * side_of(row_of(corner));
}

// A cell's sides over their rest lengths: bottom and top, left and right.
template <class Real>
struct Cell {
    std::array<Vec3<Real>, 2> x;
    std::array<Vec3<Real>, 2> y;
    // A cell that folds on one diagonal shortens the other, which would count as shear and lock
    // any crease across the grid. That is allowed for: fully at 1 or -1, by which diagonal it is.
    Real fold = Real(0.0f);

    // From the vectors between corner 0 and the others.
    static Cell of(const Shell& shell, const Vec3<Real>& to_1, const Vec3<Real>& to_2,
                   const Vec3<Real>& to_3) {
        const Real per_x(1 / shell.span[0]);
        const Real per_y(1 / shell.span[1]);
        return {{to_1 * per_x, (to_3 - to_2) * per_x}, {to_2 * per_y, (to_3 - to_1) * per_y}};
    }

    // How far it is from a parallelogram, over the root of its area.
    Vec3<Real> warp(const Shell& shell) const {
        return (x[1] - x[0]) * Real(std::sqrt(shell.span[0] / shell.span[1]));
    }
    Vec3<Real> mean_x() const { return (x[0] + x[1]) * Real(0.5f); }
    Vec3<Real> mean_y() const { return (y[0] + y[1]) * Real(0.5f); }
};

// A strain, or a tension in N/m, on each side of a cell and in shear.
template <class Real>
struct InPlane {
    std::array<Real, 2> x;
    std::array<Real, 2> y;
    Real shear;

    static constexpr int count = 5;
    template <class Value>
    static InPlane from(const Value& value) {
        return {{value(0), value(1)}, {value(2), value(3)}, value(4)};
    }
    const Real& operator[](int k) const { return k < 2 ? x[k] : k < 4 ? y[k - 2] : shear; }

    Real mean_x() const { return 0.5f * (x[0] + x[1]); }
    Real mean_y() const { return 0.5f * (y[0] + y[1]); }
};

// The shear that a whole fold on a diagonal would seem to be.
template <class Real>
Real folding_shear(const Shell& shell, const Cell<Real>& cell) {
    return 0.25f * dot(cell.warp(shell), cell.warp(shell));
}

// The part of Green's strain that is quadratic in the sides.
template <class Real>
InPlane<Real> squares_of(const Shell& shell, const Cell<Real>& cell) {
    const auto half_square = [](const Vec3<Real>& side) { return 0.5f * dot(side, side); };
    return {{half_square(cell.x[0]), half_square(cell.x[1])},
            {half_square(cell.y[0]), half_square(cell.y[1])},
            dot(cell.mean_x(), cell.mean_y()) + cell.fold * folding_shear(shell, cell)};
}

template <class Real>
InPlane<Real> strain_of(const Shell& shell, const Cell<Real>& cell) {
    const InPlane<Real> squares = squares_of(shell, cell);
    return InPlane<Real>::from([&](int k) { return k < 4 ? squares[k] - 0.5f : squares[k]; });
}

template <class Real>
InPlane<Real> tension_of(const Shell& shell, const InPlane<Real>& strain) {
    const Real from_y = shell.coupling * strain.mean_y();
    const Real from_x = shell.coupling * strain.mean_x();
    return {{shell.stretch[0] * strain.x[0] + from_y, shell.stretch[0] * strain.x[1] + from_y},
            {shell.stretch[1] * strain.y[0] + from_x, shell.stretch[1] * strain.y[1] + from_x},
            shell.shear * strain.shear};
}

template <class Real>
Real membrane_energy(const Shell& shell, const InPlane<Real>& strain) {
    const InPlane<Real> tension = tension_of(shell, strain);
    Real sum = 2.0f * tension.shear * strain.shear;
    for (int k = 0; k < 4; ++k) sum = sum + tension[k] * strain[k];
    return sum * (0.25f * shell.area());
}

// The mean tension, and the distance from it to either principal one.
template <class Real>
struct Mohr {
    Real centre;
    Real radius;

    static Mohr of(const InPlane<Real>& tension) {
        const Real half_difference = 0.5f * (tension.mean_x() - tension.mean_y());
        return {0.5f * (tension.mean_x() + tension.mean_y()),
                sqrt(square(half_difference) + square(tension.shear) + 1e-20f)};
    }
};

// Without what would buckle the cell, so that its stiffness stays positive semidefinite.
template <class Real>
InPlane<Real> pulling_part(const InPlane<Real>& tension) {
    const Mohr<Real> circle = Mohr<Real>::of(tension);
    const Real least = circle.centre - circle.radius;
    const Real kept = (positive_part(circle.centre + circle.radius) - positive_part(least)) /
                      (2.0f * circle.radius);
    const auto side = [&](const Real& own, const Real& mean) {
        return positive_part(least) + kept * (mean - least) + positive_part(own - mean);
    };
    return {{side(tension.x[0], tension.mean_x()), side(tension.x[1], tension.mean_x())},
            {side(tension.y[0], tension.mean_y()), side(tension.y[1], tension.mean_y())},
            kept * tension.shear};
}

// The derivatives by one corner of the strains that it has a part in.
template <class Real>
struct CornerSlopes {
    Vec3<Real> x;
    Vec3<Real> y;
    Vec3<Real> shear;
};

template <class Real>
CornerSlopes<Real> slopes_at(const Shell& shell, const Cell<Real>& cell, int corner) {
    const float along_x = side_of(column_of(corner)) / shell.span[0];
    const float along_y = side_of(row_of(corner)) / shell.span[1];
    return {
        cell.x[row_of(corner)] * Real(along_x), cell.y[column_of(corner)] * Real(along_y),
        cell.mean_y() * Real(0.5f * along_x) + cell.mean_x() * Real(0.5f * along_y) +
            cell.warp(shell) * (cell.fold * (0.5f * warping_of(corner) / std::sqrt(shell.area())))};
}

// Of the membrane's energy, by one corner.
template <class Real>
Vec3<Real> membrane_gradient(const Shell& shell, const Cell<Real>& cell,
                             const InPlane<Real>& tension, int corner) {
    const CornerSlopes<Real> slopes = slopes_at(shell, cell, corner);
    return (slopes.x * (0.5f * tension.x[row_of(corner)]) +
            slopes.y * (0.5f * tension.y[column_of(corner)]) + slopes.shear * tension.shear) *
           Real(shell.area());
}

// The block of its Hessian between corners i and j, which is exact if `tension` is the cell's own
// and does not press its fold further.
template <class Real>
Mat3<Real> membrane_block(const Shell& shell, const Cell<Real>& cell, const InPlane<Real>& tension,
                          int i, int j) {
    const CornerSlopes<Real> a = slopes_at(shell, cell, i);
    const CornerSlopes<Real> b = slopes_at(shell, cell, j);
    const float area = shell.area();
    const float same_row = row_of(i) == row_of(j) ? 0.5f * area : 0;
    const float same_column = column_of(i) == column_of(j) ? 0.5f * area : 0;
    const auto across = [](int m, int n) { return side_of(column_of(m)) * side_of(row_of(n)); };
    const Real coupled(0.25f * area * shell.coupling);
    const Real turning =
        tension.x[row_of(i)] *
            (same_row * side_of(column_of(i)) * side_of(column_of(j)) / square(shell.span[0])) +
        tension.y[column_of(i)] *
            (same_column * side_of(row_of(i)) * side_of(row_of(j)) / square(shell.span[1])) +
        tension.shear * (0.25f * (across(i, j) + across(j, i))) +
        positive_part(tension.shear * cell.fold) * (0.5f * warping_of(i) * warping_of(j));
    return outer(a.x, b.x * Real(same_row * shell.stretch[0]) + b.y * coupled) +
           outer(a.y, b.y * Real(same_column * shell.stretch[1]) + b.x * coupled) +
           outer(a.shear, b.shear * Real(area * shell.shear)) + Mat3<Real>::diagonal(turning);
}

// A signed angle of bending, above 0 where the front is hollow, and its derivatives by the four
// arms of a node or the four corners of a cell. It is 4 tan(angle / 4), which unlike a second
// difference still grows at a dead fold.
template <class Real>
struct Flexure {
    Real amount;
    std::array<Vec3<Real>, 4> by;
};

// Keeps a normal finite where a fold has flattened the tangents that it comes from.
inline constexpr float least_normal_squared = 1e-3f;

// Of the line through a node along `axis`. An arm that is missing has no direction.
template <class Real>
Flexure<Real> bend_of(const std::array<Arm<Real>, 4>& arms, int axis) {
    const Vec3<Real> along = arms[axis].direction - arms[axis + 2].direction;
    const Vec3<Real> other = arms[1 - axis].direction - arms[3 - axis].direction;
    const Vec3<Real> kink = arms[axis].direction + arms[axis + 2].direction;
    const Real hand(axis == 0 ? 1.0f : -1.0f);
    const Vec3<Real> upward = cross(along, other) * hand;
    const Real inverse = 1.0f / sqrt(dot(upward, upward) + least_normal_squared);
    const Vec3<Real> normal = upward * inverse;
    const Real chord = sqrt(dot(along, along) + 1e-8f);
    const Real gain = 4.0f / (2.0f + chord);
    const Real height = dot(kink, normal);
    const Real amount = height * gain;

    const Vec3<Real> tilt = (kink - normal * height) * (inverse * gain * hand);
    const Vec3<Real> by_along = cross(other, tilt) - along * (0.25f * amount * gain / chord);
    const Vec3<Real> by_other = cross(tilt, along);
    const auto by_arm = [&](int k) {
        const Real sign(k < 2 ? 1.0f : -1.0f);
        const Vec3<Real> by_direction =
            k % 2 == axis ? normal * gain + by_along * sign : by_other * sign;
        return arms[k].across(by_direction) * arms[k].inverse_length;
    };
    return {amount, {by_arm(0), by_arm(1), by_arm(2), by_arm(3)}};
}

// The twist of a cell, times the root of its area.
template <class Real>
Flexure<Real> twist_of(const Shell& shell, const Cell<Real>& cell) {
    const float side = std::sqrt(shell.area());
    const Vec3<Real> warp = cell.warp(shell);
    const Vec3<Real> upward = cross(cell.mean_x(), cell.mean_y());
    const Real size = sqrt(dot(upward, upward) + least_normal_squared);
    const Real inverse = 1.0f / size;
    const Vec3<Real> normal = upward * inverse;
    const Real gain = 2.0f / (1.0f + size);
    const Real height = dot(warp, normal);
    const Real amount = height * gain;

    const Vec3<Real> tilt = ((warp - normal * height) * inverse - normal * (0.5f * amount)) * gain;
    const Vec3<Real> by_x = cross(cell.mean_y(), tilt) * Real(0.5f / shell.span[0]);
    const Vec3<Real> by_y = cross(tilt, cell.mean_x()) * Real(0.5f / shell.span[1]);
    const auto by_corner = [&](int k) {
        const float x = side_of(column_of(k));
        const float y = side_of(row_of(k));
        return normal * (gain * (x * y / side)) + by_x * Real(x) + by_y * Real(y);
    };
    return {amount, {by_corner(0), by_corner(1), by_corner(2), by_corner(3)}};
}

}  // namespace tatter::laws
