// Paying out: the scroll, the flywheel, the hand and tearing.
#include <gtest/gtest.h>

#include <numbers>

#include "scene/input_error.hpp"
#include "strip/rolls.hpp"
#include "world/world.hpp"

namespace tatter::test {
namespace {

using std::numbers::pi;

TEST(Roll, TakesItsFirstScrollAsTheOrigin) {
    Scene scene = toilet_roll();
    dials(scene).scroll = 500;
    Rig rig(scene);
    rig.paper.set_scroll(500);
    rig.run(1);
    EXPECT_NEAR(rig.paid(), 0.9, 1e-9);
    EXPECT_TRUE(rig.paper.asleep());

    rig.paper.set_scroll(501);
    rig.run(1);
    EXPECT_GT(rig.paid(), 1.7);
}

TEST(Roll, PaysOutTheSameAtAnyInertiaButCoastsLonger) {
    // A scroll of 4 turns the roll by 4 / R0, and its radius falls by a thickness in each turn.
    const double gap = 0.055 - 0.043 * 0.65;
    const auto radius = [&](double paid) { return std::sqrt(0.0144 + gap * (14 - paid) / pi); };
    const double last = radius(0.9) - gap * 4 / radius(0) / (2 * pi);
    const double expected = pi * (square(radius(0.9)) - square(last)) / gap;

    for (const double inertia : {0.0, 1.0}) {
        Scene scene = toilet_roll();
        dials(scene).inertia = inertia;
        dials(scene).feed = {{1, 4}};
        Rig rig(scene);
        rig.run(1);
        const double at_end_of_feed = rig.paid();
        rig.run(6);
        EXPECT_NEAR(rig.paid() - 0.9, expected, 0.001 * expected);
        const double coasted = (rig.paid() - at_end_of_feed) / expected;
        EXPECT_TRUE(inertia == 0 ? coasted < 0.02 : coasted > 0.4) << coasted;
    }
}

TEST(Roll, RewindsItsPile) {
    Scene scene = toilet_roll();
    dials(scene).feed = {{2, 5}, {3, 5}, {5, 0}};
    Rig rig(scene);
    rig.run(3);
    EXPECT_GT(rig.paid(), 5);
    rig.run(6);
    EXPECT_NEAR(rig.paid(), 0.9, 0.01);
    EXPECT_LT(rig.paper.report().nodes, 28);

    // The floor is 0.85 below the axle, so a shorter tail hangs clear of it.
    rig.paper.set_scroll(0);
    rig.paper.set_scroll(-0.4);
    rig.run(4);
    const double height = rig.paper.probe({0, -7 * unit}).y - rig.surface().floor.value();
    EXPECT_NEAR(rig.paid(), 0.5, 0.03);
    EXPECT_NEAR(height / unit, 0.85 - rig.paid(), 0.1);

    // Past the end it stops, and the overrun is not owed.
    rig.paper.set_scroll(-50);
    rig.run(1);
    EXPECT_EQ(rig.paid(), 0);
    rig.paper.set_scroll(-49);
    rig.run(3);
    EXPECT_NEAR(rig.paid(), 1, 0.03);
}

TEST(Roll, KeepsAStubOnItsTube) {
    Scene scene = toilet_roll();
    scene.sheets[0].size[1] = 4 * unit;
    dials(scene).feed = {{2, 100}};
    Rig rig(scene);
    rig.run(3);
    EXPECT_NEAR(rig.paid(), 4 - 2 * pi * 0.12, 1e-9);
}

TEST(Roll, GivesAHandWhatItPullsAndNeverTakesSlackBack) {
    Scene scene = toilet_roll();
    dials(scene).floor = 10;
    dials(scene).inertia = 0;
    Rig rig(scene);
    const Pair tip = {0, -7 * unit};
    const Vec3d start = rig.paper.probe(tip);
    const int hand = rig.paper.grab(tip).value();
    rig.run(2, [&] { rig.paper.drag(hand, {0, -1.5 * unit * rig.time(), 0}); });
    rig.run(0.5);
    EXPECT_NEAR(rig.paper.probe(tip).y - start.y, -3 * unit, 0.01 * unit);
    EXPECT_NEAR(rig.paid(), 3.9, 0.1);

    double paid = rig.paid();
    rig.paper.drag(hand, {0, 0, 0.5 * unit});
    rig.run(2, [&] {
        EXPECT_GE(rig.paid(), paid);
        paid = rig.paid();
    });
    EXPECT_NEAR(paid, 3.9, 0.1);
    EXPECT_EQ(rig.paper.report().pieces, 1);
}

TEST(Roll, SpinsOnAfterABriskPull) {
    Scene scene = toilet_roll();
    dials(scene).floor = 10;
    dials(scene).inertia = 0.9;
    pull_tip(scene, 0.5, -1, 0);
    Rig rig(scene);
    rig.run(0.6);
    const double at_release = rig.paid();
    rig.run(2);
    EXPECT_GT(rig.paid(), at_release + 0.5);
    EXPECT_EQ(rig.paper.report().pieces, 1);
}

TEST(Roll, CatchesOnlyFreePaper) {
    Rig rig(toilet_roll());
    EXPECT_FALSE(rig.paper.grab({0, 0}));
    EXPECT_FALSE(rig.paper.grab({unit, -7 * unit}));
    for (int hand = 0; hand < 4; ++hand) EXPECT_EQ(rig.paper.grab({0, -6.9 * unit}), hand);
    EXPECT_FALSE(rig.paper.grab({0, -6.9 * unit}));
}

Scene yank(double seconds, double strength = 0.5) {
    Scene scene = toilet_roll();
    dials(scene).strength = strength;
    pull_tip(scene, seconds, 0.3, 1.8);
    return scene;
}

TEST(Tearing, AYankTearsAtAPerforationAndThePieceLands) {
    Rig rig(yank(0.2));
    const double mass = 0.08 * 0.6 * 14 * square(unit);
    rig.run(8, [&] { ASSERT_NEAR(rig.paper.strip().mass(), mass, 1e-12); });
    const SheetReport report = rig.paper.report();
    ASSERT_EQ(report.pieces, 2);
    EXPECT_TRUE(report.asleep);
    // The strength is the weight of 400 widths of paper.
    const double strength = 400 * square(0.6 * unit) * 0.08 * paper_strip_gravity * unit;
    EXPECT_GT(report.grabs[0].peak_force, strength);
    EXPECT_LT(report.grabs[0].peak_force, 2.01 * strength);

    int breaks = 0;
    for (int k = 1; k < 140; ++k) {
        const double y = (k * 0.1 - 7) * unit;
        if (length(rig.paper.probe({0, y + 1e-3}) - rig.paper.probe({0, y - 1e-3})) < 0.01)
            continue;
        ++breaks;
        EXPECT_EQ(k % 6, 0);
        EXPECT_NEAR(rig.paper.probe({0, y - 0.3 * unit}).y, *rig.surface().floor, 0.1 * unit);
    }
    EXPECT_EQ(breaks, 1);
}

TEST(Tearing, TakesSpeedAndAPerforationThatCanGive) {
    for (const Scene& scene : {yank(1.5), yank(0.2, 1)}) {
        Rig rig(scene);
        rig.run(2);
        EXPECT_EQ(rig.paper.report().pieces, 1);
        EXPECT_GT(rig.paid(), 1.8);
    }
}

TEST(Tearing, ThePresetTearsOnce) {
    Rig rig(load_scene("tear-off"));
    rig.run(5);
    EXPECT_EQ(rig.paper.report().pieces, 2);
}

TEST(Tearing, ASlowPullTearsOnceTheRollIsEmpty) {
    Scene scene = toilet_roll();
    scene.sheets[0].size[1] = 2.5 * unit;
    pull_tip(scene, 3, 0, 2.5);
    Rig rig(scene);
    rig.run(3);
    EXPECT_EQ(rig.paper.report().pieces, 2);
}

TEST(Roll, IsTheSameAtAnyFrameRateAndAfterAReset) {
    Scene scene = yank(0.2);
    dials(scene).feed = {{0.5, 0}, {2, 3}};
    World world(scene, {});
    const auto play = [&](int fps) {
        world.reset();
        for (int frame = 0; frame < 2 * fps; ++frame) {
            world.update(1.0 / fps);
            world.snapshot();
        }
        return world.report().state_hash;
    };
    const std::uint64_t still = world.report().state_hash;
    const std::uint64_t moved = play(30);
    EXPECT_NE(moved, still);
    EXPECT_EQ(play(144), moved);
}

TEST(Roll, RefusesATailTooLongToLayOut) {
    Scene scene = real_roll(100);
    dials(scene).tail = 90;
    EXPECT_THROW(World(scene, {}), InputError);
}

TEST(Roll, SendsPaperStraightDownWithoutDragAndLessFarWithIt) {
    // How far the tip sinks, for each unit that is paid out.
    const auto descent = [](double drag, double crease) {
        Scene scene = toilet_roll();
        dials(scene).floor = 20;
        dials(scene).drag = drag;
        dials(scene).crease = crease;
        dials(scene).feed = {{2, 5}};
        Rig rig(scene);
        const Pair tip = {0, -7 * unit};
        const double start = rig.paper.probe(tip).y;
        rig.run(2);
        return (start - rig.paper.probe(tip).y) / unit / (rig.paid() - 0.9);
    };
    EXPECT_NEAR(descent(0, 0), 1, 0.02);
    EXPECT_LT(descent(1, 0), 0.95);
    EXPECT_LT(descent(1, 0.9), 0.5);  // its folds turn it broadside
}

TEST(Roll, PaperLeavesAtTheSpeedOfTheRim) {
    Scene scene = toilet_roll();
    dials(scene).floor = 20;
    dials(scene).crease = dials(scene).drag = 0;
    dials(scene).feed = {{2, 2}};
    Rig rig(scene);
    rig.run(1);
    const double paid = rig.paid();
    double fallen = 0;
    rig.run(0.5, [&] {
        const strip::Nodes& nodes = rig.paper.strip().nodes();
        fallen -= nodes[nodes.size() - 2].velocity.y * scene.timestep / unit;
    });
    EXPECT_NEAR(fallen / (rig.paid() - paid), 1, 0.03);
}

TEST(Roll, DragMakesFallingPaperSwayFurther) {
    // The furthest that any of it strays from under the exit.
    const auto sway = [](double drag) {
        Scene scene = toilet_roll();
        dials(scene).floor = 20;
        dials(scene).drag = drag;
        dials(scene).crease = 0;
        dials(scene).feed = {{2, 5}};
        Rig rig(scene);
        double furthest = 0;
        rig.run(2, [&] {
            const strip::Nodes& nodes = rig.paper.strip().nodes();
            for (const strip::Node& node : nodes)
                furthest = max(furthest, abs(node.at.x - nodes.back().at.x));
        });
        return furthest;
    };
    EXPECT_GT(sway(1), 1.25 * sway(0));
}

}  // namespace
}  // namespace tatter::test
