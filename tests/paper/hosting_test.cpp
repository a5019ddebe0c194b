// Deformers over a simulated sheet.
#include <gtest/gtest.h>

#include "paper/papers.hpp"

namespace tatter::test {
namespace {

// Its top edge is pinned, and the wind holds it out.
Scene blown(const std::optional<shape::Fold>& fold) {
    Scene scene = paper({0.1, 0.2}, {5, 49});
    scene.air.wind = {0, 0, 1};
    scene.sheets[0].pins = {side(scene.sheets[0], 1, 1)};
    if (fold) scene.sheets[0].shape.deformers = {{{*fold}}};
    return scene;
}

constexpr shape::Fold bottom_quarter = {270, 0.05, 120, 0.005, true};

TEST(HostedFold, KeepsTheDrapeAndItsHingeInTheMaterial) {
    World plain(blown({}), one_thread());
    World folded(blown(bottom_quarter), one_thread());
    run_until(plain, 0.8);
    run_until(folded, 0.8);
    ASSERT_GT(plain.probe(0, {0, -0.05}).z, 0.03);
    for (const double y : {0.05, 0.0, -0.049})
        EXPECT_LT(length(folded.probe(0, {0.02, y}) - plain.probe(0, {0.02, y})), 1e-4) << y;
    const auto leg = [&](double from, double to) {
        return folded.probe(0, {0, to}) - folded.probe(0, {0, from});
    };
    EXPECT_NEAR(dot(normalized(leg(-0.04, -0.05)), normalized(leg(-0.056, -0.066))), -0.5, 0.05);
    EXPECT_NEAR(length(leg(-0.06, -0.1)), 0.04, 0.003);
}

TEST(HostedFold, InSpaceIsTheDeformersOwnMapOfTheSimulatedPoint) {
    shape::Fold fold = bottom_quarter;
    fold.in_material = false;
    fold.fold_angle = 90;
    World plain(blown({}), one_thread());
    World folded(blown(fold), one_thread());
    run_until(plain, 0.1);
    run_until(folded, 0.1);
    const Vec3d under = plain.probe(0, {0, -0.1});
    const double radius = 0.005 / radians(90);
    const Vec3d expected = {0, -0.05 - (radius - under.z), radius + (-under.y - 0.055)};
    EXPECT_LT(length(folded.probe(0, {0, -0.1}) - expected), 2e-4);
}

TEST(HostedFold, RaisesTheGridToWhatItNeeds) {
    Scene scene = blown(bottom_quarter);
    scene.sheets[0].grid = {5, 5};
    EXPECT_EQ(World(scene, one_thread()).surface(0).grid[1], 49);
}

TEST(HostedFold, HasAFlapThatIsPickedAsDrawnAndDoesNotJumpWhenGrabbed) {
    Scene scene = afloat(blown(bottom_quarter));
    scene.sheets[0].pins.clear();
    World world(scene, one_thread());
    const Vec3d flap = world.probe(0, {0.01, -0.09});
    const RayHit hit = world.pick(0, flap + Vec3d{0, 0, 1}, {0, 0, -1}).value_or(RayHit{});
    EXPECT_NEAR(hit.at[1], -0.09, 1e-3);
    GrabSpec style;
    style.at = hit.at;
    ASSERT_EQ(world.sheet(0).grab(style), 0);
    run_until(world, 0.2);
    EXPECT_LT(length(world.probe(0, {0.01, -0.09}) - flap), 1e-4);
    while (world.time() < 0.6) {
        world.sheet(0).drag(0, {0, -0.03 * smoothstep(0.2, 0.55, world.time()), 0});
        world.step();
    }
    EXPECT_LT(length(world.probe(0, {0.01, -0.09}) - flap - Vec3d{0, -0.03, 0}), 2e-3);
}

TEST(HostedBend, ShapesClothToo) {
    Scene scene = swatch(0.1, 0.05);
    scene.sheets[0].shape.deformers = {{{shape::Bend{4, 0}}}};
    World world(scene, one_thread());
    EXPECT_NEAR(world.probe(0, {0.05, 0}).z, (1 - std::cos(0.2)) / 4, 1e-6);
    const Surface& cloth = *std::get<const Surface*>(world.snapshot().sheets[0]);
    EXPECT_NEAR(cloth.nodes.back().position.z, (1 - std::cos(0.2)) / 4, 1e-6);
}

TEST(HostedCrease, BendsAHangingSheetByItsDepthAndIsShaded) {
    Scene scene = blown({});
    scene.sheets[0].shape.memory.creases = {{270, 0.03, 40}};
    World world(scene, one_thread());
    run_until(world, 0.4);
    World plain(blown({}), one_thread());
    run_until(plain, 0.4);
    const auto bend = [](World& of) {
        const auto slope = [&](double y) {
            const Vec3d leg = of.probe(0, {0, y - 0.01}) - of.probe(0, {0, y});
            return std::atan2(leg.z, -leg.y);
        };
        return slope(-0.04) - slope(-0.018);
    };
    EXPECT_NEAR(bend(world) - bend(plain), radians(40), radians(2));
    EXPECT_EQ(shown(world).creases.size(), 1);
}

TEST(HostedCrumple, ArrivesOverTheDrapeAndLeavesItAsItWas) {
    World world(blown({}), one_thread());
    run_until(world, 0.5);
    constexpr Pair hem = {0.02, -0.1};
    const Vec3d draped = world.probe(0, hem);
    ASSERT_GT(draped.z, 0.04);
    Scene crushed = blown({});
    shape::behavior::Crumple crumple;
    crumple.progress = 0.15;
    crushed.sheets[0].unit = shape::page_unit;
    crushed.sheets[0].shape.behavior = crumple;
    world.change(crushed);
    const double moved = length(world.probe(0, hem) - draped);
    EXPECT_GT(moved, 1e-3);
    EXPECT_LT(moved, draped.z / 3);
    world.change(blown({}));
    EXPECT_LT(length(world.probe(0, hem) - draped), 1e-3);
}

}  // namespace
}  // namespace tatter::test
