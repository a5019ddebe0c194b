// Paper against solids, itself and other sheets.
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

Scene on_a_slope(double degrees) {
    Scene scene = paper({0.1, 0.1}, {9, 9});
    const Triple normal = {-std::sin(radians(degrees)), std::cos(radians(degrees)), 0};
    scene.air.density = 0;
    scene.solver.sleep = false;
    scene.colliders = {ground(0, 0.5)};
    scene.colliders[0].normal = normal;
    scene.sheets[0].rotation = {-90, 0, degrees};
    scene.sheets[0].position = {2e-4 * normal[0], 2e-4 * normal[1], 0};
    return scene;
}

TEST(Friction, HoldsASheetOnASlopeWithoutCreep) {
    for (const double degrees : {25.0, 26.1}) {
        World world(on_a_slope(degrees), one_thread());
        run_until(world, 0.5);
        const Vec3d resting = centre_of(world, 0);
        EXPECT_LT(length(resting), 5e-4) << degrees;
        run_until(world, 10.5);
        EXPECT_LT(length(centre_of(world, 0) - resting), 1e-4) << degrees;
    }
}

TEST(Friction, LetsItSlideByCoulombsLawPastTheThreshold) {
    for (const double degrees : {27.1, 30.0}) {
        World world(on_a_slope(degrees), one_thread());
        run_until(world, 1.5);  // this near the threshold, it takes up to a second to break away
        const double before = length(velocity_of(world, 0));
        run_until(world, 2.5);
        const double expected =
            gravity * (std::sin(radians(degrees)) - (0.5 * std::cos(radians(degrees))));
        EXPECT_NEAR(length(velocity_of(world, 0)) - before, expected, 0.01) << degrees;
    }
}

TEST(Friction, LetsASheetGoHoweverItWasLaidDown) {
    for (const double height : {0.0, 5e-5, 2e-4, 1e-3}) {
        Scene scene = on_a_slope(45);
        scene.sheets[0].size = {0.21, 0.297};
        scene.sheets[0].grid = {7, 7};
        scene.sheets[0].position = {-height / std::sqrt(2), height / std::sqrt(2), 0};
        World world(scene, one_thread());
        run_until(world, 1);
        EXPECT_NEAR(length(velocity_of(world, 0)) / (gravity * 0.5 / std::sqrt(2)), 1, 0.05)
            << height;
    }
}

TEST(Contact, LeavesAStackOfPaperAsItWasLaid) {
    for (const double gap : {1e-4, 2e-4, 1e-3}) {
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

TEST(Friction, HoldsOneSheetOnAnotherAndLetsItGoPastTheThreshold) {
    const auto slid = [](double degrees, double seconds) {
        Scene scene = on_a_slope(degrees);
        scene.colliders.clear();
        SheetSpec top = scene.sheets[0];
        top.size = {0.04, 0.04};
        top.grid = {5, 5};
        top.position = {-0.0014 * std::sin(radians(degrees)), 0.0014 * std::cos(radians(degrees)),
                        0.003};
        scene.sheets[0].pins = {{{-1, -1, 1, 1}, {}}};
        scene.sheets.push_back(top);
        for (SheetSpec& sheet : scene.sheets) sheet.material.friction = 0.5;
        World world(scene, one_thread());
        run_until(world, seconds / 5);
        const Vec3d before = world.probe(1, {0, 0});
        run_until(world, seconds);
        return length(world.probe(1, {0, 0}) - before);
    };
    EXPECT_LT(slid(23, 5), 1e-4);
    EXPECT_NEAR(slid(30, 0.25), 0.65715 * (square(0.25) - square(0.05)) / 2, 0.005);
}

TEST(Colliders, CarryWhatRestsOnThemAlongTheirPaths) {
    Scene scene = on_a_slope(0);
    scene.solver.sleep = true;
    for (int k = 0; k <= 20; ++k)
        scene.colliders[0].path.push_back(
            {1 + (0.02 * k), 0.5 * square(0.02 * k), 0.2 * square(0.02 * k), 0});
    World world(scene, one_thread());
    run_until(world, 0.99);
    EXPECT_TRUE(world.asleep());
    run_until(world, 1.4);
    EXPECT_LT(length(centre_of(world, 0) - Vec3d{0.08, 0.032, 0}), 1e-3);
}

// The least of `distance` over points all across the sheet's triangles.
template <class Distance>
double nearest(World& world, const Distance& distance) {
    const PaperSurface& surface = shown(world);
    double least = 1e9;
    for (const auto& triangle : surface.triangles) {
        const auto corner = [&](int k) {
            return vec_cast<double>(surface.vertices[triangle[k]].position);
        };
        for (int i = 0; i <= 6; ++i) {
            for (int j = 0; i + j <= 6; ++j)
                least =
                    min(least,
                        distance(((corner(0) * i) + (corner(1) * j) + (corner(2) * (6 - i - j))) /
                                 6.0));
        }
    }
    return least;
}

TEST(Colliders, StopAFastSheetEvenWhenTheyAreSmallerThanItsCells) {
    Scene scene = paper({0.12, 0.12}, {13, 13});
    scene.air.density = 0;
    scene.sheets[0].rotation = {-90, 0, 0};
    scene.sheets[0].position = {0.004, 0.06, 0.003};
    scene.sheets[0].velocity = {0, -2, 0};
    ColliderSpec& solid = scene.colliders.emplace_back();
    solid.radius = 0.003;
    solid.size = {0.03, 0.03, 0.03};
    solid.rotation = {35.26, 0, 45};  // a corner is near the top
    const Mat3d turn = world_rotation(to_vec(solid.rotation));
    const auto distance = [&](const Vec3d& p) {
        if (solid.type == ColliderType::sphere) return length(p) - solid.radius;
        if (solid.type == ColliderType::capsule) return std::hypot(p.y, p.z) - solid.radius;
        const Vec3d local = p * turn;
        return max(abs(local.x), max(abs(local.y), abs(local.z))) - 0.015;
    };
    for (const ColliderType type :
         {ColliderType::sphere, ColliderType::capsule, ColliderType::box}) {
        solid.type = type;
        World world(scene, one_thread());
        while (world.time() < 0.08) {
            world.step();
            ASSERT_GT(nearest(world, distance), 0)
                << static_cast<int>(type) << " at " << world.time();
        }
        EXPECT_GT(world.probe(0, {0, 0}).y, -0.02) << static_cast<int>(type);
    }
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
    sheet.grabs = {{.at = {0.058, -0.05}, .path = turning_over(0, 0.055, true), .release = 1.9},
                   {.at = {0.058, 0.05}, .path = both, .release = 1.9},
                   {.at = {-0.05, 0.058},
                    .start = 1.1,
                    .path = turning_over(1.1, 0.055, false),
                    .release = 1.9}};
    ColliderSpec press = ground(0.1);
    press.normal = {0, -1, 0};
    press.path = {row_along(1, 0.45, 0),    row_along(1, 0.6, -0.085), row_along(1, 0.9, -0.093),
                  row_along(1, 1.1, 0),     row_along(1, 1.55, 0),     row_along(1, 1.7, -0.08),
                  row_along(1, 2.1, -0.095)};
    scene.colliders = {ground(), press};
    World world(scene, one_thread());
    run_without_crossing(world, 2.15);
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
