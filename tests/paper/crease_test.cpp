// Paper that is scored, or bent past its yield.
#include <gtest/gtest.h>

#include "paper/strips.hpp"

namespace tatter::test {
namespace {

// Between the straight parts on either side of the middle of a strip.
double fold_angle(World& world, const SlantedStrip& strip, double near, double far) {
    const auto leg = [&](double from, double to) {
        return normalized(world.probe(0, strip.point(0, to)) -
                          world.probe(0, strip.point(0, from)));
    };
    return std::acos(clamp(dot(leg(-far, -near), leg(near, far)), -1.0, 1.0));
}

TEST(Score, LeavesItsAngleAtAnyAngleToTheGrid) {
    for (const double degrees : {0, 22, 45}) {
        const SlantedStrip strip = {degrees};
        Scene scene = afloat(paper({0.08, 0.08}, {21, 21}));
        scene.sheets[0].scores = {{strip.point(-0.1, 0.001), strip.point(0.1, 0.001), 0, 40}};
        scene.damping = 20;
        World world(scene, one_thread());
        run_until(world, 1.2);
        EXPECT_NEAR(fold_angle(world, strip, 0.012, 0.03) / radians(40), 1, 0.1) << degrees;
        EXPECT_GT(world.probe(0, strip.point(0, 0.03)).z, world.probe(0, {0, 0}).z);  // a valley
    }
}

// A crease is as compliant as 200 thicknesses of sound paper, so a moment M for each metre of it
// adds an angle of 0.02 M / B.
TEST(Score, FoldsAsReadilyAtAnyAngleToTheGrid) {
    for (const double degrees : {0, 22, 45}) {
        const SlantedStrip strip = {degrees};
        const auto sag = [&](bool scored) {
            Scene scene = strip.scene(0.12, 31, {0.04, 0.1});
            SheetSpec& sheet = scene.sheets[0];
            sheet.material.poisson = 0;
            const Pair root = strip.point(0, -0.04);
            sheet.pins = {
                {{root[0] - 0.014, root[1] - 0.014, root[0] + 0.014, root[1] + 0.014}, {}}};
            if (scored) sheet.scores = {{strip.point(-0.1, 0.001), strip.point(0.1, 0.001)}};
            scene.gravity = {0, 0, -gravity};
            scene.damping = 30;
            World world(scene, one_thread());
            run_until(world, 1.2);
            return fold_angle(world, strip, 0.01, 0.02);
        };
        const double moment = 0.08 * gravity * square(0.049) / 2;
        EXPECT_NEAR((sag(true) - sag(false)) / (0.02 * moment / 4e-4), 1, 0.2) << degrees;
    }
}

// The angle that is left after two plates have squeezed a folded strip to this gap.
double kept_after_squeezing(double gap) {
    Scene scene = afloat(paper({0.02, 0.16}, {4, 41}));
    SheetSpec& sheet = scene.sheets[0];
    sheet.frame.perturbation = 0.001;
    for (const double sign : {-1, 1}) {
        const double inward = sign * ((gap / 2) - 0.081);
        ColliderSpec& plate = scene.colliders.emplace_back(ground(sign * 0.081, 1));
        plate.normal = {0, -sign, 0};
        // Met at speed, it would buckle in a higher mode, and snap out from between them.
        plate.path = {row_along(1, 0.05, sign * -0.8e-3), row_along(1, 0.3, sign * -2e-3),
                      row_along(1, 1, inward), row_along(1, 1.2, inward),
                      row_along(1, 1.7, sign * 0.02)};
    }
    scene.damping = 10;
    World world(scene, one_thread());
    run_until(world, 3);
    return fold_angle(world, {}, 0.06, 0.08);
}

TEST(Yield, KeepsASharpFoldAndNotAGentleBend) {
    EXPECT_LT(kept_after_squeezing(0.05), 0.02);
    EXPECT_GT(kept_after_squeezing(0.003), 1.5);
}

TEST(Pinch, TakesNoPaperThatAFoldHasBroughtNear) {
    Scene scene = afloat(paper({0.02, 0.02}, {5, 21}));
    scene.damping = 20;
    scene.sheets[0].scores = {{{-0.02, 0}, {0.02, 0}, 0, 170}};
    World world(scene, one_thread());
    run_until(world, 1);
    const auto opening = [&] { return world.probe(0, {0, 0.01}) - world.probe(0, {0, -0.01}); };
    const Vec3d shut = opening();
    ASSERT_LT(length(shut), Grip::radius);
    for (const double side : {-1, 1}) {
        GrabSpec style;
        style.at = {0, 0.01 * side};
        world.sheet(0).drag(world.sheet(0).grab(style).value(), normalized(shut) * (0.002 * side));
    }
    run_until(world, 1.3);
    EXPECT_NEAR(length(opening()), length(shut) + 0.004, 5e-4);
    EXPECT_EQ(first_sheet(world).pieces, 1);
}

TEST(Pinch, HoldsAPatchOnAnyGrid) {
    for (const int nodes : {9, 17, 41}) {
        World world(afloat(paper({0.25, 0.25}, {nodes, nodes})), one_thread());
        ASSERT_TRUE(world.sheet(0).grab({}));
        std::vector<int> held;
        world.sheet(0).hands().list_nodes(held);
        EXPECT_GE(held.size(), 5U) << nodes;
    }
}

}  // namespace
}  // namespace tatter::test
