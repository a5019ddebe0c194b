// Cuts along a line, at a given time.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "support/dice.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

constexpr double half = 0.03;  // m
constexpr double gravity = 9.81;

// It hangs from one point, which any cut leaves on one side.
Scene hanging(const CutSpec& cut) {
    Scene scene = swatch(2 * half, 2 * half);
    scene.gravity = {0, -gravity, 0};
    scene.sheets[0].pins = {{{0, half, 0, half}, {}}};
    scene.sheets[0].cuts = {cut};
    return scene;
}

int lost_crossings(const Surface& surface) {
    return static_cast<int>(std::ranges::count_if(surface.crossings, [](const Crossing& crossing) {
        return crossing.warp == 0 || crossing.weft == 0;
    }));
}

TEST(Cut, RightAcrossAtAnyAngleMakesTwoPiecesAndNotBeforeItsTime) {
    Dice dice(5);
    std::vector<double> degrees = {0, 90, 45, 135, 0.5, 3, 88, 179};
    for (int k = 0; k < 12; ++k) degrees.push_back(dice.between(0, 360));
    for (std::size_t k = 0; k < degrees.size(); ++k) {
        SCOPED_TRACE(degrees[k]);
        const double angle = degrees[k] * std::numbers::pi / 180;
        const Pair way = {std::cos(angle), std::sin(angle)};
        const double shift = k < 4 ? 0 : dice.within(0.01);
        const Pair middle = {-way[1] * shift, way[0] * shift};
        World world(hanging({{middle[0] - way[0], middle[1] - way[1]},
                             {middle[0] + way[0], middle[1] + way[1]},
                             0.025}),
                    on(k % 2 == 0 ? Backend::cpu : Backend::scalar, 1));
        run_until(world, 0.025);
        ASSERT_EQ(first_sheet(world).pieces, 1);
        ASSERT_EQ(lost_crossings(world.surface(0)), 0);
        run_until(world, 0.1);
        const SheetReport report = first_sheet(world);
        ASSERT_EQ(report.pieces, 2);
        EXPECT_NEAR(report.mass, 0.3245 * 4 * half * half, 1e-9);
        EXPECT_EQ(report.broken_warps + report.broken_picks, 0);
        // Unless it lies on the other, the piece without the pin falls freely.
        if (abs(way[0]) < 0.9) continue;
        EXPECT_NEAR(velocity_of(world, 1 - piece_at(world, {0, half})).y, -gravity * 0.075, 0.03);
    }
}

TEST(Cut, SeversEachYarnWhereItMeetsTheLine) {
    constexpr double slope = 0.7;
    Scene scene = hanging({{-0.02, -0.02 * slope}, {0.02, 0.02 * slope}});
    scene.gravity = {0, 0, 0};
    World world(scene, {});
    world.step();
    const Lattice& lattice = world.sheet(0).lattice();
    const auto at = [&](int axis, int crossing) {
        return lattice.coordinate(axis, lattice.crossing_place(axis, crossing));
    };
    for (int axis = 0; axis < 2; ++axis) {
        const double reach = axis == 0 ? 0.02 * slope : 0.02;
        for (int yarn = 0; yarn < lattice.crossings(1 - axis); ++yarn) {
            std::vector<double> gaps;
            for (int along = 0; along < lattice.crossings(axis); ++along) {
                const Crossing& left =
                    world.surface(0).crossings[lattice.crossing_index(axis, yarn, along)];
                if ((axis == 0 ? left.weft : left.warp) == 0) gaps.push_back(at(axis, along));
            }
            const double across = at(1 - axis, yarn);
            if (abs(across) > reach + (lattice.span(1 - axis) / 2)) {
                EXPECT_TRUE(gaps.empty()) << axis << " " << yarn;
            } else if (abs(across) < reach) {
                const double meeting = axis == 0 ? across / slope : across * slope;
                EXPECT_TRUE(std::ranges::any_of(
                    gaps, [&](double gap) { return abs(gap - meeting) < 0.3e-3; }))
                    << axis << " " << yarn;
            }
        }
    }
    EXPECT_EQ(first_sheet(world).pieces, 1);
}

TEST(Cut, WakesASleepingSheetAndResetUndoesIt) {
    Scene scene = hanging({{-half, 0}, {half, 0}, 1});
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1)};
    World world(scene, {});
    run_until(world, 1);
    EXPECT_TRUE(world.asleep());
    run_until(world, 1.1);
    EXPECT_NEAR(world.probe(0, {0, -half}).y, -half - (gravity * 0.01 / 2), 0.003);
    const std::uint64_t cut = world.report().state_hash;

    world.reset();
    EXPECT_EQ(first_sheet(world).pieces, 1);
    EXPECT_EQ(lost_crossings(world.surface(0)), 0);
    run_until(world, 1.1);
    EXPECT_EQ(world.report().state_hash, cut);
}

TEST(Cut, ASlowBladeTravelsFromOneEndToTheOther) {
    Scene scene = hanging({{-half, 0.001}, {half, 0.001}, 0.05, 0.2});
    scene.gravity = {0, 0, 0};
    World world(scene, {});
    run_until(world, 0.15);
    const Lattice& lattice = world.sheet(0).lattice();
    const int row = static_cast<int>(lattice.place_of(1, 0.001));
    for (int x = 0; x < lattice.nodes[0]; ++x) {
        const double right = lattice.coordinate(0, x);
        if (abs(right) < 0.005) continue;
        EXPECT_EQ(world.surface(0).node(x, row).linked[1], right > 0) << x;
    }
    run_until(world, 0.27);
    EXPECT_EQ(first_sheet(world).pieces, 2);
}

TEST(Cut, ARingOfShortCutsFreesWhatIsInside) {
    Scene scene = hanging({});
    scene.sheets[0].cuts.clear();
    const auto corner = [](int k) {
        const double angle = k * std::numbers::pi / 20;
        return Pair{0.02 * std::cos(angle), 0.02 * std::sin(angle)};
    };
    for (int k = 0; k < 40; ++k) scene.sheets[0].cuts.push_back({corner(k), corner(k + 1)});
    World world(scene, {});
    world.step();
    EXPECT_EQ(first_sheet(world).pieces, 2);
    EXPECT_NE(piece_at(world, {0, 0}), piece_at(world, {0, half}));
}

}  // namespace
}  // namespace tatter::test
