// Time and state: sleep, backlog, reset, recovery, threads and back ends.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <limits>

#include "math/hash.hpp"
#include "solve/stepping.hpp"
#include "world/scenes.hpp"
#include "world/simulation.hpp"

namespace tatter::test {
namespace {

Scene hammock() {
    Scene scene = small_tear();
    scene.sheets[0].grabs.clear();
    return scene;
}

std::uint64_t hash_after(World& world, double time) {
    run_until(world, time);
    return world.report().state_hash;
}

TEST(Sleep, ComesAfterFourTenthsOfASecondOfCalmAndAGripEndsIt) {
    World world(hammock(), {});
    double last_moved = 0;
    while (!world.asleep()) {
        ASSERT_LT(world.time(), 5);
        world.step();
        for (const Vec3f& velocity : world.sheet(0).velocities()) {
            if (length(velocity) > 0.003f) last_moved = world.time();
        }
    }
    EXPECT_GT(last_moved, 0);
    EXPECT_NEAR(world.time() - last_moved, 0.4, 1e-6);
    const std::uint64_t asleep = world.report().state_hash;
    EXPECT_EQ(hash_after(world, world.time() + 1), asleep);

    ASSERT_TRUE(world.sheet(0).grab({}));
    EXPECT_FALSE(world.asleep());
    EXPECT_NE(hash_after(world, world.time() + 0.1), asleep);
}

TEST(Sleep, EndsWhenAPinStartsToMove) {
    Scene scene = swatch(0.03, 0.03);
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1, {{1, 0, 0, 0}, {2, 0, 0.1, 0}})};
    World world(scene, {});
    run_until(world, 0.9);
    EXPECT_TRUE(world.asleep());
    run_until(world, 1.5);
    EXPECT_FALSE(world.asleep());
    EXPECT_NEAR(world.probe(0, {0, 0.015}).y, 0.065, 1e-6);
    EXPECT_NEAR(world.probe(0, {0, -0.015}).y, 0.035, 1e-4);
}

TEST(Update, CarriesFractionsOverAndDropsABacklogBeyondFiveSteps) {
    World world(swatch(0.02, 0.02), {});
    int steps = 0;
    for (int frame = 0; frame < 144; ++frame) steps += world.update(1.0 / 144);
    EXPECT_EQ(steps, 120);
    EXPECT_EQ(world.update(10), 5);
    EXPECT_EQ(world.update(0), 0);
    EXPECT_EQ(world.update(-1), 0);
    EXPECT_EQ(world.update(std::numeric_limits<double>::quiet_NaN()), 0);
    EXPECT_EQ(world.update(1.0 / 60), 2);
}

TEST(Reset, RestoresTheStartAndTheSameFuture) {
    Scene scene = small_tear();
    scene.sheets[0].settle = true;
    World world(scene, {});
    const std::uint64_t start = world.report().state_hash;
    const auto crossings = [&] { return Hash().add(world.surface(0).crossings).value(); };
    const std::uint64_t woven = crossings();
    const std::uint64_t torn = hash_after(world, 0.4);
    ASSERT_GT(first_sheet(world).broken_warps, 0);
    ASSERT_NE(crossings(), woven);

    world.reset();
    EXPECT_EQ(world.report().state_hash, start);
    EXPECT_EQ(crossings(), woven);
    EXPECT_EQ(first_sheet(world).broken_warps, 0);
    EXPECT_EQ(hash_after(world, 0.4), torn);
}

TEST(Threads, DoNotChangeTheResult) {
    Scene scene = small_tear();
    scene.sheets[0].yarns_per_span = {5, 3};
    // Slits free a scrap, so that its rigid motion and its contacts are covered too.
    scene.sheets[0].cutouts = {{.rect = {-0.05, 0.02, -0.05, 0.04}},
                               {.rect = {-0.03, 0.02, -0.03, 0.04}},
                               {.rect = {-0.05, 0.02, -0.03, 0.02}},
                               {.rect = {-0.05, 0.04, -0.03, 0.04}}};
    World one(scene, on(Backend::cpu, 1));
    const std::uint64_t expected = hash_after(one, 0.55);
    ASSERT_GT(first_sheet(one).pieces, 1);
    ASSERT_GT(first_sheet(one).broken_warps, 0);
    for (const int threads : {2, 3, 7}) {
        World many(scene, on(Backend::cpu, threads));
        EXPECT_EQ(hash_after(many, 0.55), expected) << threads;
    }
}

TEST(Backends, EveryInstructionSetAgreesWithScalarBeforeAnyBreak) {
    Scene scene = small_tear();
    scene.sheets[0].wear.amount = 0.3;
    World scalar(scene, on(Backend::scalar));
    run_until(scalar, 0.1);
    ASSERT_GT(first_sheet(scalar).grabs[0].peak_force, 30);
    ASSERT_EQ(first_sheet(scalar).broken_warps + first_sheet(scalar).broken_picks, 0);
    for (const std::int64_t hidden : {0LL, HWY_AVX3, HWY_AVX3 | HWY_AVX2}) {
        hwy::DisableTargets(hidden);
        World simd(scene, on(Backend::cpu));
        run_until(simd, 0.1);
        EXPECT_LT(farthest_apart(simd.surface(0), scalar.surface(0)), 1e-3 * 0.1) << hidden;
    }
    hwy::DisableTargets(0);
}

TEST(Recovery, AStepThatGoesNonFiniteLeavesNoTrace) {
    const Scene scene = hammock();
    const auto run = [&](bool poisoned) {
        Simulation simulation(scene, std::array{scene.sheets.data()}, {});
        for (int step = 0; step < 6; ++step) {
            solve::StepRequest request;
            request.step = scene.timestep;
            EXPECT_TRUE(simulation.step_quietly(request, 0).accepted);
            request.step = std::numeric_limits<double>::quiet_NaN();
            if (poisoned) {
                EXPECT_FALSE(simulation.step_quietly(request, 0).accepted);
            }
        }
        return simulation.sheet(0).state_hash();
    };
    EXPECT_EQ(run(true), run(false));
}

TEST(Recovery, RetriesInHalvesThatCoverTheStepAndGivesUpInTheEnd) {
    solve::StepRequest request;
    request.step = 8;
    std::vector<double> ends;
    EXPECT_TRUE(step_or_recover(request, 100, [&](const solve::StepRequest& tried, double end) {
        const bool accepted = tried.step <= (end <= 104 ? 2 : 4);
        if (accepted) ends.push_back(end);
        return accepted;
    }));
    EXPECT_EQ(ends, (std::vector<double>{102, 104, 108}));
    EXPECT_THROW(step_or_recover(request, 0, [](const auto&, double) { return false; }),
                 std::runtime_error);
}

TEST(Recovery, IsCountedWhenAPinJumps) {
    Scene scene = swatch(0.05, 0.05);
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1, {{0.1, 0, 0, 0}, {0.101, 0.2, 0, 0.3}})};
    World world(scene, {});
    run_until(world, 0.1);
    EXPECT_EQ(world.report().recoveries, 0);
    run_until(world, 0.3);
    EXPECT_GT(world.report().recoveries, 0);
    for (const SurfaceNode& node : world.surface(0).nodes)
        ASSERT_TRUE(std::isfinite(length(node.position)));
}

}  // namespace
}  // namespace tatter::test
