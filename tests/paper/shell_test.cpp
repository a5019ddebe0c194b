// Paper that is hung, clamped, pulled and thrown, against closed forms.
#include <gtest/gtest.h>

#include "paper/papers.hpp"

namespace tatter::test {
namespace {

Scene cantilever(double overhang, int nodes) {
    Scene scene = afloat(paper({overhang, 0.02}, {nodes, 4}));
    scene.sheets[0].material.poisson = 0;
    scene.sheets[0].clamps = {side(scene.sheets[0], 0, -1)};
    return scene;
}

TEST(PaperStrip, IsClampedByRowsOfPinsAtTheLastOfThem) {
    const double overhang = std::cbrt(10 * 4e-4 / (0.08 * gravity));
    const double length = overhang * 32 / 30;
    Scene scene = cantilever(length, 33);
    scene.sheets[0].clamps.clear();
    scene.sheets[0].pins = {{{-1, -1, (length / 2) - overhang, 1}, {}}};
    scene.gravity = {0, 0, -gravity};
    scene.damping = 12;
    World world(scene, one_thread());
    run_until(world, 3);
    const Vec3d tip = world.probe(0, {length / 2, 0});
    EXPECT_NEAR(-tip.z / (tip.x - (length / 2) + overhang) / 1.066802, 1, 0.02);
}

TEST(PaperStrip, BendsByItsRigidityAlongAndAcrossTheGrain) {
    constexpr double length = 0.05;
    for (int axis = 0; axis < 2; ++axis) {
        Scene scene = afloat(paper({length, length}, {17, 17}, "printer"));
        SheetSpec& sheet = scene.sheets[0];
        sheet.clamps = {side(sheet, axis, -1)};
        scene.gravity = {0, 0, -gravity};
        scene.damping = 60;
        scene.solver.sleep = false;
        World world(scene, one_thread());
        run_until(world, 0.6);
        Pair end = {0, 0};
        end[axis] = length / 2;
        const double plate = sheet.material.bending[axis] / (1 - square(sheet.material.poisson));
        const double start = World(scene, one_thread()).probe(0, end).z;
        EXPECT_NEAR(
            (start - world.probe(0, end).z) / (0.08 * gravity * std::pow(length, 4) / (8 * plate)),
            1, 0.03);
    }
}

TEST(PaperStrip, StretchesAndNarrowsByItsModulusAndPoissonsRatio) {
    Scene scene = afloat(paper({0.02, 0.2}, {5, 41}));
    SheetSpec& sheet = scene.sheets[0];
    sheet.pins = {side(sheet, 1, -1), side(sheet, 1, 1, {row_along(1, 0.1, 4e-4)})};
    World world(scene, one_thread());
    run_until(world, 0.2);
    EXPECT_NEAR(first_sheet(world).pins[1].reaction.y / (sheet.material.stretch[1] * 0.02 * 0.002),
                1, 0.02);
    EXPECT_NEAR((1 - (world.probe(0, {0.01, 0}).x / 0.01)) / 0.002, 0.3, 0.01);
}

TEST(HungPaper, HardlyStretchesAndFallsAsleep) {
    Scene scene = a4();
    scene.sheets[0].grid.reset();
    scene.sheets[0].pins = {pin_at(-0.105, 0.1485), pin_at(0.105, 0.1485)};
    World world(scene, one_thread());
    run_until(world, 2);
    const SheetReport report = first_sheet(world);
    EXPECT_LT(report.stretch_p99, 1e-3);
    EXPECT_TRUE(report.asleep);
    EXPECT_NEAR(report.mass, 0.08 * 0.21 * 0.297, 1e-8);
    EXPECT_NEAR((report.pins[0].reaction + report.pins[1].reaction).y / (report.mass * gravity), 1,
                0.02);
}

TEST(HungPaper, StaysOnPinsThatAreTakenToTenMetresASecond) {
    Scene scene = a4();
    std::vector<PathRow> path;
    for (int k = 1; k <= 20; ++k) path.push_back(row_along(2, 0.01 * k, 25 * square(0.01 * k)));
    path.push_back(row_along(2, 0.4, 3));
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1, path)};
    World world(scene, one_thread());
    while (world.time() < 0.4 - 1e-9) {
        world.step();
        ASSERT_LT(first_sheet(world).stretch_p99, 0.05) << world.time();
    }
    EXPECT_LT(length(world.probe(0, {0.05, 0.1485}) - Vec3d{0.05, 0.1485, 3}), 1e-4);
    EXPECT_EQ(first_sheet(world).pieces, 1);
}

TEST(ThrownPaper, KeepsTheHandsSpeedAtAnyStep) {
    for (const double rate : {60, 120, 240}) {
        Scene scene = afloat(a4());
        scene.timestep = 1 / rate;
        scene.sheets[0].grabs = {{.at = {0.1, 0},
                                  .path = {row_along(0, 0.1, 0.1), row_along(0, 0.5, 1.7)},
                                  .release = 0.4}};
        World world(scene, one_thread());
        run_until(world, 0.6);
        EXPECT_NEAR(velocity_of(world, 0).x / 4, 1, 0.05) << rate;
    }
}

TEST(LivePaper, ReachesTheSameStateAtAnyFrameRate) {
    Scene scene = paper({0.1, 0.1}, {9, 9});
    scene.air.wind = {0, 0, 0.5};
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1)};
    const auto after_a_second = [&](int rate) {
        World world(scene, one_thread());
        for (int frame = 0; frame < rate; ++frame) world.update(1.0 / rate);
        return world.probe(0, {0, -0.05});
    };
    const Vec3d usual = after_a_second(60);
    EXPECT_GT(usual.z, 0.005);
    EXPECT_LT(length(after_a_second(30) - usual), 1e-4);
    EXPECT_LT(length(after_a_second(144) - usual), 1e-4);
}

}  // namespace
}  // namespace tatter::test
