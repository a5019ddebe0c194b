// What a sheet keeps when its scene changes under it.
#include <gtest/gtest.h>

#include "paper/papers.hpp"
#include "support/dice.hpp"
#include "world/simulation.hpp"

namespace tatter::test {
namespace {

// Let go at an angle from its top edge.
Scene swinging() {
    Scene scene = paper({0.1, 0.15}, {11, 16});
    scene.sheets[0].rotation = {-50, 0, 0};
    scene.sheets[0].pins = {{{-1, 1, 1, 1}, {}}};
    return scene;
}

constexpr Pair hem = {0.02, -0.075};

TEST(Change, ToTheSameSceneOrAnotherGridGoesOnAsBefore) {
    World untouched(swinging(), one_thread());
    run_until(untouched, 0.4);
    for (const std::array grid : {std::array{11, 16}, std::array{17, 25}, std::array{8, 12}}) {
        World world(swinging(), one_thread());
        run_until(world, 0.2);
        const Vec3d before = world.probe(0, hem);
        Scene next = swinging();
        next.sheets[0].grid = grid;
        world.change(next);
        EXPECT_EQ(world.surface(0).grid, grid);
        EXPECT_LT(length(world.probe(0, hem) - before), 1e-3);
        run_until(world, 0.4);
        EXPECT_LT(length(world.probe(0, hem) - untouched.probe(0, hem)), 4e-3) << grid[0];
        EXPECT_GT(length(world.probe(0, hem) - before), 0.03);
    }
}

TEST(Change, OfSizeKeepsVelocityAndDrapeAndTearsNothing) {
    for (const Pair& size : {Pair{0.15, 0.225}, Pair{0.16, 0.12}}) {
        World world(swinging(), one_thread());
        run_until(world, 0.25);
        const Vec3d velocity = velocity_of(world, 0);
        const Vec3d hanging = normalized(world.probe(0, {0, -0.075}) - world.probe(0, {0, 0.075}));
        ASSERT_GT(length(velocity), 0.1);
        Scene next = swinging();
        next.sheets[0].size = size;
        world.change(next);
        const Pair top = {0, size[1] / 2};
        EXPECT_LT(length(velocity_of(world, 0) - velocity), 0.01 * length(velocity));
        EXPECT_GT(dot(normalized(world.probe(0, {0, -top[1]}) - world.probe(0, top)), hanging),
                  0.98);
        world.step();
        EXPECT_LT(length(velocity_of(world, 0) - velocity), 0.3 * length(velocity));
        EXPECT_LT(first_sheet(world).stretch_p99, 0.005);
        run_until(world, 0.7);
        EXPECT_EQ(first_sheet(world).pieces, 1);
        EXPECT_LT(length(world.probe(0, top) - World(next, one_thread()).probe(0, top)), 1e-5);
    }
}

// Cut at random, and let fall from its pins.
void shred(World& world, int seed, int cuts) {
    Dice dice(seed);
    for (int k = 0; k < cuts; ++k) {
        const Pair from = {dice.within(0.06), dice.within(0.08)};
        world.sheet(0).cut(from, {dice.within(0.06), dice.within(0.08)});
    }
    run_until(world, 0.15);
}

TEST(Change, OfSizeLeavesTheSameCellsWhole) {
    for (int seed = 1; seed <= 4; ++seed) {
        World world(swinging(), one_thread());
        shred(world, seed, 8);
        const auto whole = [&] {
            std::vector<bool> cells;
            for (const SurfaceNode& node : world.surface(0).nodes)
                cells.push_back(node.intact_cell);
            return cells;
        };
        const std::vector<bool> before = whole();
        Scene next = swinging();
        next.sheets[0].size = {0.14, 0.09};
        world.change(next);
        EXPECT_EQ(whole(), before) << seed;
    }
}

TEST(Change, OfGridJoinsNoScrapsThatHaveParted) {
    for (int seed = 1; seed <= 4; ++seed) {
        World world(swinging(), one_thread());
        shred(world, seed, 14);
        Scene next = swinging();
        next.sheets[0].grid = {16, 23};
        world.change(next);
        EXPECT_LT(first_sheet(world).stretch_p99, 0.5) << seed;
        EXPECT_NEAR(first_sheet(world).mass, 0.1 * 0.15 * 0.08, 1e-7);
        world.step();
    }
}

TEST(Recovery, PaperThatIsAllSliversKeepsItsMass) {
    World world(paper({0.02, 0.02}, {3, 3}), one_thread());
    for (const double y : {-0.005, 0.005}) world.sheet(0).cut({-1, y}, {1, y});
    world.step();
    EXPECT_EQ(first_sheet(world).pieces, 0);
    EXPECT_NEAR(first_sheet(world).mass, 0.02 * 0.02 * 0.08, 1e-10);
}

TEST(Recovery, AStepThatGoesNonFiniteSpoilsNoLaterOne) {
    Scene scene = swinging();
    scene.sheets.push_back(SheetSpec(scene.sheets[0]));
    scene.sheets[1].position = {0, 0, 0.1};
    const std::array<const SheetSpec*, 2> specs = {&scene.sheets[0], &scene.sheets[1]};
    Simulation simulation(scene, specs, one_thread());
    solve::StepRequest request;
    request.step = 1e-30;  // inertia overflows
    EXPECT_FALSE(simulation.step_quietly(request, 0).accepted);
    request.step = scene.timestep;
    EXPECT_TRUE(simulation.step_quietly(request, 0).accepted);
}

TEST(Change, OfPinsTakesThemToTheirNewPlacesWithoutAJump) {
    World world(swinging(), one_thread());
    run_until(world, 0.3);
    const Vec3d before = world.probe(0, {0.05, -0.075});
    Scene next = swinging();
    next.sheets[0].pins = {pin_at(0.05, -0.075)};
    world.change(next);
    world.step();
    EXPECT_LT(length(world.probe(0, {0.05, -0.075}) - before), 1e-3);
    run_until(world, 0.8);
    EXPECT_LT(
        length(world.probe(0, {0.05, -0.075}) - World(next, one_thread()).probe(0, {0.05, -0.075})),
        1e-5);
}

TEST(Change, OfGridKeepsCreasesCutsAndHands) {
    Scene scene = afloat(paper({0.1, 0.1}, {17, 17}));
    scene.damping = 15;
    scene.sheets[0].scores = {{{-0.06, 0.02}, {0.06, 0.02}, 0.05, 60}};
    scene.sheets[0].cuts = {{{-0.06, -0.03}, {0.06, -0.015}, 0.05}};
    scene.sheets[0].grabs = {
        {.at = {0, -0.04}, .start = 0.1, .path = {row_along(1, 2.1, -0.1)}, .release = {}}};
    World world(scene, one_thread());
    run_until(world, 1);
    const auto opening = [&] {
        return length(world.probe(0, {0, 0.05}) - world.probe(0, {0, -0.01}));
    };
    const double folded = opening();
    ASSERT_LT(folded, 0.056);
    scene.sheets[0].grid = {26, 24};
    world.change(scene);
    run_until(world, 2.2);
    EXPECT_EQ(first_sheet(world).pieces, 2);
    EXPECT_NEAR(opening(), folded, 2e-3);
    EXPECT_NEAR(world.probe(0, {0, -0.04}).y, -0.14, 2e-3);
}

TEST(Change, OfTheWindWakesASleepingSheet) {
    Scene scene = swinging();
    scene.sheets[0].rotation = {};
    World world(scene, one_thread());
    run_until(world, 1);
    world.adjust(scene, {});
    ASSERT_TRUE(world.asleep());
    scene.air.wind = {0, 0, 1};
    world.adjust(scene, {.surroundings = true});
    run_until(world, 1.5);
    EXPECT_GT(world.probe(0, hem).z, 0.03);
}

TEST(Change, KeepsTheTearsOfCloth) {
    Scene scene = swatch(0.04, 0.04);
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1)};
    scene.sheets[0].cuts = {{{-0.03, 0.001}, {0.03, 0.001}, 0.02}};
    World world(scene, one_thread());
    run_until(world, 0.1);
    scene.sheets[0].cuts.clear();
    scene.gravity = {0, -gravity, 0};
    world.change(scene);
    run_until(world, 0.3);
    EXPECT_EQ(first_sheet(world).pieces, 2);
    EXPECT_LT(world.probe(0, {0, -0.01}).y, -0.15);
}

}  // namespace
}  // namespace tatter::test
