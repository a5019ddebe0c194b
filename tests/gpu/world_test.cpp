// Whole steps on the device. One small swatch serves them all, as lavapipe is slow.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "paper/papers.hpp"
#include "render/shared_device.hpp"
#include "world/crossing_check.hpp"

namespace tatter::test {
namespace {

constexpr double width = 0.06;  // m
constexpr Rect left_end = {-1, -1, -0.025, 1};
constexpr Rect right_end = {0.025, -1, 1, 1};

// Level, and pinned at its left end.
Scene pinned_swatch() {
    Scene scene;
    scene.gravity = {0, 0, -gravity};
    SheetSpec& sheet = scene.sheets.emplace_back();
    sheet.size = {width, 0.05};
    sheet.pins = {{left_end, {}}};
    return scene;
}

WorldOptions with_device(Backend backend) {
    return {{backend, 1, shared_device()}, {}, {}};
}

// The force of one rounding of a position on a stiff span. It shows only beside a load of a few mN.
constexpr double rounding_force = 2.5e-4;  // N

void expect_back_ends_agree(const Scene& scene, double seconds, double least_travel,
                            double least_force = 0) {
    World scalar(scene, with_device(Backend::scalar));
    const Surface start = scalar.surface(0);
    run_until(scalar, seconds);
    EXPECT_GT(farthest_apart(scalar.surface(0), start), least_travel);
    const SheetReport expected = scalar.report().sheets[0];
    ASSERT_EQ(expected.broken_warps + expected.broken_picks, 0);

    for (const Backend backend : {Backend::cpu, Backend::gpu}) {
        SCOPED_TRACE(backend == Backend::cpu ? "cpu" : "gpu");
        World world(scene, with_device(backend));
        run_until(world, seconds);
        EXPECT_LT(farthest_apart(world.surface(0), scalar.surface(0)), 1e-3 * width);
        const Report report = world.report();
        EXPECT_EQ(report.recoveries, 0);
        EXPECT_LT(length(report.sheets[0].pins[0].reaction - expected.pins[0].reaction),
                  max(0.01 * expected.pins[0].peak_force, least_force));
    }
}

TEST(BackEnds, AgreeOnADrapingSheet) {
    expect_back_ends_agree(pinned_swatch(), 0.25, 0.02);
}

TEST(BackEnds, AgreeOnAPulledSheet) {
    Scene scene = pinned_swatch();
    scene.sheets[0].pins.push_back({right_end, {}});
    scene.sheets[0].grabs = {
        {.at = {0.005, 0.004}, .path = {{0.2, -0.0003, 0.001, 0.003}}, .release = {}}};
    expect_back_ends_agree(scene, 0.25, 0.003);
}

// It meets a sphere, a box and a second sheet in gusts, and is then torn from a notch.
TEST(BackEnds, AgreeOnPaper) {
    Scene scene = paper({width, 0.05}, {10, 9}, "newsprint");
    scene.gravity = {0, 0, -gravity};
    scene.air = {1.2, {0.5, 0, 0}, 0.3};
    scene.sheets[0].pins = {{left_end, {}}};
    scene.sheets.push_back(paper({0.02, 0.02}, {4, 4}).sheets[0]);
    scene.sheets[1].position = {0.01, 0, 0.003};
    scene.colliders.resize(2);
    scene.colliders[0].type = ColliderType::sphere;
    scene.colliders[0].point = {0.02, 0.015, -0.058};
    scene.colliders[1].type = ColliderType::box;
    scene.colliders[1].point = {0.072, -0.06, -0.056};
    scene.sheets[0].cuts = {{{0.001, 0.03}, {0.001, 0.01}, 0.1}};
    scene.sheets[0].grabs = {
        {.at = {0.025, 0.01}, .start = 0.1, .path = {row_along(0, 0.2, 0.01)}, .release = {}}};
    expect_back_ends_agree(scene, 0.025, 0.001, rounding_force);

    // Rounding decides which nodes touch first, so after the impacts they agree less closely.
    World scalar(scene, with_device(Backend::scalar));
    World world(scene, with_device(Backend::gpu));
    run_until(scalar, 0.09);
    run_until(world, 0.09);
    EXPECT_LT(farthest_apart(world.surface(0), scalar.surface(0)), 1e-3);
    run_until(world, 0.2);
    EXPECT_EQ(first_sheet(world).pieces, 2);
}

TEST(GpuWorld, AWornSwatchTearsAndResetRepeatsItExactly) {
    Scene scene = pinned_swatch();
    SheetSpec& sheet = scene.sheets[0];
    sheet.wear.amount = 1;
    sheet.wear.radii = {0.05, 0.05};
    sheet.pins = {{{-1, -1, 1, -0.02}, {}}, {{-1, 0.02, 1, 1}, {{0.2, 0, 0.012, 0}}}};
    World world(scene, with_device(Backend::gpu));
    const std::uint64_t start = world.report().state_hash;
    run_until(world, 0.2);
    const Report torn = world.report();
    const HoldReport& jaw = torn.sheets[0].pins[1];
    EXPECT_GT(torn.sheets[0].broken_warps, 100);  // of about 160
    EXPECT_LT(length(jaw.reaction), 0.2 * jaw.peak_force);
    EXPECT_NE(torn.state_hash, start);

    world.reset();
    EXPECT_EQ(world.report().state_hash, start);
    run_until(world, 0.2);
    EXPECT_EQ(world.report().state_hash, torn.state_hash);
}

TEST(BackEnds, AgreeOnACutSheet) {
    Scene scene = pinned_swatch();
    scene.sheets[0].cuts = {{{-0.01, -0.025}, {0.012, 0.025}, 0.025}};
    expect_back_ends_agree(scene, 0.075, 0.02, rounding_force);
    World world(scene, with_device(Backend::gpu));
    run_until(world, 0.04);
    EXPECT_EQ(first_sheet(world).pieces, 2);
}

// A hand folds the free end over the pinned half, and then presses it down on that.
int most_crossings(Backend backend, bool self_contact) {
    Scene scene = pinned_swatch();
    scene.solver.self_contact = self_contact;
    scene.sheets[0].pins = {{{-1, -1, -0.005, 1}, {}}};
    scene.sheets[0].grabs = {
        {.at = {0.027, 0},
         .path = {{0.08, -0.02, 0, 0.025}, {0.16, -0.045, 0, 0.015}, {0.26, -0.047, 0, -0.006}},
         .release = {}}};
    World world(scene, with_device(backend));
    int most = 0;
    while (world.time() < 0.32) {
        world.step();
        most = std::max(most, test::count_crossings(world.surface(0)));
    }
    return most;
}

TEST(GpuWorld, AFoldPressedOnItselfDoesNotCross) {
    ASSERT_GT(most_crossings(Backend::cpu, false), 0);
    EXPECT_EQ(most_crossings(Backend::gpu, true), 0);
}

TEST(GpuWorld, ALooseScrapFallsAtG) {
    Scene scene = pinned_swatch();
    scene.air.density = 0;
    scene.sheets[0].cutouts = {{.rect = {0.001, -1, 0.001, 1}}};
    World world(scene, with_device(Backend::gpu));
    const auto height_at = [&](double seconds) {
        run_until(world, seconds);
        return world.probe(0, {0.02, 0.01}).z;
    };
    const std::array heights = {height_at(0.05), height_at(0.1), height_at(0.15)};
    EXPECT_EQ(world.report().sheets[0].pieces, 2);
    EXPECT_NEAR((heights[0] - (2 * heights[1]) + heights[2]) / square(0.05), -gravity,
                0.02 * gravity);
}

}  // namespace
}  // namespace tatter::test
