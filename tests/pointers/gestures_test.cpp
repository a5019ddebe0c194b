#include <tatter/tatter.h>

#include "field/field.hpp"
#include "play/pointers/recording.hpp"
#include "pointers/playing.hpp"
#include "scene/presets.hpp"
#include "shape/behaviors.hpp"
#include "stage/stage.hpp"
#include "support/dice.hpp"
#include "world/rolled_paper.hpp"

namespace tatter::test {
namespace {

const std::string cloth = R"({"tatter": 1, "gravity": [0, 0, 0], "sheets": [{"size": [0.08, 0.08],
    "cutouts": [{"rect": [-0.015, -0.015, 0.015, 0.015]}]}]})";
const std::string loose_paper = R"({"tatter": 1, "gravity": [0, 0, 0], "staging": {"turn": 30},
    "sheets": [{"size": [0.1, 0.1], "grid": [7, 7], "material": "kraft"}]})";
const std::string roll = R"({"sheet": {"width": 0.6, "height": 8}, "physics": "strip"})";

double paid_out(Show& show) {
    return dynamic_cast<RolledPaper&>(show.world().actor(0)).strip().roll().paid();
}

TEST(Picking, FindsThePointThatAProbeGivesOnEveryKindOfSheet) {
    for (const auto& [text, name, low] :
         {std::tuple{loose_paper, "a.tatter", -0.04},
          {R"({"tatter": 1, "staging": {"turn": -50}, "sheets": [{"size": [0.1, 0.1]}]})",
           "a.tatter", -0.04},
          {R"({"deformers": [{"type": "bend"}], "scene": {"turn": 40}})", "a.paper", -0.04},
          {R"({"sheet": {"width": 0.6, "height": 8}, "physics": "strip", "scene": {"turn": 25}})",
           "a.paper", -0.8}}) {
        Playing show(text, name);
        Dice dice(1);
        for (int i = 0; i < 5; ++i) {
            const Pair at = {dice.within(0.04), low + dice.between(0, 0.08)};
            const Vec3d point = show.world().probe(0, at);
            const Vec3d eye = Vec3d{0, 0, 1} + dice.vector(0.1);
            const Hit hit = show.pointers().pick({eye, (point - eye) * 3.0}).value();
            EXPECT_LT(std::hypot(hit.at[0] - at[0], hit.at[1] - at[1]), 3e-4) << text;
            EXPECT_LT(length(hit.position - point), 3e-4) << text;
        }
        EXPECT_FALSE(show.pointers().pick({{0, 0, 1}, {0, 0, 1}}));
    }
}

TEST(Picking, PassesThroughAHoleToTheSheetBehind) {
    Playing show(cloth);
    EXPECT_EQ(show.move(0, 0), Gesture::none);
    EXPECT_EQ(show.down(0, 0), Gesture::none);
    EXPECT_EQ(show.move(0.03, 0), Gesture::grab);
    show.set(std::vector<std::string>{
        R"(sheets.1={"material": "kraft", "simulate": false, "position": [0, 0, -0.1]})"});
    EXPECT_EQ(show.pointers().pick(front(0, 0)).value().sheet.index, 1);
    EXPECT_EQ(show.pointers().pick(front(0.03, 0)).value().sheet.index, 0);
}

TEST(Grabbing, KeepsTheHeldPointUnderThePointerAndTheWheelPushesItAway) {
    Playing show(loose_paper);
    const Hit hit = show.pointers().pick(front(0, 0)).value();
    ASSERT_EQ(show.down(0, 0), Gesture::grab);
    for (int step = 1; step <= 30; ++step) {
        show.move(0.001 * step, -0.0005 * step);
        show.step();
    }
    show.run(0.1);
    const Vec3d held = show.world().probe(0, hit.at);
    EXPECT_LT(std::hypot(held.x - 0.03, held.y + 0.015), 5e-4);
    EXPECT_TRUE(show.pointers().wheel(500));
    show.run(0.2);
    EXPECT_LT(length(show.world().probe(0, hit.at) - held - Vec3d{0, 0, -0.03}), 5e-4);
    EXPECT_EQ(show.told(Event::Kind::grab).size(), 1);
    show.up(0.03, -0.015);
    show.run(0.05);
    EXPECT_EQ(show.told(Event::Kind::release).size(), 1);
    EXPECT_FALSE(show.pointers().wheel(500));
    EXPECT_EQ(show.replayed_hash(), show.hash());
}

TEST(Grabbing, GivesFourPointersAHandEachAndReplaysThem) {
    Playing show(cloth);
    const std::array<Pair, 4> corners = {{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    for (int id = 0; id < 4; ++id)
        ASSERT_EQ(show.down(0.03 * corners[id][0], 0.03 * corners[id][1], 1000 * id),
                  Gesture::grab);
    EXPECT_EQ(show.down(0.03, 0, -7), Gesture::none);
    for (int step = 1; step <= 20; ++step) {
        for (int id = 0; id < 4; ++id) {
            for (const double share : {0.5, 0.0}) {
                const double reach = 0.03 - (0.0004 * (step - share));
                show.move(reach * corners[id][0], 0.03 * corners[id][1], 1000 * id);
            }
        }
        show.step();
    }
    show.run(0.05);
    for (const auto [x, y] : corners)
        EXPECT_NEAR(show.world().probe(0, {0.03 * x, 0.03 * y}).x, 0.022 * x, 1e-3);
    EXPECT_EQ(show.replayed_hash(), show.hash());
    EXPECT_NE(Playing(cloth).hash(), show.hash());
    show.reset();
    EXPECT_TRUE(file_of(show.pointers().recording()).scene.pointers->cues.empty());
}

TEST(Strips, PayOutByTheWheelByAPullAndByTheirRoll) {
    Playing show(roll, "a.paper");
    double before = paid_out(show);
    EXPECT_TRUE(show.pointers().wheel(50));
    show.run(2);
    EXPECT_NEAR(paid_out(show) - before, 0.04, 0.005);
    before = paid_out(show);
    ASSERT_EQ(show.down(0, 0.02), Gesture::grab);
    show.move(0, -0.03);
    show.run(0.2);
    show.up(0, -0.03);
    show.run(1);
    EXPECT_GT(paid_out(show) - before, 0.04);
    before = paid_out(show);
    const double top = show.world().probe(0, {0, 0.83}).y + 0.03;
    ASSERT_EQ(show.down(0, top), Gesture::turn);
    show.up(0, top - 0.03);
    show.run(1);
    EXPECT_GT(paid_out(show) - before, 0.02);
    EXPECT_EQ(show.replayed_hash(), show.hash());

    Playing preset(load_file({"toilet-roll"}));
    preset.run(0.2);
    EXPECT_EQ(preset.replayed_hash(), preset.hash()) << "it is fed by no key of its file";
}

TEST(Handles, MoveProgressAtTheRateOfTheirBehaviorAndStopPlayback) {
    Playing show(R"({"behavior": {"type": "flip", "progress": 0.1}})", "a.paper");
    const auto progress = [&] {
        return shape::progress_of(*show.scene().sheets[0].shape.behavior);
    };
    const Vec3d handle = show.pointers().handle(0).value();
    EXPECT_LT(length(handle - show.world().probe(0, {0.105, 0})), 1e-12);
    ASSERT_EQ(show.down(handle.x + 0.01, 0), Gesture::handle) << "just off the sheet";
    show.up(handle.x + 0.01 - (0.21 * 0.4), 0.05);
    const std::vector<Event> events = show.take_events();
    ASSERT_EQ(events.size(), 3);
    EXPECT_EQ(events[1].kind, Event::Kind::progress);
    EXPECT_NEAR(events[1].value, 0.5, 1e-9);
    show.run(0.5);
    EXPECT_NEAR(progress(), 0.5, 1e-9);
    EXPECT_TRUE(show.asleep());
    EXPECT_EQ(show.replayed_hash(), show.hash());
    show.set(std::vector<std::string>{"behavior.progress=0.2"});
    EXPECT_EQ(progress(), 0.2);
}

TEST(Fields, TurnWithADragIfThatDrivesThem) {
    for (const std::string driver : {"drag", "none"}) {
        Playing show(R"({"layout": {"type": "ring", "radius": 2}, "motion": ")" + driver + "\"}",
                     "a.field");
        const bool turns = driver == "drag";
        EXPECT_EQ(show.down(0, 0), turns ? Gesture::turn : Gesture::none);
        show.move(0.05, 0);
        EXPECT_NEAR(show.world().field()->phase(), turns ? 0.05 / (2 * M_PI * 0.42) : 0, 1e-9);
        show.step();
        show.up(0.05, 0);
        EXPECT_EQ(show.pointers().key(Button::left, true), turns);
        show.run(0.5);
        EXPECT_EQ(show.world().field()->phase() < 0, turns);
        EXPECT_EQ(show.replayed_hash(), show.hash());
    }
}

TEST(Stages, WalkByDragWheelKeyAndClickUnlessTheHostHoldsThem) {
    const std::string hall =
        R"({"path": {"points": [[0, 20], [0, -20]]}, "count": 8, "stir": {"enabled": false}, "motion": {"autoplay": false})";
    Playing show(hall + "}", "a.stage");
    const auto walked = [&] {
        show.run(6);
        return 40 * show.world().stage()->progress();
    };
    const auto sloping = [](double slope) {
        return Ray{{0, 1, 19}, {0, slope, -std::sqrt(1 - (slope * slope))}};
    };
    ASSERT_EQ(show.pointers().send(0, Phase::down, sloping(0.1)), Gesture::walk);
    show.pointers().send(0, Phase::up, sloping(-0.1));
    EXPECT_NEAR(walked(), 2.8, 0.01);
    EXPECT_TRUE(show.pointers().wheel(-100));
    EXPECT_NEAR(walked(), 1.8, 0.01);
    EXPECT_TRUE(show.pointers().key(Button::up, true));
    show.run(1);
    show.pointers().key(Button::up, false);
    const double before = walked();
    EXPECT_GT(before, 2.5);

    const Place banner = show.world().field()->place(5);
    const Vec3d facing = banner.turn * Vec3d{0, 0, 1};
    show.pointers().send(0, Phase::down, {banner.position + facing, -facing});
    show.pointers().send(0, Phase::up, {banner.position + facing, Vec3d{0, 0.005, 0} - facing});
    show.run(10);
    EXPECT_NEAR(walked(), 20 - banner.position.z, 10);
    EXPECT_GT(walked(), before + 5);
    EXPECT_EQ(show.replayed_hash(), show.hash());

    Playing held(hall + R"(, "progress": 0.5})", "a.stage");
    EXPECT_EQ(held.pointers().send(0, Phase::down, sloping(0)), Gesture::none);
    EXPECT_FALSE(held.pointers().wheel(100));
    EXPECT_FALSE(held.pointers().key(Button::left, true));
}

TEST(Scripts, GlideFromCueToCueInTheFilesUnit) {
    Playing show(R"({"behavior": {"type": "flip", "progress": 0}, "pointers": {"script": [
        {"time": 0.5, "do": "down", "at": [0.4, 0]},
        {"by": [-0.5, 0, 0], "duration": 2, "ease": "power1.in"},
        {"do": "up", "by": [0.2, 0, 0], "duration": 3, "ease": "none"}]}, "play": false})",
                 "a.paper");
    const auto progress = [&] {
        return shape::progress_of(*show.scene().sheets[0].shape.behavior);
    };
    EXPECT_EQ(show.scene().seconds, 6.5);
    EXPECT_FALSE(show.asleep());
    show.run(1.5);
    EXPECT_NEAR(progress(), 0.125, 1e-9);
    show.run(2.5);
    EXPECT_NEAR(progress(), 0.4, 1e-9);
    show.run(2);
    EXPECT_NEAR(progress(), 0.3, 1e-9);
    EXPECT_EQ(show.told(Event::Kind::release).size(), 1);
    EXPECT_TRUE(show.asleep());
}

TEST(PointerApi, AnswersAndRefuses) {
    tt_context* tt = tt_context_create();
    tt_world_def def = tt_world_def_default();
    def.source.name = "postage-stamp";
    tt_world world = {};
    ASSERT_EQ(tt_world_create(tt, &def, &world), TT_OK);
    const tt_ray ray = {{0.01, 0.02, 1}, {0, 0, -1}};
    tt_hit hit;
    ASSERT_EQ(tt_world_pick(tt, world, ray, &hit), TT_OK);
    EXPECT_NEAR(hit.at.y, 0.02, 1e-6);
    ASSERT_EQ(tt_world_pick(tt, world, {{1, 0, 1}, {0, 0, -1}}, &hit), TT_OK);
    EXPECT_EQ(hit.sheet, -1);

    tt_gesture gesture;
    const char* text = nullptr;
    EXPECT_EQ(tt_world_pointer(tt, world, 0, TT_POINTER_DOWN, {{NAN, 0, 1}, {0, 0, -1}}, &gesture),
              TT_BAD_INPUT);
    EXPECT_EQ(tt_world_pointer(tt, world, 0, TT_POINTER_DOWN, {}, &gesture), TT_BAD_INPUT);
    EXPECT_EQ(tt_world_pointer(tt, {}, 0, TT_POINTER_DOWN, ray, &gesture), TT_BAD_HANDLE);
    EXPECT_EQ(tt_world_wheel(tt, world, INFINITY, nullptr), TT_BAD_INPUT);
    EXPECT_EQ(tt_sheet_set_state(tt, world, 0, true, "hover"), TT_BAD_INPUT);
    EXPECT_EQ(tt_sheet_set_state(tt, world, -1, false, "hover"), TT_BAD_INPUT);
    EXPECT_EQ(tt_sheet_set_state(tt, world, 0, false, nullptr), TT_BAD_INPUT);
    ASSERT_EQ(tt_sheet_get_state(tt, world, 0, false, &text), TT_OK);
    EXPECT_STREQ(text, "rest");

    // Fingers that never say that they have left do not use up the pointers.
    for (int id = 0; id < 40; ++id) {
        ASSERT_EQ(tt_world_pointer(tt, world, id, TT_POINTER_DOWN, ray, &gesture), TT_OK);
        ASSERT_EQ(gesture, TT_GESTURE_PRESS);
        ASSERT_EQ(tt_world_pointer(tt, world, id, TT_POINTER_UP, ray, nullptr), TT_OK);
    }
    ASSERT_EQ(tt_world_recording(tt, world, &text), TT_OK);
    EXPECT_GE(file_of(text).scene.pointers->cues.size(), 80);
    tt_context_destroy(tt);
}

TEST(Recordings, OfEveryPresetReadBackAsTheSameFile) {
    for (const Preset& preset : presets()) {
        const SceneFile file = load_file({std::string(preset.name)});
        const SceneFile again = file_of(Recording().text(file, 1.5));
        EXPECT_EQ(again.scene.seconds, 1.5) << preset.name;
        EXPECT_EQ(again.warnings.size(), file.warnings.size()) << preset.name;
        for (const Json& change : Json::diff(*file.full, *again.full)) {
            const std::string path = change["path"];
            EXPECT_TRUE(path == "/seconds" || path.starts_with("/pointers") || path == "/paper" ||
                        path == "/physics/feed")
                << preset.name << path;
        }
    }
}

TEST(Recordings, FindTheirPicturesFromAnyFolder) {
    Playing show(parse_file(R"({"content": {"type": "image", "src": "art/a.png"}})",
                            {.name = "a.paper"}, "/pictures"));
    EXPECT_EQ(Json::parse(show.pointers().recording())["content"]["src"], "/pictures/art/a.png");
}

TEST(Grabbing, LiftsClothByAShareOfTheDrag) {
    Playing show(cloth);
    ASSERT_EQ(show.down(0.03, 0), Gesture::grab);
    show.run(0.3);
    const double pinched = show.world().probe(0, {0.03, 0}).z;
    show.move(0.07, 0);
    show.run(0.4);
    EXPECT_NEAR(show.world().probe(0, {0.03, 0}).z - pinched, 0.35 * 0.04, 1e-3);
}

}  // namespace
}  // namespace tatter::test
