// Hands: their limits, what they take, and what becomes of it.
#include <gtest/gtest.h>

#include "solve/profile.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

GrabSpec at(double x, double y) {
    GrabSpec grab;
    grab.at = {x, y};
    return grab;
}

TEST(Hand, KeepsToItsSpeedAndAccelerationAndArrives) {
    constexpr double step = 1.0 / 120;
    Hand hand;
    double fastest = 0;
    for (int k = 0; k < 120; ++k) {
        const Vec3d before = hand.velocity();
        hand.follow({0.6, 0.8, 0}, step);
        EXPECT_LE(length(hand.velocity() - before), (60 * step) + 1e-9);
        EXPECT_LE(length(hand.position()), 1.002);
        fastest = max(fastest, length(hand.velocity()));
    }
    EXPECT_NEAR(fastest, 2.5, 1e-9);
    EXPECT_NEAR(length(hand.position()), 1, 1e-9);
}

TEST(Grip, FourHandsMoveTheirOwnPatchesAndAFifthIsRefused) {
    World world(swatch(0.12, 0.12), {});
    Sheet& sheet = world.sheet(0);
    const std::array<Pair, 4> places = {
        {{-0.05, -0.05}, {0.05, -0.05}, {-0.05, 0.05}, {0.05, 0.05}}};
    const auto aim = [&](int k) {
        return Vec3d{-0.3 * places[k][0], -0.3 * places[k][1], 0.005 * k};
    };
    for (int k = 0; k < 4; ++k) {
        GrabSpec style = at(places[k][0], places[k][1]);
        style.pinch = false;
        ASSERT_EQ(sheet.grab(style), k);
        sheet.drag(k, aim(k));
    }
    EXPECT_FALSE(sheet.grab(at(0, 0)));
    run_until(world, 0.6);
    for (int k = 0; k < 4; ++k) {
        EXPECT_LT(length(world.probe(0, places[k]) - Vec3d{places[k][0], places[k][1], 0} - aim(k)),
                  1e-3)
            << k;
    }
    sheet.release(2);
    EXPECT_EQ(sheet.grab(at(0, 0)), 2);
}

TEST(Grip, PinchesAndLiftsWithTheDragToFiftyMillimetres) {
    World world(swatch(0.007, 0.042), {});  // so narrow that the ridge runs right across
    GrabSpec style = at(0, 0);
    style.lift = 0.35;
    ASSERT_EQ(world.sheet(0).grab(style), 0);
    run_until(world, 0.5);
    const Pair pad = {0, 0.007};
    EXPECT_NEAR(world.probe(0, pad).z, 0.002, 3e-4);
    // Pads at 4 mm close by 2.4 mm, and carry what is between them in proportion.
    EXPECT_NEAR(world.probe(0, {0, 0.0035}).y, 0.0035 * (1 - (2.4 / 4)), 3e-4);
    EXPECT_GT(world.probe(0, {0, 0}).z, 0.004);
    for (const auto& [drag, lift] : {Pair{0.1, 0.035}, Pair{0.3, 0.05}}) {
        world.sheet(0).drag(0, {drag, 0, 0});
        run_until(world, world.time() + 0.5);
        EXPECT_NEAR(world.probe(0, pad).x, drag, 3e-4);
        EXPECT_NEAR(world.probe(0, pad).z, 0.002 + lift, 3e-4);
    }
}

TEST(Grip, KeepsUpWithAFastHand) {
    Scene scene = swatch(0.03, 0.03);
    scene.sheets[0].grabs = {
        {.at = {0, 0}, .path = {{0.5, 1, 0, 0}}, .release = {}, .pinch = false}};
    World world(scene, {});
    run_until(world, 0.4);
    EXPECT_NEAR(world.probe(0, {0, 0}).x, 0.8, 0.002);
}

TEST(Grip, PullsWith120NewtonsWhichThePinsFeel) {
    Scene scene = swatch(0.08, 0.08);
    SheetSpec& sheet = scene.sheets[0];
    sheet.pins = {side(sheet, 1, 1)};
    sheet.grabs = {{.at = {0, 0}, .path = {{0.5, 0, -0.05, 0}}, .release = {}}};
    World world(scene, {});
    run_until(world, 0.8);
    const SheetReport report = first_sheet(world);
    EXPECT_NEAR(report.grabs[0].peak_force, 120, 2);
    EXPECT_NEAR(report.pins[0].reaction.y, 120, 2);
}

TEST(Grip, PullsNoHarderWhenTheClothSnapsTaut) {
    for (const double seconds : {0.08, 0.1, 0.13, 0.17, 0.25}) {
        Scene scene = swatch(0.08, 0.16);
        SheetSpec& sheet = scene.sheets[0];
        sheet.pins = {side(sheet, 1, 1)};
        // It swings the cloth up and back, and then out to its full length.
        sheet.grabs = {{.at = {0, -0.06},
                        .path = {{0.3, 0, 0.08, 0.05}, {0.3 + seconds, 0, -0.1, 0.05}},
                        .release = {}}};
        World world(scene, {});
        run_until(world, 0.7);
        EXPECT_NEAR(first_sheet(world).grabs[0].peak_force, 120, 2) << seconds;
    }
}

TEST(Grip, MissesAHoleAndTakesOnlyOneSideOfASlit) {
    Scene scene = swatch(0.1, 0.05);
    scene.sheets[0].cutouts = {{.rect = {-0.04, -0.01, -0.02, 0.01}},
                               {.rect = {0.001, -1, 0.001, 1}}};
    World world(scene, {});
    EXPECT_FALSE(world.sheet(0).grab(at(-0.03, 0)));
    ASSERT_EQ(world.sheet(0).grab(at(0.004, 0)), 0);
    world.sheet(0).drag(0, {0.05, 0, 0});
    run_until(world, 0.4);
    EXPECT_NEAR(world.probe(0, {0.004, 0}).x, 0.054, 1e-3);
    EXPECT_LT(length(world.probe(0, {-0.002, 0}) - Vec3d{-0.002, 0, 0}), 1e-3);
}

TEST(Picking, FindsThePointOfATurnedSheetAndPassesThroughHoles) {
    Scene scene = swatch(0.1, 0.05);
    scene.sheets[0].rotation = {0, 60, 0};
    scene.sheets[0].cutouts = {{.rect = {-0.04, -0.01, -0.02, 0.01}},
                               {.rect = {0.01, -0.01, 0.03, 0.01}, .every = {1, 0}}};
    World world(scene, {});
    const auto from_above = [&](double x, double y) {
        return world.pick(0, {x, y, 1}, {0, 0, -1});
    };
    const RayHit cloth = from_above(0.01, 0.014).value_or(RayHit{});
    EXPECT_NEAR(cloth.at[0], 0.02, 1e-4);
    EXPECT_NEAR(cloth.at[1], 0.014, 1e-4);
    EXPECT_NEAR(cloth.distance, 1 + (0.01 * std::sqrt(3.0)), 1e-4);
    // Threads bridge the second hole. They stray a little from where they were woven.
    int hits = 0;
    for (int i = -30; i < 30; ++i) {
        if (const auto thread = from_above(0.01, i * 2e-4)) {
            EXPECT_LT(std::hypot(thread->at[0] - 0.02, thread->at[1] - (i * 2e-4)), 3e-3);
            ++hits;
        }
    }
    EXPECT_GT(hits, 15);
    EXPECT_LT(hits, 55);
    EXPECT_TRUE(from_above(-0.015, 0.014));
    EXPECT_FALSE(from_above(-0.015, 0.005));
    EXPECT_FALSE(from_above(0.026, 0));
}

TEST(Grip, AHeldScrapStaysClothUntilLetGoAndThenFallsOutOfTheScene) {
    Scene scene = small_tear();
    SheetSpec& sheet = scene.sheets[0];
    sheet.grabs[0].path.push_back({0.6, -0.15, 0, 0.05});
    sheet.grabs[0].release = 1;
    const Pair held = sheet.grabs[0].at;
    World world(scene, {});
    const double mass = first_sheet(world).mass;
    const auto state = [&] {
        const int piece = piece_at(world, held);
        return std::ranges::find(world.surface(0).nodes, piece, &SurfaceNode::piece)->attachment;
    };
    run_until(world, 1);
    ASSERT_NE(piece_at(world, held), piece_at(world, {0.06, 0.05}));
    EXPECT_EQ(state(), Attachment::held);
    EXPECT_LT(length(world.probe(0, held) - Vec3d{-0.145, 0, 0.055}), 0.008);
    int intact = 0;
    for (const SurfaceNode& node : world.surface(0).nodes) {
        if (node.piece != piece_at(world, held) || !node.intact_cell) continue;
        ++intact;
        EXPECT_LT(max(node.strain[0], node.strain[1]), 0.075f);
    }
    EXPECT_GE(intact, 4);

    run_until(world, 1.2);
    EXPECT_EQ(state(), Attachment::detached);
    EXPECT_LT(world.probe(0, held).z, -0.05);
    run_until(world, 8);
    EXPECT_EQ(state(), Attachment::retired);
    EXPECT_TRUE(world.asleep());
    EXPECT_EQ(first_sheet(world).mass, mass);
}

TEST(Grip, LeavesTheSolverTwiceTheIterationsForATenthOfASecond) {
    Scene scene = swatch(0.03, 0.03);
    scene.solver.tolerance = 0;
    scene.gravity = {0, 0, -9.81};
    SheetSpec& sheet = scene.sheets[0];
    sheet.pins = {side(sheet, 1, 1)};
    sheet.grabs = {{.at = {0, -0.01}, .path = {{0.1, 0, -0.001, 0.005}}, .release = 0.1}};
    WorldOptions options;
    options.solver.profile = std::make_shared<solve::Profile>();
    World world(scene, options);
    const auto iterations_at = [&](double time) {
        run_until(world, time);
        options.solver.profile->clear();
        world.step();
        const auto& passes = options.solver.profile->entries();
        const auto factor = std::ranges::find_if(
            passes, [](const auto& pass) { return pass.name.starts_with("Factor"); });
        return factor == passes.end() ? 0 : factor->calls;
    };
    const auto usual = iterations_at(0.05);
    ASSERT_GT(usual, 0);
    EXPECT_EQ(iterations_at(0.105), 2 * usual);
    EXPECT_EQ(iterations_at(0.19), 2 * usual);
    EXPECT_EQ(iterations_at(0.2), usual);
}

}  // namespace
}  // namespace tatter::test
