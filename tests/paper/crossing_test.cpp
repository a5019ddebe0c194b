// Paper against itself and other sheets, checked for crossings by code that the solver does not
// share.
#include <gtest/gtest.h>

#include "paper/papers.hpp"
#include "world/crossing_check.hpp"

namespace tatter::test {
namespace {

// All the sheets as one surface, one above another in its grid.
Surface joined(World& world) {
    const int sheets = static_cast<int>(world.scene().sheets.size());
    Surface all;
    for (int i = 0; i < sheets; ++i) all.grid[0] = max(all.grid[0], world.surface(i).grid[0]);
    for (int i = 0; i < sheets; ++i) {
        const Surface& sheet = world.surface(i);
        for (int y = 0; y < sheet.grid[1]; ++y) {
            for (int x = 0; x < all.grid[0]; ++x)
                all.nodes.push_back(x < sheet.grid[0] ? sheet.node(x, y) : SurfaceNode{});
        }
    }
    return all;
}

void run_without_crossing(World& world, double until) {
    while (world.time() < until - 1e-9) {
        world.step();
        ASSERT_EQ(count_crossings(joined(world)), 0) << "at " << world.time();
    }
}

struct Box {
    Vec3f low = {1e9f, 1e9f, 1e9f};
    Vec3f high = -low;
};

Box bounds_of(World& world, int sheet = 0) {
    Box box;
    for (const SurfaceNode& node : world.surface(sheet).nodes)
        box = {min(box.low, node.position), max(box.high, node.position)};
    return box;
}

TEST(Contact, LeavesAStackOfPaperAsItWasLaid) {
    for (const double gap : {2e-4, 1e-3}) {
        Scene scene = paper({0.21, 0.297}, {9, 12});
        scene.sheets[0].rotation = {-90, 0, 0};
        scene.sheets.resize(3, scene.sheets[0]);
        for (int i = 0; i < 3; ++i) scene.sheets[i].position = {0.002 * i, 2e-4 + (gap * i), 0};
        scene.colliders = {ground()};
        World world(scene, one_thread());
        run_without_crossing(world, 0.6);
        EXPECT_NEAR(world.probe(2, {0, 0}).y, 2e-4 + (2 * gap), gap) << gap;
        EXPECT_TRUE(world.asleep()) << gap;
    }
}

TEST(Contact, SurvivesSheetsThatStartInsideABoxOrEachOther) {
    Scene scene = paper({0.21, 0.297}, {11, 15});
    scene.sheets[0].rotation = {-90, 0, 0};
    scene.sheets.push_back(scene.sheets[0]);
    scene.sheets[1].position = {0.03, 0, 0};
    World overlapping(scene, one_thread());
    run_until(overlapping, 0.2);
    EXPECT_NEAR(overlapping.probe(0, {0, 0}).y, overlapping.probe(1, {0, 0}).y, 1e-5);

    scene.sheets.pop_back();
    scene.colliders.emplace_back().type = ColliderType::box;
    World boxed(scene, one_thread());
    run_until(boxed, 0.3);
    EXPECT_LT(length(centre_of(boxed, piece_at(boxed, {0.1, 0.14}))), 1);
}

TEST(NothingCrosses, WhenASheetIsLoweredEdgeFirstIntoAHeap) {
    Scene scene = paper({0.05, 0.4}, {6, 61}, "tissue");
    SheetSpec& sheet = scene.sheets[0];
    sheet.position = {0, 0.203, 0};
    sheet.rotation = {2, 0, 0};
    sheet.pins = {side(sheet, 1, 1, {row_along(1, 2, -0.38)})};
    scene.colliders = {ground(0, 0.8)};
    World world(scene, one_thread());
    run_without_crossing(world, 2.3);
    EXPECT_GT(bounds_of(world).low.y, 0);
    EXPECT_LT(bounds_of(world).high.z - bounds_of(world).low.z, 0.2);  // so it has folded back
}

TEST(NothingCrosses, WhenPaperAndClothAreDroppedOnASphere) {
    Scene scene = paper({0.1, 0.1}, {13, 13}, "newsprint");
    scene.sheets.push_back(scene.sheets[0]);
    scene.sheets.push_back(swatch(0.07, 0.07).sheets[0]);
    scene.sheets[2].yarns_per_span = {18, 12};
    for (int i = 0; i < 3; ++i) {
        scene.sheets[i].rotation = {-90, 25.0 * i, 0};
        scene.sheets[i].position = {0.002 * i, 0.06 + (0.015 * i), 0};
    }
    scene.colliders.emplace_back().type = ColliderType::sphere;
    World world(scene, one_thread());
    run_without_crossing(world, 0.6);
    double below = 0.05;
    for (int i = 0; i < 3; ++i) {
        const double radius = length(world.probe(i, {0, 0}));
        EXPECT_GT(radius, below) << i;
        EXPECT_LT(radius, below + 0.004) << i;
        below = radius;
    }
}

// Half a turn about a line `radius` away along -x, or else along z.
std::vector<PathRow> turning_over(double start, double radius, bool along_x) {
    std::vector<PathRow> path;
    for (int k = 1; k <= 12; ++k) {
        const double across = radius * (1 - std::cos(k / 4.0));
        path.push_back({start + (0.04 * k), along_x ? -across : 0, 0.8 * radius * std::sin(k / 4.0),
                        along_x ? 0 : across});
    }
    return path;
}

TEST(NothingCrosses, WhenASheetIsFoldedInHalfTwiceAndPressed) {
    Scene scene = paper({0.12, 0.12}, {21, 21});
    SheetSpec& sheet = scene.sheets[0];
    sheet.rotation = {-90, 0, 0};
    sheet.position = {0, 3e-4, 0};
    sheet.pins = {{{-0.06, -0.06, -0.04, -0.04}, {}}};
    // The second hand makes the first fold, and then carries its corner through the second.
    std::vector<PathRow> both = turning_over(0, 0.055, true);
    const PathRow folded = both.back();
    both.push_back({1.1, folded[1], folded[2], 0});
    for (PathRow row : turning_over(1.1, 0.048, false))
        both.push_back({row[0], folded[1], folded[2] * (1.58 - row[0]) + row[2], row[3]});
    // Before the press comes down. Held under it, the paper takes over 100 N and may tear.
    constexpr double let_go = 1.62;
    sheet.grabs = {{.at = {0.058, -0.05}, .path = turning_over(0, 0.055, true), .release = let_go},
                   {.at = {0.058, 0.05}, .path = both, .release = let_go},
                   {.at = {-0.05, 0.058},
                    .start = 1.1,
                    .path = turning_over(1.1, 0.055, false),
                    .release = let_go}};
    ColliderSpec press = ground(0.1);
    press.normal = {0, -1, 0};
    press.path = {row_along(1, 0.45, 0),    row_along(1, 0.6, -0.085), row_along(1, 0.9, -0.093),
                  row_along(1, 1.1, 0),     row_along(1, 1.55, 0),     row_along(1, 1.7, -0.08),
                  row_along(1, 2.1, -0.095)};
    scene.colliders = {ground(), press};
    World world(scene, one_thread());
    run_without_crossing(world, 2.3);
    const Box box = bounds_of(world);
    EXPECT_LT(box.high.y, 0.0055);  // the press is at 5 mm
    EXPECT_LT(max(box.high.x - box.low.x, box.high.z - box.low.z), 0.09);
    EXPECT_EQ(first_sheet(world).pieces, 1);
}

TEST(NothingCrosses, WhenASheetIsCrushedIntoABallWhichThenStaysCrumpled) {
    constexpr int jaws = 14;
    Scene scene = paper({0.15, 0.15}, {21, 21});
    scene.gravity = {0, 0, 0};
    scene.sheets[0].frame.perturbation = 0.004;
    scene.sheets[0].rotation = {20, 30, 10};
    for (int k = 0; k < jaws; ++k) {
        const double y = 1 - ((2.0 * k + 1) / jaws);
        const Vec3d out = {std::sqrt(1 - (y * y)) * std::cos(2.4 * k), y,
                           std::sqrt(1 - (y * y)) * std::sin(2.4 * k)};
        const Vec3d in = out * -0.085;
        ColliderSpec& jaw = scene.colliders.emplace_back();
        jaw.point = {0.11 * out.x, 0.11 * out.y, 0.11 * out.z};
        jaw.normal = {-out.x, -out.y, -out.z};
        jaw.path = {{1, in.x, in.y, in.z}, {1.1, in.x, in.y, in.z}, {1.4, 0, 0, 0}};
    }
    World world(scene, one_thread());
    run_without_crossing(world, 1.1);
    EXPECT_LT(length(bounds_of(world).high - bounds_of(world).low), 0.11);
    run_without_crossing(world, 2);
    double widest = 0;
    for (const SurfaceNode& a : world.surface(0).nodes) {
        for (const SurfaceNode& b : world.surface(0).nodes)
            widest = max<double>(widest, length(a.position - b.position));
    }
    EXPECT_LT(widest, 0.14);  // flat, it is 0.21 from corner to corner
    EXPECT_EQ(first_sheet(world).pieces, 1);
}

}  // namespace
}  // namespace tatter::test
