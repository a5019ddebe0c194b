// Paper's laws against finite differences, invariance, and shapes whose curvature is known.
#include "laws/shell.hpp"

#include <gtest/gtest.h>

#include "laws/contact.hpp"
#include "laws/obstacle.hpp"
#include "math/rotation.hpp"
#include "support/dice.hpp"

namespace tatter::laws {
namespace {

using test::Dice;
using Four = std::array<Vec3d, 4>;

constexpr Shell paper = {{5e-3f, 7e-3f}, {4e4f, 8e4f}, 1.5e4f, 2e4f, 0};
constexpr double nudge = 1e-8;  // m

Four around(const Four& rest, Dice& dice, double reach) {
    const Mat3d turn = world_rotation(dice.vector(180));
    Four points;
    for (int k = 0; k < 4; ++k) points[k] = turn * (rest[k] + dice.vector(reach));
    return points;
}

const Four rest_corners = {{{0, 0, 0}, {5e-3, 0, 0}, {0, 7e-3, 0}, {5e-3, 7e-3, 0}}};
const Four rest_arms = {{{5e-3, 0, 0}, {0, 7e-3, 0}, {-5e-3, 0, 0}, {0, -7e-3, 0}}};

Cell<double> cell_of(const Four& p, double fold = 0) {
    auto cell = Cell<double>::of(paper, p[1] - p[0], p[2] - p[0], p[3] - p[0]);
    cell.fold = fold;
    return cell;
}

Flexure<double> bend_at(const Four& arms, int axis) {
    using Each = Arm<double>;
    return bend_of<double>(
        {Each::of(arms[0]), Each::of(arms[1]), Each::of(arms[2]), Each::of(arms[3])}, axis);
}

template <class Function>
auto slope(const Function& function, Four points, int k, const Vec3d& direction) {
    points[k] += direction * nudge;
    const auto ahead = function(points);
    points[k] -= direction * (2 * nudge);
    return (ahead - function(points)) * (0.5 / nudge);
}

TEST(Membrane, HasTheGradientAndHessianOfItsEnergy) {
    Dice dice(1);
    for (int trial = 0; trial < 50; ++trial) {
        const Four p = around(rest_corners, dice, 1e-3);
        const double fold = std::copysign(dice.between(0, 1), strain_of(paper, cell_of(p)).shear);
        const auto strain = [&](const Four& q) { return strain_of(paper, cell_of(q, fold)); };
        const auto energy = [&](const Four& q) { return membrane_energy(paper, strain(q)); };
        const auto tension = [&](const Four& q) { return tension_of(paper, strain(q)); };
        const Vec3d direction = normalized(dice.vector(1));
        for (int i = 0; i < 4; ++i) {
            const auto gradient = [&](const Four& q) {
                return membrane_gradient(paper, cell_of(q, fold), tension(q), i);
            };
            EXPECT_NEAR(dot(gradient(p), direction), slope(energy, p, i, direction), 1e-3);
            for (int j = 0; j < 4; ++j) {
                const Vec3d change =
                    membrane_block(paper, cell_of(p, fold), tension(p), i, j) * direction;
                EXPECT_LT(length(change - slope(gradient, p, j, direction)), 1.0) << i << j;
            }
        }
    }
}

TEST(Membrane, IsNotStrainedByAFoldOnADiagonal) {
    constexpr Shell square_cells = {{1, 1}, {1, 1}, 0, 1, 0};
    for (const double degrees : {10, 90, 170}) {
        const double half = radians(degrees) / 2;
        const Vec3d middle = {0.5, 0.5, std::sin(half) / std::sqrt(2)};
        const Vec3d across = Vec3d{0.5, -0.5, 0} * std::cos(half);
        auto cell = Cell<double>::of(square_cells, middle + across, middle - across, {1, 1, 0});
        cell.fold = -1;
        EXPECT_NEAR(membrane_energy(square_cells, strain_of(square_cells, cell)), 0, 1e-12);
    }
}

TEST(Membrane, NeverStiffensByACompression) {
    Dice dice(2);
    for (int trial = 0; trial < 200; ++trial) {
        const auto kept =
            pulling_part(InPlane<double>::from([&](int) { return dice.within(100); }));
        EXPECT_GE(min(min(kept.x[0], kept.x[1]), min(kept.y[0], kept.y[1])), -1e-9);
        EXPECT_GE(kept.mean_x() * kept.mean_y(), square(kept.shear) - 1e-6);
    }
}

TEST(Flexure, HasTheDerivativesOfItsAmount) {
    Dice dice(3);
    for (int trial = 0; trial < 100; ++trial) {
        const Four arms = around(rest_arms, dice, 4e-3);
        const Four corners = around(rest_corners, dice, 3e-3);
        const Vec3d direction = normalized(dice.vector(1));
        const auto twist = [](const Four& p) { return twist_of(paper, cell_of(p)).amount; };
        for (int k = 0; k < 4; ++k) {
            EXPECT_NEAR(dot(twist_of(paper, cell_of(corners)).by[k], direction),
                        slope(twist, corners, k, direction), 1e-2);
            for (int axis = 0; axis < 2; ++axis) {
                const auto bend = [&](const Four& p) { return bend_at(p, axis).amount; };
                EXPECT_NEAR(dot(bend_at(arms, axis).by[k], direction),
                            slope(bend, arms, k, direction), 1e-2);
            }
        }
    }
}

TEST(Flexure, GivesTheCurvatureOfACylinderAtAnyAngle) {
    constexpr double curvature = 20;
    for (const double degrees : {0, 22, 45, 90, 120}) {
        const Vec3d across = {std::cos(radians(degrees)), std::sin(radians(degrees)), 0};
        const auto wrapped = [&](Four points) {
            for (Vec3d& p : points) {
                const double turn = dot(p, across) * curvature;
                p += across * ((std::sin(turn) - turn) / curvature);
                p.z = (1 - std::cos(turn)) / curvature;
            }
            return points;
        };
        EXPECT_NEAR(bend_at(wrapped(rest_arms), 0).amount / 5e-3, curvature * square(across.x),
                    0.05);
        EXPECT_NEAR(bend_at(wrapped(rest_arms), 1).amount / 7e-3, curvature * square(across.y),
                    0.05);
        EXPECT_NEAR(twist_of(paper, cell_of(wrapped(rest_corners))).amount / std::sqrt(35e-6),
                    curvature * across.x * across.y, 0.05);
    }
}

TEST(Barrier, HasTheDerivativesOfItsEnergy) {
    constexpr double range = 1e-3;
    const auto at = [&](double gap) { return iterate_barrier(gap, 0.4e-3, range, 1e5f); };
    for (const double gap : {-0.3e-3, 0.2e-3, 0.5e-3, 0.9e-3}) {
        const double h = 1e-9;
        EXPECT_NEAR((at(gap - h).energy - at(gap + h).energy) / (2 * h) / at(gap).force, 1, 1e-4);
        EXPECT_NEAR((at(gap - h).force - at(gap + h).force) / (2 * h) / at(gap).stiffness, 1, 1e-4);
    }
    EXPECT_EQ(at(range).force, 0);
}

TEST(Obstacle, LiesWhollyBehindThePlaneThatSeparatesItFromAPoint) {
    Dice dice(4);
    for (int trial = 0; trial < 200; ++trial) {
        const Mat3d turn = world_rotation(dice.vector(180));
        const Vec3d half = {0.1, dice.between(0, 0.1), dice.between(0, 0.1)};
        const Obstacle box = {
            {vec_cast<float>(turn.x), vec_cast<float>(turn.y), vec_cast<float>(turn.z)},
            vec_cast<float>(half)};
        const Vec3d point = dice.vector(0.2);
        const Separation<double> apart = separation(box, point, 0);
        double nearest = 1;
        for (int k = 0; k < 8; ++k) {
            const Vec3d corner =
                Vec3d{half.x * side_of(k & 1), half.y * side_of(k & 2), half.z * side_of(k & 4)} *
                turn;
            nearest = min(nearest, dot(point - corner, apart.normal));
        }
        EXPECT_NEAR(nearest, apart.gap, 1e-6);
    }
}

}  // namespace
}  // namespace tatter::laws
