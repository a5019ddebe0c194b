// Changes to a show while it runs.
#include <gtest/gtest.h>

#include "play/shows.hpp"
#include "support/messages.hpp"

namespace tatter::test {
namespace {

TEST(LiveChange, DoesOnlyTheWorkThatItsKeyCallsFor) {
    struct Case {
        const char* setting;
        bool rebuilds;
        Revisions raised;
    };
    Played show(file_of(hanging_note, {R"(colliders=[{"type": "sphere", "point": [0, 0, -1]}])",
                                       R"(sheets.0.behavior={"type": "peel"})"}));
    for (const Case& one : std::initializer_list<Case>{
             {"camera.fieldOfView=30", false, {.camera = 1}},
             {"staging.light.key=2", false, {.look = 1}},
             {"sheets.0.surface.grain=0.9", false, {.look = 1}},
             {"sheets.0.content.text=Hello", false, {.look = 1, .artwork = 1}},
             {"air.wind=[0,0,1]", false, {}},
             {"gravity.1=-5", false, {}},
             {"timeScale=0.5", false, {}},
             {"sheets.0.behavior.radius=0.1", false, {}},
             {"sheets.0.pins.0.path=[[1,0,0.01,0]]", false, {}},
             {"colliders.0.point.0=0.1", false, {.look = 1}},
             {"colliders.0.radius=0.2", false, {.look = 1}},
             {"camera.fieldOfView=30", false, {}},
             {"sheets.0.pins.0.rect.0=0", true, {}},
             {"sheets.0.material=kraft", true, {.artwork = 1, .cast = 1}},
         }) {
        const Actor* const actor = &show.world().actor(0);
        const Revisions was = show.revisions();
        show.set(one.setting);
        const Revisions is = show.revisions();
        EXPECT_EQ(&show.world().actor(0) != actor, one.rebuilds) << one.setting;
        EXPECT_EQ((Revisions{is.camera - was.camera, is.look - was.look, is.artwork - was.artwork,
                             is.cast - was.cast}),
                  one.raised)
            << one.setting;
    }
}

TEST(LiveChange, ThatIsOnlySeenLeavesThePhysicsExact) {
    Played plain(file_of(hanging_note, {"air.wind=[0,0,1]"}));
    Played lit(file_of(hanging_note, {"air.wind=[0,0,1]"}));
    for (int k = 1; k <= 10; ++k) {
        lit.set("camera.exposure=" + std::to_string(k));
        lit.step();
        plain.step();
    }
    EXPECT_EQ(lit.hash(), plain.hash());
}

TEST(LiveChange, ThatIsRefusedChangesNothing) {
    Played show(file_of(short_roll));
    const std::uint64_t before = show.hash();
    EXPECT_TRUE(mentions(message_of<InputError>([&] { show.set("physics.core=-1"); }),
                         {"physics.core", "must be"}));
    EXPECT_EQ(show.file().scene.sheets[0].strip->core, StripSpec().core);
    EXPECT_EQ(show.revisions(), Revisions());
    EXPECT_EQ(show.hash(), before);
}

TEST(LiveChange, OfAPosedSheetIsTheSheetThatTheNewFileGives) {
    const Settings changes = {"behavior.progress=0.8", "sheet.width=1.3",
                              "behavior.corner=top-left"};
    Played changed(preset("hero-peel", {"play=false"}));
    ASSERT_TRUE(changed.step() == false && changed.asleep());
    changed.Show::set(changes);
    EXPECT_FALSE(changed.asleep());
    EXPECT_TRUE(changed.step());
    Played fresh(with_settings(preset("hero-peel", {"play=false"}), changes));
    EXPECT_EQ(length(changed.at(-0.12, 0.09) - fresh.at(-0.12, 0.09)), 0);
    EXPECT_EQ(changed.paper().vertices[0].at, fresh.paper().vertices[0].at);
}

TEST(LiveChange, LeavesAPosedSheetItsCreases) {
    Played letter(preset("letter-fold", {"play=false", "behavior.progress=0", "surface=null"}));
    ASSERT_TRUE(letter.paper().creases.empty());
    letter.set("behavior.progress=1");
    letter.set("behavior.progress=0");
    ASSERT_EQ(letter.paper().creases.size(), 2U);
    const float offset = letter.paper().creases[0].offset;
    for (const char* const setting : {"stock=kraft", "behavior=null", "sheet.height=2.8"})
        letter.set(setting);
    ASSERT_EQ(letter.paper().creases.size(), 2U);
    EXPECT_NEAR(letter.paper().creases[0].offset, 2 * offset, 0.01);
    letter.reset();
    EXPECT_TRUE(letter.paper().creases.empty());
}

TEST(LiveChange, ScrollsAStripAndLeavesItItsPile) {
    Played roll(file_of(short_roll));
    const int wound = roll.sheet().nodes;
    roll.set("physics.scroll=2");
    const int paid = roll.until(3).sheet().nodes;
    EXPECT_GT(paid, 3 * wound);
    const Vec3d tip = roll.at(0, -1);
    roll.set("physics.stiffness=0.5");
    roll.set("stock=kraft");
    EXPECT_EQ(roll.sheet().nodes, paid);
    EXPECT_EQ(length(roll.at(0, -1) - tip), 0);
    EXPECT_NEAR(roll.sheet().mass, Played(roll.file()).sheet().mass, 1e-12);
    roll.set("physics.floor=1");
    EXPECT_NEAR(roll.sheet().nodes, paid, 1);
    roll.reset();
    EXPECT_EQ(roll.hash(), Played(roll.file()).hash());
}

TEST(LiveChange, OfMechanicsAtEveryStepDoesNotHoldBackAHand) {
    Played show(file_of(falling_note));
    ASSERT_TRUE(show.world().actor(0).close_hand(7, {}));
    for (int k = 1; k <= 24; ++k) {
        show.set("sheets.0.material.arealDensity=" + std::to_string(0.08 + (0.001 * k)));
        show.world().actor(0).aim_hand(7, {0.002 * k, 0, 0});
        show.step();
    }
    EXPECT_NEAR(show.at(0, 0).x, 0.048, 0.002);
}

TEST(LiveChange, OfAColliderCarriesWhatLiesOnIt) {
    const auto resting = [](const std::string& keyframe) {
        Played show(file_of(
            falling_note,
            {R"(colliders=[{"type": "sphere", "point": [0, -5.002, 0], "radius": 5, "friction": 1}])",
             "keyframes=[" + keyframe + "]"}));
        return show.until(0.5).at(0, 0);
    };
    const Vec3d still = resting("");
    const Vec3d carried =
        resting(R"({"key": "colliders.0.point", "time": 0.5, "value": [0.05, -4.952, 0],
                    "ease": "sine.inOut"})");
    EXPECT_NEAR(carried.x, 0.05, 0.005);
    EXPECT_NEAR(carried.y - still.y, 0.05, 0.001);
    const Vec3d lifted = resting(R"({"key": "colliders.0.radius", "time": 0.4, "value": 5.005})");
    EXPECT_NEAR(lifted.y - still.y, 0.005, 0.001);
}

TEST(LiveChange, OfTheStackGivesAHangingSheetTheGridThatItNeedsAndKeepsItsDrape) {
    for (const char* const setting :
         {R"(sheets.0.deformers=[{"type": "fold", "options": {"offset": 1}}])",
          R"(sheets.0.memory.creases=[{"angle": 270, "offset": 0.04, "depth": 12}])"}) {
        Played show(file_of(hanging_note, {"air.wind=[0,0,1]"}));
        const Vec3d draped = show.until(0.4).at(0, 0);
        ASSERT_GT(draped.z, 0.005);
        show.set(setting);
        EXPECT_EQ(show.sheet().nodes, Played(show.file()).sheet().nodes) << setting;
        EXPECT_GT(show.sheet().nodes, 7 * 9) << setting;
        EXPECT_LT(length(show.at(0, 0) - draped), 2e-3) << setting;
    }
}

TEST(HostedBehaviors, ShapeASheetAtRestAsTheyDoAPosedOne) {
    for (const std::string type : {"peel", "flip", "letter-fold", "hang", "fly", "fall", "carry",
                                   "flight", "crumple", "settle", "ribbon", "unroll"}) {
        Played posed(file_of(R"({"sheet": {"width": 1}})", {"behavior=" + type}));
        Played hosted(file_of(R"({"physics": {"type": "cloth", "wind": 0, "gravity": 0}})",
                              {"behavior=" + type}));
        posed.until(0.02);
        hosted.until(0.02);
        for (const auto [x, y] : {Pair{0.1, -0.14}, Pair{-0.1, 0.14}, Pair{0.03, -0.05}})
            EXPECT_LT(length(hosted.at(x, y) - posed.at(x, y)), 2e-3) << type;
    }
}

}  // namespace
}  // namespace tatter::test
