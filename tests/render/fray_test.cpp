// The sorting of yarns into cloth and threads. None of this needs a device.
#include <gtest/gtest.h>

#include <algorithm>

#include "render/sheets.hpp"
#include "sheet/fray/threads.hpp"
#include "support/dice.hpp"

namespace tatter::fray {
namespace {

struct Frayed {
    Mesh mesh;
    Interlacing interlacing;
    Threads threads;

    explicit Frayed(const Surface& sheet) : mesh(build_mesh(sheet)), interlacing(sheet) {
        interlacing.update(sheet, mesh);
        threads.reroute(sheet, mesh, interlacing);
        threads.place(sheet, mesh, 0);
    }

    int holes() const {
        int count = 0;
        for (int i = 0; i < interlacing.grid().count[0] * interlacing.grid().count[1]; ++i)
            count += interlacing.cloth(i) ? 0 : 1;
        return count;
    }

    // Where the picks that pass through the plane at `x` do so, along y.
    std::vector<float> picks_through(float x) const {
        std::vector<float> places;
        for (const Course& course : threads.courses()) {
            const std::span<const Knot> knots = threads.knots(course);
            for (std::size_t i = 1; i < knots.size() && course.yarn.axis == 0; ++i) {
                if ((knots[i - 1].position.x < x) != (knots[i].position.x < x))
                    places.push_back(knots[i].position.y);
            }
        }
        std::ranges::sort(places);
        return places;
    }
};

Surface without_warps(float width, float height = 0.005f) {
    Surface sheet = flat_sheet(20);
    change_crossings(sheet, {0, 0, width, height}, [](Crossing& crossing) { crossing.warp = 0; });
    return sheet;
}

TEST(Interlacing, ThreeMissingWarpsLeaveFloatsAndFourLeaveThreads) {
    const Frayed floats(without_warps(0.0015f));
    EXPECT_EQ(floats.holes(), 0);
    EXPECT_TRUE(floats.threads.courses().empty());

    const Frayed threads(without_warps(0.002f));
    EXPECT_EQ(threads.holes(), 4 * 10);
    const auto is_tail = [](const Course& course) { return course.yarn.is_tail(); };
    EXPECT_EQ(threads.threads.courses().size(), 10 + (2 * 4));
    EXPECT_EQ(std::ranges::count_if(threads.threads.courses(), is_tail), 2 * 4);
}

TEST(Interlacing, AnEmptyOverhangIsNoHole) {
    Surface sheet = flat_sheet(10);
    cut_hole(sheet, {-1, -1, 1, 1});
    change_crossings(sheet, {-0.02f, -0.02f, 0.02f, 0.02f},
                     [](Crossing& crossing) { crossing = {255, 255, 0, 0}; });
    EXPECT_EQ(Frayed(sheet).holes(), 0);
}

TEST(Interlacing, DepthIsTheDistanceFromAHole) {
    Surface sheet = flat_sheet(10);
    cut_hole(sheet, {-0.005f, -0.005f, 0, 0});
    const Frayed frayed(sheet);
    // The hole's last crossing is (43, 43), and the chamfer is exact along axes and diagonals.
    const auto depth = [&](int x, int y) {
        return frayed.interlacing.depth(frayed.interlacing.grid().index(43 + x, 43 + y)) *
               Interlacing::rim_reach / 255.0;
    };
    EXPECT_EQ(depth(0, 0), 0);
    EXPECT_NEAR(depth(5, 0), 5, 0.05);
    EXPECT_NEAR(depth(3, 3), std::hypot(3, 3), 0.05);
    EXPECT_EQ(depth(0, 20), Interlacing::rim_reach);
}

// A tear along the diagonal is a staircase of spans. Seen row by row, its edge would be a sawtooth
// whose fundamental has an amplitude of a span over pi.
TEST(Interlacing, ADiagonalTearHasNoStepsTheSizeOfASpan) {
    constexpr int spans = 60;
    Surface sheet = flat_sheet(spans);
    change_nodes(sheet, [](SurfaceNode& node, int x, int y) {
        if (x == y) node.linked[0] = false;
        if (x == y + 1) node.linked[1] = false;
    });
    const Frayed frayed(sheet);
    std::array<double, 2> wave = {};
    constexpr int rows = (spans - 8) * test_yarns;
    for (int pick = 4 * test_yarns; pick < (4 * test_yarns) + rows; ++pick) {
        int end = 0;
        while (frayed.interlacing.cloth(frayed.interlacing.grid().index(end, pick))) ++end;
        ASSERT_LT(abs(end - pick), 2 * test_yarns);
        const double phase = 2 * std::numbers::pi * pick / test_yarns;
        wave[0] += (end - pick) * std::cos(phase) * 2 / rows;
        wave[1] += (end - pick) * std::sin(phase) * 2 / rows;
    }
    EXPECT_LT(std::hypot(wave[0], wave[1]), 0.15 * test_yarns / std::numbers::pi);
}

TEST(Interlacing, UpdatingTileByTileGivesWhatStartingAfreshDoes) {
    test::Dice dice(5);
    Surface sheet = flat_sheet(24);
    Interlacing running(sheet);
    for (int round = 0; round < 30; ++round) {
        const auto x = static_cast<float>(dice.within(0.05));
        const auto y = static_cast<float>(dice.within(0.05));
        const auto width = static_cast<float>(dice.between(0, 0.005));
        change_crossings(sheet, {x, y, x + width, y + 0.003f},
                         [&](Crossing& one) { (round % 2 == 0 ? one.warp : one.weft) = 0; });
        sheet.nodes[static_cast<int>(dice.between(0, 25 * 25))].linked[round % 2] = false;
        const std::vector<int> redone = running.update(sheet, build_mesh(sheet));
        EXPECT_LT(redone.size(), round == 0 ? 50 : 25);
        const Frayed fresh(sheet);
        for (int i = 0; i < sheet.ends() * sheet.picks(); ++i)
            ASSERT_EQ(running.depth(i), fresh.interlacing.depth(i)) << "round " << round;
    }
}

TEST(Threads, OnlyWholePicksCrossAGapingSpanAndNothingCrossesACut) {
    Surface sheet = flat_sheet(4);
    pull_apart(sheet, 2, 0.03f, false);
    EXPECT_EQ(Frayed(sheet).picks_through(0.017f).size(), 32);

    change_crossings(sheet, {0.0005f, 0, 0.001f, 0.005f}, [](Crossing& one) { one.weft = 0; });
    EXPECT_EQ(Frayed(sheet).picks_through(0.017f).size(), 22);

    pull_apart(sheet, 2, 0, true);
    EXPECT_EQ(Frayed(sheet).picks_through(0.017f).size(), 0);
}

TEST(Threads, EveryPickLeftInAHoleBridgesItAndTheyClump) {
    const std::vector<float> places = Frayed(without_warps(0.03f, 0.03f)).picks_through(0.0151f);
    ASSERT_EQ(places.size(), 60);
    double squares = 0;
    for (std::size_t i = 1; i < places.size(); ++i)
        squares += square((places[i] - places[i - 1]) / 0.0005 - 1);
    EXPECT_GT(std::sqrt(squares / 59), 0.4);
}

// Cotton of 1520 kg/m^3 at a packing of 0.4: 84 tex is 0.21 mm in radius, and 60 tex 0.18 mm.
TEST(Threads, RoundOutByLinearDensity) {
    EXPECT_NEAR(free_radius(84e-6f), 0.21e-3, 0.005e-3);
    const Frayed frayed(without_warps(0.03f, 0.03f));
    double sum = 0;
    int count = 0;
    for (const Course& course : frayed.threads.courses()) {
        for (const Knot& knot : frayed.threads.knots(course)) {
            if (course.yarn.axis != 0 || knot.radius == 0) continue;
            sum += knot.radius;
            ++count;
        }
    }
    EXPECT_NEAR(sum / count, 0.18e-3, 0.008e-3);
}

TEST(Threads, StayFiniteAndNearTheSheetWhateverIsTorn) {
    for (int seed = 0; seed < 24; ++seed) {
        test::Dice dice(seed);
        Surface sheet = flat_sheet(6);
        sheet.gravity = {0, -9.81f, 0};
        sheet.yarns_per_span = {1 + (seed % 9), 1 + (seed * 5 % 7)};
        sheet.crossings.resize(static_cast<std::size_t>(sheet.ends()) * sheet.picks());
        for (Crossing& one : sheet.crossings) {
            one.warp = dice.between(0, 1) < 0.15 ? 0 : 255;
            one.weft = dice.between(0, 1) < 0.05 ? 0 : 255;
        }
        pull_apart(sheet, seed % 3, 0.004f, true);
        pull_apart(sheet, 5, 0.004f, false);
        const Frayed frayed(sheet);
        ASSERT_FALSE(frayed.threads.courses().empty());
        for (const Course& course : frayed.threads.courses()) {
            for (const Knot& knot : frayed.threads.knots(course))
                ASSERT_LT(length(knot.position), 0.1f) << "seed " << seed;
        }
    }
}

}  // namespace
}  // namespace tatter::fray
