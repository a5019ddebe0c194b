// The weave's laws against finite differences, invariance, and figures worked out by hand.
#include <gtest/gtest.h>

#include <numbers>

#include "laws/star.hpp"
#include "support/dice.hpp"

namespace tatter::laws {
namespace {

using test::Dice;
using Arms = std::array<Vec3d, 4>;

constexpr Yarn warp = {10, 180, 0.025f, 5, 2e-4f, 0.4e-3f};
constexpr Yarn weft = {6, 140, 0.03f, 3, 2e-4f, 0.4e-3f};
constexpr Cloth denim = {{weft, warp}, {3.42e-3f, 3.48e-3f}, {0.25f, 0.35f, 55, 0.956f}, 0.02f};
constexpr double rate = 120;
constexpr double nudge = 1e-9;  // m

Arms rest_arms() {
    const double x = denim.span[0];
    const double y = denim.span[1];
    return {{{x, 0, 0}, {0, y, 0}, {-x, 0, 0}, {0, -y, 0}}};
}

Arms strained_arms(Dice& dice) {
    Arms arms = rest_arms();
    const double reach = std::pow(10, dice.between(-4.5, -2.8));
    for (Vec3d& arm : arms) arm += dice.vector(reach);
    return arms;
}

// `history` scales how far the last step's state is from rest.
Star<double> random_star(Dice& dice, double history) {
    Star<double> star;
    for (int axis = 0; axis < 2; ++axis) {
        const double yarns = dice.between(0.5, 9);
        star.spans[axis] = {yarns,
                            yarns + 1,
                            history * dice.between(0, 2e-4),
                            1.0 / denim.span[axis],
                            history * dice.between(-0.05, 0.05),
                            1e9};
        star.hinges[axis] = {dice.between(1e-5, 2e-4), history * dice.between(0, 0.5)};
    }
    for (Corner<double>& corner : star.corners)
        corner = {dice.between(0, 3e-6), dice.between(0.2, 0.8)};
    return star;
}

StarResponse<double> respond(Star<double> star, const Arms& arms) {
    for (int k = 0; k < 4; ++k) star.arms[k] = Arm<double>::of(arms[k]);
    return star_response(denim, star, rate);
}

Arms moved(Arms arms, const Arms& by, double scale) {
    for (int k = 0; k < 4; ++k) arms[k] += by[k] * scale;
    return arms;
}

Arms times_hessian(const StarResponse<double>& r, const Arms& v) {
    Arms product;
    for (int k = 0; k < 4; ++k) {
        product[k] = r.own[k] * v[k] + r.next[k] * v[(k + 1) % 4] +
                     v[(k + 3) % 4] * r.next[(k + 3) % 4] +
                     (k < 2 ? r.opposite[k] * v[k + 2] : v[k - 2] * r.opposite[k - 2]);
    }
    return product;
}

Arms random_direction(Dice& dice) {
    return {dice.vector(1), dice.vector(1), dice.vector(1), dice.vector(1)};
}

TEST(Star, ForcesAreTheGradientOfTheEnergy) {
    Dice dice(1);
    for (int trial = 0; trial < 500; ++trial) {
        const Star<double> star = random_star(dice, 1);
        const Arms arms = strained_arms(dice);
        const StarResponse<double> response = respond(star, arms);
        for (int entry = 0; entry < 12; ++entry) {
            Arms unit;
            unit[entry / 3][entry % 3] = 1;
            const double slope = (respond(star, moved(arms, unit, nudge)).energy -
                                  respond(star, moved(arms, unit, -nudge)).energy) /
                                 (2 * nudge);
            ASSERT_NEAR(response.gradient[entry / 3][entry % 3], slope,
                        1e-6 + (1e-5 * length(response.gradient[entry / 3])))
                << trial << " " << entry;
        }
    }
}

TEST(Star, HasNoNetTorque) {
    Dice dice(2);
    for (int trial = 0; trial < 200; ++trial) {
        const Arms arms = strained_arms(dice);
        const StarResponse<double> response = respond(random_star(dice, 1), arms);
        Vec3d torque;
        double scale = 0;
        for (int k = 0; k < 4; ++k) {
            torque += cross(arms[k], response.gradient[k]);
            scale += length(arms[k]) * length(response.gradient[k]);
        }
        ASSERT_LT(length(torque), 1e-6 * scale);
    }
}

TEST(Star, StiffnessIsTheDerivativeOfTheForcesWhenAlmostUnstressed) {
    Dice dice(3);
    for (int trial = 0; trial < 100; ++trial) {
        const Star<double> star = random_star(dice, 0);
        const Arms arms =
            moved(rest_arms(), rest_arms(), 1e-6);  // off the kink between push and pull
        const Arms direction = random_direction(dice);
        const Arms expected = times_hessian(respond(star, arms), direction);
        const auto ahead = respond(star, moved(arms, direction, nudge)).gradient;
        const auto behind = respond(star, moved(arms, direction, -nudge)).gradient;
        for (int entry = 0; entry < 12; ++entry) {
            const double slope = (ahead[entry / 3] - behind[entry / 3])[entry % 3] / (2 * nudge);
            ASSERT_NEAR(expected[entry / 3][entry % 3], slope, 0.01 + (1e-3 * abs(slope)));
        }
    }
}

TEST(Star, StiffnessIsNeverNegativeEvenInADeadFold) {
    Dice dice(4);
    for (int trial = 0; trial < 2000; ++trial) {
        Arms arms = random_direction(dice);
        if (trial % 2 == 0) arms[2] = arms[0] + dice.vector(0.05);
        const StarResponse<double> response = respond(random_star(dice, 1), moved({}, arms, 4e-3));
        // Any direction, and one that runs along an arm, which only a wrong coupling would soften.
        Arms direction = random_direction(dice);
        if (trial % 4 == 0) direction = {dice.vector(0.01), {}, arms[2], {}};
        const Arms product = times_hessian(response, direction);
        double curvature = 0;
        for (int k = 0; k < 4; ++k) curvature += dot(direction[k], product[k]);
        ASSERT_GE(curvature, -1e-6) << trial;
    }
}

TEST(Yarn, PeaksAtItsPublishedStrain) {
    EXPECT_NEAR(strain_at(warp, 11.0), 0.073, 5e-4);
    EXPECT_NEAR(strain_at(weft, 8.5), 0.075, 5e-4);
    for (const double strain : {0.001, 0.02, 0.025, 0.06}) {
        EXPECT_NEAR(strain_at(warp, tension(warp, strain).force), strain, 1e-8);
    }
}

TEST(Yarn, TakesTheSameWorkToBreakInASpanOfAnyLength) {
    for (const float span : {0.58e-3f, 3.48e-3f, 14e-3f}) {
        constexpr double opening = 1e-7;
        double work = 0;
        for (int k = 0; k < 6000; ++k) {
            const double strain = strain_at(warp, 11.0) + ((k + 0.5) * opening / span);
            work += cohesion(warp, strain, 11.0, span) * tension(warp, strain).force * opening;
        }
        EXPECT_NEAR(work, 2.2e-3, 1e-6) << span;
    }
}

// Friction ramps the tension up from the cut at `grip` N/m.
TEST(Yarn, WithdrawsByTheStretchOfItsShearLagLength) {
    constexpr double force = 8;
    constexpr double grip = 151;
    constexpr int pieces = 10000;
    double stretch = 0;
    for (int k = 0; k < pieces; ++k) {
        stretch += strain_at(warp, force * (k + 0.5) / pieces) * force / grip / pieces;
    }
    EXPECT_NEAR(withdrawal(warp, force, grip), stretch, 1e-7);
}

TEST(Crossing, LocksLaterWhenWornAndGripsHarderUnderTension) {
    const auto degrees = [](double section) {
        return 2 * std::asin(locking_chord(denim.crossings, section) / 2) * 180 / std::numbers::pi;
    };
    EXPECT_NEAR(degrees(1), 17, 0.5);
    EXPECT_NEAR(degrees(0.5), 47, 0.5);
    EXPECT_NEAR(sliding_force(denim.crossings, 1.0, 0.0), 0.0875, 1e-6);
    EXPECT_NEAR(sliding_force(denim.crossings, 1.0, 5.0), 0.6125, 1e-6);
}

TEST(Crossing, PassesOnNoMoreLoadThanItsFriction) {
    EXPECT_NEAR(overload(0.0, 5.0, 10.0), 1, 1e-6);
    EXPECT_NEAR(overload(1.0, 5.0, 10.0), 1.3, 1e-6);
    EXPECT_NEAR(overload(4.0, 1.0, 10.0), 1.1, 1e-6);
}

}  // namespace
}  // namespace tatter::laws
