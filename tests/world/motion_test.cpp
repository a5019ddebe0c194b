// Loose cloth: free fall, momentum, air and self-contact.
#include <gtest/gtest.h>

#include "support/dice.hpp"
#include "world/crossing_check.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

constexpr double g = 9.81;

Vec3d acceleration_of(World& world, int piece, double interval) {
    std::array<Vec3d, 3> centres;
    for (Vec3d& centre : centres) {
        run_until(world, world.time() + interval);
        centre = centre_of(world, piece);
    }
    return (centres[2] - centres[1] * 2.0 + centres[0]) / square(interval);
}

void expect_free_fall(const Vec3d& acceleration) {
    EXPECT_LT(length(acceleration - Vec3d{0, 0, -g}), 0.02 * g)
        << acceleration.x << " " << acceleration.y << " " << acceleration.z;
}

TEST(Scrap, CutFromAFramedPanelFallsAtG) {
    Scene scene = small_tear();
    scene.air.density = 0;
    SheetSpec& sheet = scene.sheets[0];
    sheet.grabs.clear();
    for (const double at : {-0.02, 0.02}) {
        sheet.cutouts.push_back({.rect = {at - 0.003, -0.023, at + 0.003, 0.023}});
        sheet.cutouts.push_back({.rect = {-0.023, at - 0.003, 0.023, at + 0.003}});
    }
    World world(scene, {});
    const int scrap = piece_at(world, {0, 0});
    ASSERT_NE(scrap, piece_at(world, {0.05, 0}));
    expect_free_fall(acceleration_of(world, scrap, 0.05));
}

// The least distance between nodes that are far apart in the material.
double closest_layers(World& world) {
    const Lattice& lattice = world.sheet(0).lattice();
    const Surface& surface = world.surface(0);
    double least = 1;
    for (int a = 0; a < lattice.count(); ++a) {
        for (int b = 0; b < a; ++b) {
            if (abs(lattice.rest(a)[0] - lattice.rest(b)[0]) < 0.02) continue;
            least =
                min<double>(least, length(surface.nodes[a].position - surface.nodes[b].position));
        }
    }
    return least;
}

// One hand lays the end of a strip over the other hand's end, and pushes it down through it.
Scene folded_strip(double depth) {
    Scene scene = swatch(0.1, 0.021);
    scene.gravity = {0, 0, -g};
    scene.sheets[0].material.bending = {1e-5, 1e-5};
    scene.sheets[0].grabs = {
        {.at = {-0.048, 0}, .path = {}, .release = 0.6, .pinch = false},
        {.at = {0.048, 0},
         .path = {{0.2, -0.05, 0, 0.04}, {0.4, -0.096, 0, 0.01}, {0.55, -0.096, 0, -depth}},
         .release = 0.6,
         .pinch = false}};
    return scene;
}

TEST(Scrap, FoldedAndTouchingItselfFallsAtG) {
    World world(folded_strip(0), {});
    run_until(world, 0.6);
    ASSERT_LT(closest_layers(world), 1e-3);
    for (int step = 0; step < 4; ++step) {
        const Vec3d before = velocity_of(world, 0);
        world.step();
        expect_free_fall((velocity_of(world, 0) - before) * 120.0);
    }
    expect_free_fall(acceleration_of(world, 0, 0.05));
}

int worst_crossings(const Scene& scene, double seconds) {
    World world(scene, {});
    int worst = 0;
    while (world.time() < seconds) {
        world.step();
        worst = max(worst, count_crossings(world.surface(0)));
    }
    return worst;
}

TEST(Contact, HoldsAgainstAHandsFullPush) {
    Scene scene = folded_strip(0.02);
    EXPECT_EQ(worst_crossings(scene, 0.8), 0);
    scene.solver.self_contact = false;
    EXPECT_GT(worst_crossings(scene, 0.8), 0);
}

TEST(Contact, NothingCrossesUnderFourRandomHands) {
    for (int seed = 1; seed <= 8; ++seed) {
        Dice dice(seed);
        Scene scene = swatch(0.09, 0.08);
        scene.gravity = {0, 0, -g};
        scene.air = {};
        SheetSpec& sheet = scene.sheets[0];
        sheet.seed = seed;
        sheet.material.scatter = 1;
        sheet.wear.amount = seed % 2;
        for (int hand = 0; hand < 4; ++hand) {
            GrabSpec& grab =
                sheet.grabs.emplace_back(GrabSpec{.at = {dice.within(0.045), dice.within(0.04)},
                                                  .path = {},
                                                  .release = 0.6 + dice.within(0.2)});
            for (const double time : {0.15, 0.3, 0.45, 0.6})
                grab.path.push_back(
                    {time, dice.within(0.05), dice.within(0.05), dice.within(0.04)});
        }
        EXPECT_EQ(worst_crossings(scene, 0.9), 0) << "seed " << seed;
    }
}

// The guess for such a step crosses itself by centimetres.
TEST(Contact, ACoarseRibbonSurvivesBeingWhipped) {
    Scene scene = swatch(0.02, 0.38);
    scene.gravity = {0, -g, 0};
    SheetSpec& sheet = scene.sheets[0];
    sheet.yarns_per_span = {24, 24};
    sheet.rotation = {-77, -24, -50};
    sheet.material.areal_density = 0.08;
    sheet.grabs = {{.at = {-0.003, -0.023},
                    .start = 0.04,
                    .path = {{0.165, -0.03, 0.35, 0.08}},
                    .release = 0.15},
                   {.at = {0.006, -0.032},
                    .start = 0.09,
                    .path = {{0.277, -0.38, -0.21, -0.1}},
                    .release = 0.24}};
    // The motion is chaotic, so each hair's turn makes another run.
    for (int run = 0; run < 30; ++run) {
        sheet.rotation[2] += 1e-5;
        World world(scene, {});
        while (world.time() < 0.6) {
            world.step();
            ASSERT_EQ(count_crossings(world.surface(0)), 0) << run << " at " << world.time();
            ASSERT_LT(first_sheet(world).stretch_p99, 0.25) << run << " at " << world.time();
        }
    }
}

TEST(Momentum, IsKeptByAThrownCrumpledSheet) {
    Scene scene = folded_strip(0);
    scene.gravity = {0, 0, 0};
    for (GrabSpec& grab : scene.sheets[0].grabs) {
        const PathRow last = grab.path.empty() ? PathRow{} : grab.path.back();
        if (grab.path.empty()) grab.path.push_back({0.55, 0, 0, 0});
        grab.path.push_back({0.65, last[1], last[2] + 0.05, last[3]});
    }
    World world(scene, {});
    run_until(world, 0.65);
    const Vec3d thrown = velocity_of(world, 0);
    ASSERT_GT(length(thrown), 0.1);
    run_until(world, 2);
    EXPECT_LT(length(velocity_of(world, 0) - thrown), 1e-3 * length(thrown));
}

TEST(Air, SlowsALevelSheetToItsTerminalSpeedButNotOneOnEdge) {
    Scene scene = swatch(0.05, 0.05);
    scene.air = {};
    scene.gravity = {0, 0, -g};
    World level(scene, {});
    run_until(level, 2);
    const double speed = -velocity_of(level, 0).z;
    EXPECT_NEAR((0.5 * 1.2 * 1.2 * speed * speed) + (1.5 * speed), 0.3245 * g, 0.01);

    scene.gravity = {0, -g, 0};
    World edge_on(scene, {});
    run_until(edge_on, 0.5);
    const double residue = 0.007 * 1.2 / 0.3245;  // 1/s
    EXPECT_NEAR(-velocity_of(edge_on, 0).y, g * (1 - std::exp(-0.5 * residue)) / residue, 0.01);
}

TEST(Air, CarriesASheetAtTheSpeedOfTheWind) {
    Scene scene = swatch(0.05, 0.05);
    scene.air = {1.2, {0, 0, 3}};
    World world(scene, {});
    run_until(world, 2);
    EXPECT_NEAR(velocity_of(world, 0).z, 3, 0.01);
}

}  // namespace
}  // namespace tatter::test
