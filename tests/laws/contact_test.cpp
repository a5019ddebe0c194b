// Contact's force law and its geometry.
#include "laws/contact.hpp"

#include <gtest/gtest.h>

#include "math/closest.hpp"
#include "support/dice.hpp"

namespace tatter::laws {
namespace {

TEST(ContactLaw, PressureAndStiffnessAreDerivativesOfTheEnergy) {
    constexpr double range = 1e-3;
    constexpr double nudge = 1e-10;
    for (int k = 0; k < 60; ++k) {
        const double gap = -0.987e-3 + (k * 0.04e-3);
        const auto here = contact_pressure(gap, range);
        const auto wider = contact_pressure(gap + nudge, range);
        const auto closer = contact_pressure(gap - nudge, range);
        EXPECT_NEAR(here.force, (closer.energy - wider.energy) / (2 * nudge), 1e-5 * here.force)
            << gap;
        EXPECT_NEAR(here.stiffness, (closer.force - wider.force) / (2 * nudge),
                    1e-5 * here.stiffness)
            << gap;
    }
    EXPECT_NEAR(contact_pressure(0.7e-3, range).force, 4000, 400);
    EXPECT_EQ(contact_pressure(1.01e-3, range).force, 0);
}

TEST(ContactLaw, FrictionReachesCoulombsLimitOnceSliding) {
    const Vec3d slid = {3e-4, 4e-4, 0};
    EXPECT_NEAR(friction_secant(2.0, slid, 1.0 / 120) * length(slid), 2, 0.002);
}

// Two convex shapes are nearest where no corner of either lies further toward the other.
void expect_nearest(const Quartet<double>& points, const Weights<double>& weights,
                    int first_corners) {
    const Vec3d between = weighted(weights, points);
    double sum = 0;
    for (int a = 0; a < 4; ++a) {
        EXPECT_GE(a < first_corners ? weights[a] : -weights[a], -1e-12);
        sum += weights[a];
        for (int b = first_corners; b < 4 && a < first_corners; ++b) {
            EXPECT_GE(dot(points[a] - points[b], between), dot(between, between) - 1e-7);
        }
    }
    EXPECT_NEAR(sum, 0, 1e-12);
}

TEST(Closest, PointsAreNearestEvenForParallelAndCollapsedShapes) {
    test::Dice dice(5);
    for (int trial = 0; trial < 2000; ++trial) {
        Quartet<double> points = {dice.vector(1), dice.vector(1), dice.vector(1), dice.vector(1)};
        if (trial % 5 == 1) points[3] = points[2] + (points[1] - points[0]) * dice.between(-2, 2);
        if (trial % 5 == 2) points[3] = points[2];
        expect_nearest(points, closest_vertex_triangle(points), 1);
        expect_nearest(points, closest_edge_edge(points), 2);
    }
}

}  // namespace
}  // namespace tatter::laws
