// Eases, keyframes and the time scale.
#include <gtest/gtest.h>

#include "math/ease.hpp"
#include "play/shows.hpp"
#include "scene/field_spec.hpp"
#include "scene/stage_spec.hpp"
#include "support/messages.hpp"

namespace tatter::test {
namespace {

double eased(const std::string& name, double share) {
    return Ease::named(name).value()(share);
}

TEST(Ease, FollowsPennersCurves) {
    EXPECT_DOUBLE_EQ(eased("none", 0.3), 0.3);
    EXPECT_DOUBLE_EQ(eased("power1.in", 0.5), 0.25);
    EXPECT_DOUBLE_EQ(eased("power2", 0.5), 0.875);
    EXPECT_DOUBLE_EQ(eased("power4.inOut", 0.25), 1.0 / 64);
    EXPECT_NEAR(eased("sine.out", 1.0 / 3), 0.5, 1e-12);
    EXPECT_NEAR(eased("circ.out", 0.2), 0.6, 1e-12);
    EXPECT_NEAR(eased("expo.in", 0.5), 1.0 / 32, 1e-3);
    EXPECT_NEAR(eased("back.out", 0.58), 1.1, 1e-4);
    EXPECT_NEAR(eased("elastic.out", 0.15), 1 + std::exp2(-1.5), 1e-12);
    EXPECT_NEAR(eased("bounce.out", 1 / 2.75), 1, 1e-12);
    EXPECT_NEAR(eased("bounce.out", 1.5 / 2.75), 0.75, 1e-12);
    for (const char* const name : {"", "power5", "sine.", "sine.inout", "ease"})
        EXPECT_FALSE(Ease::named(name)) << name;
}

TEST(Ease, NeverJumps) {
    for (const std::string curve :
         {"power3", "sine", "expo", "circ", "back", "elastic", "bounce"}) {
        for (const char* const end : {".in", ".out", ".inOut"}) {
            const Ease ease = Ease::named(curve + end).value();
            double longest = 0;
            for (int k = 0; k < 20'000; ++k)
                longest = max(longest, abs(ease((k + 1) / 2e4) - ease(k / 2e4)));
            EXPECT_LT(longest, 0.011) << curve << end;  // a circle ends upright
        }
    }
}

TEST(Keyframes, LeaveFromTheFilesValueAndHoldTheLast) {
    Played show(preset("blank-sheet", {R"(keyframes=[
        {"key": "camera.fieldOfView", "time": 1, "value": 50, "ease": "power2.in"},
        {"key": "camera.position", "time": 0.5, "value": [0, 0, 2]},
        {"key": "camera.position", "time": 1.5, "value": [1, 0, 4]},
        {"key": "camera.position", "time": 1.5, "value": [-1, 0, 1]},
        {"key": "surface.grain", "time": 1, "value": 1, "ease": "elastic.out"},
        {"key": "sheet.segments", "time": 0, "value": 4},
        {"key": "sheet.segments", "time": 1, "value": 9}])"}));
    const auto x = [&] { return (*show.scene().camera.position)[0] / shape::page_unit; };
    EXPECT_EQ(show.scene().camera.field_of_view, 30);
    EXPECT_EQ(x(), 0);
    show.until(0.15);
    EXPECT_EQ(show.scene().sheets[0].finish.grain, 1);  // no further than its range
    EXPECT_EQ(show.sheet().nodes, 6 * 6);
    EXPECT_NEAR(show.until(0.5).scene().camera.field_of_view, 30 + (20.0 / 8), 1e-9);
    show.until(1.25);
    EXPECT_EQ(show.scene().camera.field_of_view, 50);
    EXPECT_NEAR(x(), 0.75, 1e-9);
    EXPECT_FALSE(show.asleep());
    show.until(1.5);
    EXPECT_NEAR(x(), -1, 1e-9);
    EXPECT_TRUE(show.until(1.6).asleep());
    EXPECT_FALSE(show.file().scene.camera.position);
    show.reset();
    EXPECT_EQ(show.scene().camera.field_of_view, 30);
}

TEST(Keyframes, TakeABehaviorOverAndKeepOneMesh) {
    Played keyed(preset("hero-peel", {R"(keyframes=[
        {"key": "behavior.progress", "time": 0.25, "value": 0.9},
        {"key": "behavior.radius", "time": 0.25, "value": 0.06}])"}));
    const int nodes = keyed.sheet().nodes;
    Played fixed(
        preset("hero-peel", {"play=false", "behavior.progress=0.9", "behavior.radius=0.06"}));
    EXPECT_EQ(length(keyed.until(0.5).at(0.1, -0.09) - fixed.at(0.1, -0.09)), 0);
    EXPECT_EQ(keyed.sheet().nodes, nodes);
}

TEST(Keyframes, MoveFieldsAndStages) {
    const char* const keyframes = R"(keyframes=[{"key": "%", "time": 0.1, "value": 0.5}])";
    for (const auto& [name, key] :
         {std::pair{"a.field", "motion.phase"}, {"a.stage", "progress"}}) {
        std::string setting = keyframes;
        Played show(parse_file("{}", {.name = name,
                                      .overrides = {"count=3", std::string(key) + "=0",
                                                    setting.replace(setting.find('%'), 1, key)}}));
        const Scene& scene = show.until(0.05).scene();
        EXPECT_NEAR(scene.stage ? *scene.stage->progress : scene.field->motion.phase, 0.25, 1e-9);
        EXPECT_EQ(show.revisions().artwork + show.revisions().cast, 0U) << name;
    }
}

TEST(Keyframes, OfMechanicsMovePinsOnTime) {
    Played show(file_of(hanging_note, {R"(keyframes=[
        {"key": "sheets.0.position.0", "time": 0.2, "value": 0.02}])"}));
    EXPECT_NEAR(show.until(0.1).at(0, 0.05).x, 0.01, 1e-5);
}

TEST(Keyframes, ThatCannotWorkAreRefusedByName) {
    const auto refusal = [](const std::string& keys) {
        return message_of<InputError>([&] {
            file_of(hanging_note,
                    {R"(keyframes=[{"key": "damping", "time": 2, "value": 1}, {"time": 1, )" +
                     keys + "}]"});
        });
    };
    for (const auto& [keys, parts] : std::initializer_list<std::pair<const char*, Settings>>{
             {R"("key": "air.wnd", "value": 1)", {"keyframes.1.key", "air.wnd", "\"wind\""}},
             {R"("key": "sheets.1.seed", "value": 1)", {"keyframes.1.key", "no sheets.1"}},
             {R"("key": "gravity.3", "value": 1)", {"keyframes.1.key", "no gravity.3"}},
             {R"("key": "", "value": 1)", {"keyframes.1.key"}},
             {R"("key": "solver.sleep", "value": 1)", {"keyframes.1.key", "not a number"}},
             {R"("key": "camera", "value": 1)", {"keyframes.1.key", "not a number"}},
             {R"("key": "sheets.0.pins", "value": [1])", {"keyframes.1.key", "not a number"}},
             {R"("key": "seconds", "value": 1)", {"keyframes.1.key", "cannot change"}},
             {R"("key": "air.gusts", "value": 3)", {"keyframes.1.value", "from 0 to 2", "not 3"}},
             {R"("key": "air.gusts", "value": "1")", {"keyframes.1.value", "a number or a list"}},
             {R"("key": "air.wind", "value": [1, 2])", {"keyframes.1.value", "list of 3"}},
             {R"("key": "sheets.0.seed", "value": 1.5)", {"keyframes.1.value", "whole"}},
             {R"("key": "timeScale", "value": 0)", {"keyframes.1.value", "from 0.01"}},
             {R"("key": "damping", "value": 1)", {"keyframes.1.time", "1 follows 2"}},
             {R"("key": "damping", "value": 1, "ease": "soft")", {"keyframes.1.ease", "power2"}},
             {R"("key": "sheets.0.size.1", "value": 0.01)", {"keyframes.1:", "at 1 s", "pins.0"}},
         })
        EXPECT_TRUE(mentions(refusal(keys), parts));
    const SceneFile unlit = file_of(
        hanging_note, {R"(keyframes=[{"key": "lights.key.width", "time": 1, "value": 1}])"});
    ASSERT_EQ(unlit.warnings.size(), 1U);
    EXPECT_TRUE(mentions(unlit.warnings[0], {"keyframes.0", "has no effect"}));
}

TEST(TimeScale, ShortensTheStepAndKeepsTheLawOfFalling) {
    Played slow(file_of(falling_note, {"timeScale=0.01"}));
    EXPECT_EQ(slow.until(0.04).world().steps(), 480);
    EXPECT_NEAR(slow.at(0, 0).y, -9.81 * 0.04 * 0.04 / 2, 5e-6);  // the sheet starts 4 um from flat

    Played ramped(file_of(falling_note, {"timeScale=0.05", R"(keyframes=[
        {"key": "timeScale", "time": 0.1, "value": 1},
        {"key": "timeScale", "time": 0.2, "value": 1},
        {"key": "timeScale", "time": 0.2, "value": 0.1},
        {"key": "timeScale", "time": 0.3, "value": 0.5}])"}));
    const double time = ramped.until(0.3).world().time();
    EXPECT_NEAR(ramped.at(0, 0).y, -9.81 * time * time / 2, 1e-5);
    EXPECT_EQ(ramped.world().report().recoveries, 0);
}

TEST(TimeScale, SetsHowMuchALiveSecondSimulates) {
    for (const double scale : {0.25, 1.0, 2.0}) {
        Played show(preset("blank-sheet", {"timeScale=" + std::to_string(scale)}));
        for (int frame = 0; frame < 60; ++frame) EXPECT_GT(show.update(1.0 / 60), 0);
        EXPECT_NEAR(show.world().time(), scale, 1e-9);
    }
}

}  // namespace
}  // namespace tatter::test
