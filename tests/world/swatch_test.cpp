// Laboratory tests on simulated swatches. Every figure is read from a reaction or a position, and
// compared with denim's published figures or with a closed form.
#include <gtest/gtest.h>

#include "world/swatches.hpp"

namespace tatter::test {
namespace {

constexpr Pair yarns_per_metre = {1 / 0.58e-3, 1 / 0.38e-3};  // that run along x, and along y

struct StripCase {
    int axis;
    std::array<int, 2> yarns_per_span;
    double strength;
};

class Strip : public testing::TestWithParam<StripCase> {};

TEST_P(Strip, BreaksAtTheStrengthOfItsYarns) {
    const auto [axis, yarns_per_span, strength] = GetParam();
    Scene scene = strip(axis, 0.05, 0.1, {row_along(axis, 1, 0.01), row_along(axis, 1.25, 0.12)});
    scene.sheets[0].yarns_per_span = yarns_per_span;
    World world(scene, {});
    run_until(world, 1);
    const double peak = first_sheet(world).clamps[1].peak_force;
    RecordProperty("peak", std::to_string(peak));
    EXPECT_NEAR(peak, strength, 0.1 * strength);

    // Yarns break in different places, and friction joins their ends until they are pulled clear.
    run_until(world, 1.3);
    const SheetReport report = first_sheet(world);
    EXPECT_GE(report.pieces, 2);
    EXPECT_LT(length(report.clamps[1].reaction), 0.01 * strength);
    EXPECT_GE(axis == 0 ? report.broken_picks : report.broken_warps, 0.05 * yarns_per_metre[axis]);
}

INSTANTIATE_TEST_SUITE_P(Swatch, Strip,
                         testing::Values(StripCase{1, {9, 6}, 1447}, StripCase{1, {3, 2}, 1447},
                                         StripCase{0, {9, 6}, 733}, StripCase{0, {3, 2}, 733}),
                         [](const auto& test) {
                             return std::string(test.param.axis == 0 ? "Weft" : "Warp") +
                                    std::to_string(test.param.yarns_per_span[0]);
                         });

TEST(Swatch, FollowsTheTensionCurve) {
    // One yarn's tension in N at 1, 2, 4 and 6% strain.
    const std::array<double, 4> strains = {0.01, 0.02, 0.04, 0.06};
    const std::array<std::array<double, 4>, 2> tensions = {
        {{0.2833, 1.0133, 3.59, 6.39}, {0.44, 1.56, 5.075, 8.675}}};
    for (int axis = 0; axis < 2; ++axis) {
        World world(strip(axis, 0.05, 0.1, {row_along(axis, 1, 0.01)}), {});
        for (int k = 0; k < 4; ++k) {
            run_until(world, strains[k] * 10);
            const SheetReport report = first_sheet(world);
            const double expected = tensions[axis][k] * 0.05 * yarns_per_metre[axis];
            EXPECT_NEAR(report.clamps[1].reaction[axis], expected, 0.02 * expected)
                << axis << " " << strains[k];
            EXPECT_NEAR(report.clamps[0].reaction[axis], -expected, 0.02 * expected);
        }
    }
}

TEST(Swatch, ShearsAt55NewtonsPerMetreAndLocksFrom17Degrees) {
    const auto stress = trellis_stress({5 * degree, 14 * degree, 16.5 * degree, 19 * degree,
                                        21 * degree, 26 * degree, 28 * degree});
    EXPECT_NEAR(stress[0] / (5 * degree), 55, 2);
    EXPECT_NEAR((stress[2] - stress[1]) / (2.5 * degree), 55, 5.5);
    EXPECT_NEAR((stress[6] - stress[5]) / (2 * degree), 20 * 55, 110);
    // Past the onset the excess stress grows as the square of the angle, so its root points back to
    // it.
    const auto excess = [&](int k, double angle) {
        return std::sqrt(stress[k] - (stress[2] * angle / 16.5));
    };
    EXPECT_NEAR(19 - (2 * excess(3, 19) / (excess(4, 21) - excess(3, 19))), 17, 0.5);
}

TEST(Swatch, YarnsPullOutAtTheFrictionOfTheirEmbeddedLength) {
    constexpr Pair grip = {230, 151};  // N/m on a pick, and on a warp
    for (int axis = 0; axis < 2; ++axis) {
        for (const double lap : {0.0105, 0.0175}) {
            World world(lapped_strip(axis, lap), {});
            run_until(world, 4);
            const double expected = grip[axis] * lap * 0.021 * yarns_per_metre[axis] / 2;
            EXPECT_NEAR(first_sheet(world).clamps[1].peak_force, expected, 0.1 * expected)
                << axis << " " << lap;
            run_until(world, 5.2);
            const SheetReport report = first_sheet(world);
            EXPECT_GE(report.pieces, 2);
            EXPECT_EQ(report.broken_warps + report.broken_picks, 0);
        }
    }
}

// Every second warp is cut on one line, so each of the rest has two broken neighbours.
TEST(Swatch, BrokenNeighboursOverloadAYarnOnlyInATightWeave) {
    const auto peak = [](double crossing_force) {
        Scene scene = strip(1, 0.021, 0.03, {row_along(1, 1, 0.003)});
        SheetSpec& sheet = scene.sheets[0];
        sheet.yarns_per_span = {6, 2};  // spans shorter than the sharing window
        sheet.material.crossing_force = crossing_force;
        sheet.cutouts = {{{-1, 0, 1, 0}, {2, 0}, 0}};
        World world(scene, {});
        run_until(world, 1);
        return first_sheet(world).clamps[1].peak_force;
    };
    EXPECT_NEAR(peak(0.25) / peak(10), 1.6 / 1.03, 0.15);
}

}  // namespace
}  // namespace tatter::test
