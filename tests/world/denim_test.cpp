// The presets at full size.
#include <gtest/gtest.h>

#include "scene/load.hpp"
#include "world/crossing_check.hpp"
#include "world/scenes.hpp"
#if TATTER_GPU
#include "gpu/device.hpp"
#endif

namespace tatter::test {
namespace {

// On `cpu`, and on `gpu` where there is a real one: a software driver would take hours.
class Denim : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override {
        options.cache_folder = TATTER_TEST_CACHE;
        if (GetParam() != Backend::gpu) return;
#if TATTER_GPU
        options.solver.device = gpu::Device::open_hardware();
#endif
        if (!options.solver.device) GTEST_SKIP() << "no hardware GPU";
    }

    WorldOptions options = on(GetParam());
};

INSTANTIATE_TEST_SUITE_P(FullSize, Denim, testing::Values(Backend::cpu, Backend::gpu),
                         [](const auto& test) {
                             return test.param == Backend::cpu ? "cpu" : "gpu";
                         });

int intact_cells(const Surface& surface) {
    return static_cast<int>(std::ranges::count_if(surface.nodes, [](const SurfaceNode& node) {
        return node.intact_cell && node.attachment == Attachment::held;
    }));
}

// Spans of picks, still on the panel, with a torn-open cell on both sides.
int bridges(const Surface& surface) {
    int count = 0;
    for (int y = 1; y < surface.grid[1]; ++y) {
        for (int x = 0; x < surface.grid[0]; ++x) {
            const SurfaceNode& node = surface.node(x, y);
            if (node.linked[0] && node.attachment == Attachment::held && !node.intact_cell &&
                !surface.node(x, y - 1).intact_cell)
                ++count;
        }
    }
    return count;
}

TEST_P(Denim, TearOpensWarpsFirstLeavesWeftBridgesAndFallsAsleep) {
    World world(load_scene("denim"), options);
    EXPECT_EQ(first_sheet(world).nodes, 20930);
    EXPECT_NEAR(first_sheet(world).mass, 0.62 * 0.4 * 0.3245, 1e-6);
    EXPECT_TRUE(world.asleep());
    const int cells = intact_cells(world.surface(0));
    const int worn_bridges = bridges(world.surface(0));

    while (first_sheet(world).broken_warps + first_sheet(world).broken_picks == 0) {
        ASSERT_LT(world.time(), 1);
        world.step();
    }
    EXPECT_EQ(first_sheet(world).broken_picks, 0);

    run_until(world, 1.2);
    const SheetReport torn = first_sheet(world);
    EXPECT_GT(torn.broken_warps, torn.broken_picks);
    EXPECT_LT(intact_cells(world.surface(0)), cells - 85);  // 10 cm^2
    EXPECT_GT(bridges(world.surface(0)), worn_bridges);

    run_until(world, world.scene().seconds);
    EXPECT_TRUE(world.asleep());
    EXPECT_EQ(first_sheet(world).broken_warps, torn.broken_warps);
    EXPECT_LT(world.report().solver_bytes, 300e6);
}

TEST_P(Denim, TheSamePullBreaksNothingInSoundCloth) {
    World world(load_scene("denim", {"sheets.0.wear.amount=0"}), options);
    run_until(world, 1.4);
    const SheetReport report = first_sheet(world);
    EXPECT_NEAR(report.grabs[0].peak_force, 120, 2);
    EXPECT_EQ(report.broken_warps + report.broken_picks, 0);
    EXPECT_EQ(intact_cells(world.surface(0)), 181 * 114);
}

TEST_P(Denim, MaulStaysFiniteKeepsItsMassAndNeverCrossesItself) {
    World world(load_scene("denim-maul"), options);
    while (world.time() < 3.2) {
        world.step();
        const Surface& surface = world.surface(0);
        ASSERT_TRUE(std::ranges::all_of(
            surface.nodes, [](const SurfaceNode& node) { return length(node.position) < 10; }));
        ASSERT_EQ(count_crossings(surface), 0) << world.time();
    }
    const SheetReport report = first_sheet(world);
    EXPECT_TRUE(std::ranges::all_of(report.grabs, &GrabReport::caught));
    EXPECT_GT(report.pieces, 3);
    EXPECT_NEAR(report.mass, 0.62 * 0.4 * 0.3245, 1e-6);
}

TEST_P(Denim, AgreesWithScalarUntilJustBeforeTheFirstBreak) {
    World fast(load_scene("denim"), options);
    options.solver.backend = Backend::scalar;
    World scalar(load_scene("denim"), options);
    run_until(fast, 0.375);
    run_until(scalar, 0.375);
    ASSERT_GT(first_sheet(fast).grabs[0].peak_force, 50);
    const float apart = farthest_apart(scalar.surface(0), fast.surface(0));
    RecordProperty("metres", std::to_string(apart));
    EXPECT_LT(apart, 1e-3 * 0.4);
}

}  // namespace
}  // namespace tatter::test
