// Sheets in the air, against the drag of a flat plate.
#include <gtest/gtest.h>

#include "paper/papers.hpp"

namespace tatter::test {
namespace {

Scene level(Scene scene, double tilt = 0) {
    scene.sheets[0].rotation = {-90, 0, tilt};
    return scene;
}

double speed_after(const Scene& scene, double seconds) {
    World world(scene, one_thread());
    run_until(world, seconds);
    return -velocity_of(world, 0).y;
}

TEST(Air, HardlySlowsASheetThatFallsEdgeDown) {
    EXPECT_NEAR(speed_after(a4(), 0.25) / (0.25 * gravity), 1, 0.03);
}

TEST(Air, CarriesALooseSheetUpToItsOwnSpeedAndNoFurther) {
    Scene scene = paper({0.1, 0.1}, {9, 9});
    scene.gravity = {0, 0, 0};
    scene.air.wind = {0, 0, 2};
    World world(scene, one_thread());
    run_until(world, 2);
    EXPECT_GT(velocity_of(world, 0).z, 1.9);
    EXPECT_LT(velocity_of(world, 0).z, 2);
}

TEST(Air, SwingsATiltedSheetFromSideToSideWithoutGusts) {
    World world(level(a4(), 10), one_thread());
    int reversals = 0;
    double heading = -1;  // it first slides downhill
    while (centre_of(world, 0).y > -2) {
        world.step();
        if (velocity_of(world, 0).x * heading > -0.1) continue;
        heading = -heading;
        ++reversals;
    }
    EXPECT_GE(reversals, 2);
}

Scene flag(double wind, double gusts) {
    Scene scene = paper({0.24, 0.16}, {16, 11});
    scene.air = {1.2, {wind, 0, 0}, gusts};
    scene.sheets[0].pins = {side(scene.sheets[0], 0, -1)};
    return scene;
}

TEST(Air, WavesAFlagBothWaysInGusts) {
    World world(flag(3, 0.3), one_thread());
    Pair reached = {0, 0};
    while (world.time() < 2) {
        world.step();
        const double z = world.probe(0, {0.12, 0}).z;
        reached = {min(reached[0], z), max(reached[1], z)};
    }
    EXPECT_LT(reached[0], -0.01);
    EXPECT_GT(reached[1], 0.01);
    EXPECT_EQ(first_sheet(world).pieces, 1);
}

TEST(Air, LeavesAFlagFiniteInAHundredMetresASecond) {
    World world(flag(100, 0.1), one_thread());
    run_until(world, 0.3);
    for (const Vec3f& velocity : world.sheet(0).velocities()) ASSERT_LT(length(velocity), 1000);
    EXPECT_NEAR(first_sheet(world).mass, 0.08 * 0.24 * 0.16, 1e-8);
}

}  // namespace
}  // namespace tatter::test
