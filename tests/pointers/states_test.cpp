#include "field/field.hpp"
#include "play/states/machine.hpp"
#include "pointers/playing.hpp"
#include "shape/behaviors.hpp"
#include "support/dice.hpp"

namespace tatter::test {
namespace {

using Names = std::vector<std::string>;

// 0.2 m square. Each state has its own progress, duration and ease, and tells of its arrival.
const std::string card = R"({"tatter": 1, "sheets": [{
    "size": [0.2, 0.2], "material": "printer", "simulate": false, "unit": 0.2, "play": false,
    "behavior": {"type": "peel", "progress": 0},
    "states": {"pickThreshold": 0.1, "states": {
      "rest": {"transition": {"duration": 0.4, "ease": "none"}, "onEnter": ["emit:rest"]},
      "hover": {"overrides": {"behavior": {"progress": 0.2}},
                "transition": {"duration": 0.2}, "onEnter": ["emit:hover"]},
      "pressed": {"overrides": {"behavior": {"progress": 0.4}},
                  "transition": {"duration": 0.1, "ease": "power1.in"}, "onEnter": ["emit:pressed"]},
      "picked": {"overrides": {"behavior": {"progress": 0.3}},
                 "transition": {"duration": 0.3, "ease": "sine.inOut"}, "onEnter": ["emit:picked"]},
      "placed": {"overrides": {"behavior": {"progress": 0.1}},
                 "transition": {"duration": 0.5, "ease": "power3.out"}, "onEnter": ["emit:placed"]},
      "custom:open": {"overrides": {"behavior": {"progress": 1, "corner": "top-left"},
                                    "position": [0, 0, 0.1], "surface": {"aging": 0.5}},
                      "transition": {"duration": 1, "ease": "none"}}}}}],
    "pointers": {"zones": [{"name": "tray", "position": [0.5, 0, -0.1], "size": [0.3, 0.3]}]}})";

double progress(const Show& show) {
    return shape::progress_of(show.scene().sheets[0].shape.behavior.value());
}

Vec3d centre(const Show& show) {
    return to_vec(show.scene().sheets[0].position);
}

// What a state of `card` should do, written out.
struct Expected {
    double progress;
    double duration;
    double (*ease)(double);
};
const std::map<std::string, Expected> expected = {
    {"rest", {0, 0.4, [](double t) { return t; }}},
    {"hover", {0.2, 0.2, [](double t) { return 1 - std::pow(1 - t, 3); }}},
    {"pressed", {0.4, 0.1, [](double t) { return t * t; }}},
    {"picked", {0.3, 0.3, [](double t) { return (1 - std::cos(M_PI * t)) / 2; }}},
    {"placed", {0.1, 0.5, [](double t) { return 1 - std::pow(1 - t, 4); }}},
};

// A row of the table: the pointer's acts, of which the last takes the sheet from one to the other.
struct Row {
    std::string name;
    std::string acts;
    std::string from;
    std::string to;
};

void act(Playing& show, char what) {
    if (what == 'e') show.move(0, 0);
    if (what == 'l') show.move(0.3, 0.3);
    if (what == 'd') show.down(0, 0);
    if (what == 'u') show.up(0, 0);
    if (what == 'p') show.move(0.021, 0);
    if (what == 'z') show.up(0.5, 0);
    if (what == 'r') show.up(0.2, 0.3);
}

class Transitions : public testing::TestWithParam<Row> {
protected:
    // Each act but the last is given this share of its transition.
    void check(double share) {
        const Row& row = GetParam();
        Playing show(card);
        for (const char what : row.acts.substr(0, row.acts.size() - 1)) {
            act(show, what);
            show.run(share * expected.at(show.state()).duration);
        }
        ASSERT_EQ(show.state(), row.from);
        const double start = progress(show);
        if (row.acts.size() > 1 && share < 1) {
            ASSERT_GT(abs(start - expected.at(row.from).progress), 0.01);
            ASSERT_EQ(show.told(Event::Kind::emit), Names());
        }
        show.take_events();
        act(show, row.acts.back());
        EXPECT_EQ(show.told(Event::Kind::state), Names{row.to});

        const auto [goal, duration, ease] = expected.at(row.to);
        const auto steps = std::lround(120 * duration);
        for (int step = 1; step <= steps; ++step) {
            ASSERT_FALSE(show.asleep());
            ASSERT_TRUE(show.step());
            ASSERT_NEAR(progress(show), start + (goal - start) * ease(1.0 * step / steps), 1e-9);
            ASSERT_EQ(show.told(Event::Kind::emit), step == steps ? Names{row.to} : Names());
        }
        show.run(2);
        EXPECT_EQ(show.state(), row.to);
        EXPECT_EQ(progress(show), goal);
        EXPECT_EQ(show.told(Event::Kind::emit), Names());
        EXPECT_TRUE(show.asleep());
        EXPECT_EQ(show.replayed_hash(), show.hash());
    }
};

TEST_P(Transitions, EaseByTheirTargetAndEmitOnArrival) {
    check(1);
}

TEST_P(Transitions, InterruptOthersFromWhereThoseHaveGot) {
    if (GetParam().acts.size() > 1) return check(0.5);
    // The way into rest is the one that entering interrupts.
    Playing show(card);
    act(show, 'e');
    show.run(0.2);
    act(show, 'l');
    show.run(0.1);
    show.take_events();
    act(show, 'e');
    show.run(0.1);
    EXPECT_NEAR(progress(show), 0.15 + (0.05 * 0.875), 1e-9);
    show.run(1);
    EXPECT_EQ(show.told(Event::Kind::emit), Names{"hover"});
}

INSTANTIATE_TEST_SUITE_P(States, Transitions,
                         testing::Values(Row{"Enter", "e", "rest", "hover"},
                                         Row{"Leave", "el", "hover", "rest"},
                                         Row{"Down", "ed", "hover", "pressed"},
                                         Row{"Up", "edu", "pressed", "hover"},
                                         Row{"Pick", "edp", "pressed", "picked"},
                                         Row{"Place", "edpz", "picked", "placed"},
                                         Row{"Return", "edpr", "picked", "rest"}),
                         [](const auto& row) { return row.param.name; });

TEST(States, TakeEasesAsGsapWritesThem) {
    const auto at = [](const char* name, double t) { return Ease::named(name).value()(t); };
    EXPECT_NEAR(at("back.out(3)", 0.5), 1.25, 1e-12);
    EXPECT_NEAR(at("elastic.out(2, .4)", 0.2), 1 + (0.5 * std::sin(M_PI * 5 / 6)), 1e-12);
    EXPECT_NEAR(at("elastic", 0.15), 1 + std::exp2(-1.5), 1e-12);
    EXPECT_EQ(at("steps(4)", 0.41), 0.5);
    EXPECT_EQ(at("Quad.easeIn", 0.5), 0.25);
    EXPECT_EQ(at("strong.in", 0.5), 1.0 / 32);
    EXPECT_EQ(at("Linear.easeNone", 0.3), 0.3);
    for (const char* bad : {"", "steps", "steps(1.5)", "sine(2)", "back(", "back()", "back(1,2)",
                            "back(1)x", "cubic.on"})
        EXPECT_FALSE(Ease::named(bad)) << bad;
}

TEST(States, HaveNoOtherTransitions) {
    int count = 0;
    for (const char* state : {"rest", "hover", "pressed", "picked", "placed", "custom:open"}) {
        for (int trigger = 0; trigger <= static_cast<int>(Trigger::put_back); ++trigger)
            count += state_after(state, static_cast<Trigger>(trigger)).has_value();
    }
    EXPECT_EQ(count, 7);
}

TEST(States, AreNotPickedWithinTheThresholdAndEndWhenAPointerIsCancelled) {
    Playing show(card);
    EXPECT_EQ(show.down(0, 0), Gesture::press);
    EXPECT_EQ(show.told(Event::Kind::state), (Names{"hover", "pressed"}));
    EXPECT_EQ(show.move(0.019, 0), Gesture::press);
    EXPECT_EQ(show.down(0.05, 0, 1), Gesture::none);
    show.leave();
    EXPECT_EQ(show.state(), "hover") << "the other pointer is still over it";
    show.leave(1);
    EXPECT_EQ(show.state(), "rest");

    show.down(0, 0);
    EXPECT_EQ(show.move(0.5, 0), Gesture::carry);
    show.leave();
    EXPECT_EQ(show.state(), "rest") << "even over a zone";
}

TEST(States, CarryASheetUnderThePointerToAZoneOrHome) {
    Playing show(card);
    show.down(0.05, 0.05);
    show.move(0.15, 0.35);
    show.run(0.05);
    EXPECT_LT(show.scene().sheets[0].rotation[1], -5) << "it trails the drag";
    show.run(2);
    EXPECT_LT(length(centre(show) - Vec3d{0.1, 0.3, 0.03}), 1e-4);
    show.up(0.15, 0.35);
    show.run(0.1);
    EXPECT_LT(length(centre(show) - Vec3d{0.1, 0.3, 0.03} * 0.75), 1e-4);
    show.run(0.3);
    EXPECT_EQ(length(centre(show)), 0);

    show.down(0.05, 0.05);
    show.up(0.6, 0);
    EXPECT_EQ(show.told(Event::Kind::drop), Names{"tray"});
    show.run(0.5);
    EXPECT_LT(length(centre(show) - Vec3d{0.55, -0.05, -0.1}), 1e-3);
    EXPECT_GT(centre(show).z, -0.1);
    EXPECT_EQ(show.down(0.55, -0.05), Gesture::none);
    EXPECT_EQ(show.state(), "placed");

    show.pointers().set_state({}, "rest");
    show.run(0.4);
    EXPECT_EQ(length(centre(show)), 0);
}

TEST(States, EaseNumbersAndSwitchAllElseAtOnce) {
    Playing show(card);
    show.pointers().set_state({}, "custom:open");
    show.run(0.25);
    const SheetSpec& sheet = show.scene().sheets[0];
    EXPECT_NEAR(progress(show), 0.25, 1e-9);
    EXPECT_NEAR(sheet.position[2], 0.025, 1e-9);
    EXPECT_EQ(std::get<shape::behavior::Peel>(*sheet.shape.behavior).corner,
              shape::Corner::top_left);
    EXPECT_EQ(sheet.finish.aging, 0.5) << "it had no number to start from";
    show.down(0, 0);
    EXPECT_EQ(show.state(), "custom:open");
    EXPECT_EQ(show.replayed_hash(), show.hash());
    EXPECT_EQ(show.file().scene.sheets[0].position[2], 0);
}

TEST(States, OvershootOnlyAsFarAsAKeyAllows) {
    Playing show(R"({"behavior": {"type": "peel", "progress": 0}, "play": false,
        "states": {"initial": "custom:up", "states": {
          "custom:up": {"overrides": {"behavior": {"progress": 0.5, "radius": 0.4}}},
          "rest": {"transition": {"duration": 1, "ease": "back.out"}}}}})",
                 "a.paper");
    EXPECT_EQ(progress(show), 0.5);
    show.pointers().set_state({}, "rest");
    show.run(0.6);
    const double share = 1 - (2.70158 * 0.064) + (1.70158 * 0.16);
    EXPECT_EQ(progress(show), 0);
    EXPECT_NEAR(std::get<shape::behavior::Peel>(*show.scene().sheets[0].shape.behavior).radius,
                0.4 - (0.24 * share), 1e-9);
    show.reset();
    EXPECT_EQ(show.state(), "custom:up");
    EXPECT_EQ(progress(show), 0.5);
}

TEST(States, TakeOverFromPlaybackWithoutAJump) {
    Playing show(load_file({"postage-stamp"}));
    show.run(1.1);
    show.move(-0.03, 0.03);
    show.run(0.125);
    EXPECT_NEAR(progress(show), 0.5 + ((0.22 - 0.5) * 0.875), 1e-9);
    show.run(1);
    EXPECT_TRUE(show.asleep());
}

TEST(States, KeepHoveringWhereACornerHasPeeledAway) {
    Playing show(card);
    show.move(0.0995, -0.0995);
    show.pointers().set_state({}, "pressed");
    show.run(0.2);
    ASSERT_FALSE(show.pointers().pick(front(0.0995, -0.0995)));
    show.pointers().set_state({}, "hover");
    show.move(0.0996, -0.0996);
    EXPECT_EQ(show.state(), "hover");
}

TEST(States, GoWithTheHandOnASimulatedSheet) {
    Playing show(
        R"({"tatter": 1, "gravity": [0, 0, 0], "sheets": [{"size": [0.1, 0.1], "grid": [5, 5],
        "material": "kraft", "unit": 0.1, "surface": {"aging": 0},
        "states": {"states": {"placed": {"overrides": {"surface": {"aging": 1}}}}}}],
        "pointers": {"zones": [{"name": "tray", "position": [0.1, 0, 0], "size": [0.1, 0.1]}], "script": [
          {"do": "down", "sheet": 0}, {"zone": "tray", "duration": 0.3}, {"time": 0.4, "do": "up"}]}})");
    show.run(0.4);
    EXPECT_NEAR(show.world().probe(0, {0, 0}).x, 0.1, 1e-3);
    show.run(0.4);
    EXPECT_EQ(show.told(Event::Kind::state), (Names{"hover", "pressed", "picked", "placed"}));
    EXPECT_EQ(show.scene().sheets[0].finish.aging, 1);
}

TEST(States, OutliveWhatTheHostSets) {
    Playing show(card);
    show.move(0, 0);
    show.run(0.2);
    show.set(Names{"sheets.0.states.states.hover.overrides.behavior.progress=0.7"});
    EXPECT_EQ(progress(show), 0.7);
    show.down(0, 0);
    show.move(0.1, 0);
    show.run(0.1);
    show.load(file_of(R"({"tatter": 1, "sheets": [{"material": "kraft", "simulate": false}]})"));
    show.run(0.1);
    show.up(0.1, 0);
    show.run(1);
    EXPECT_FALSE(show.scene().sheets[0].shape.behavior);
    EXPECT_TRUE(show.asleep());
}

TEST(States, NameWhatIsWrong) {
    const auto sheet = [](const std::string& states, const std::string& cue = "{}") {
        return refusal(R"({"tatter": 1, "sheets": [{"size": [0.1, 0.1], "material": "kraft",
            "grabs": [{"at": [0.05, 0]}], "states": )" +
                       states + R"(}], "pointers": {"script": [)" + cue + "]}}");
    };
    EXPECT_TRUE(mentions(sheet(R"({"states": {"hover": {"overrides": {"size": [0, 1]}}}})"),
                         {"sheets.0.states.states.hover.overrides.size"}));
    EXPECT_TRUE(mentions(sheet(R"({"states": {"hover": {"overrides": {"size": [0.05, 0.1]}}}})"),
                         {"hover.overrides.grabs.0.at"}));
    EXPECT_TRUE(mentions(sheet(R"({"states": {"hover": {"overrides": {"sise": 1}}}})"),
                         {"overrides.sise"}));
    EXPECT_TRUE(mentions(sheet(R"({"states": {"hover": {"transition": {"ease": "swoosh"}}}})"),
                         {"hover.transition.ease", "swoosh", "power2"}));
    EXPECT_TRUE(mentions(sheet(R"({"initial": "custom:wet"})"), {"states.initial", "custom:wet"}));
    EXPECT_TRUE(mentions(sheet("{}", R"({"do": "state", "state": "custom:wet"})"),
                         {"pointers.script.0.state", "custom:wet"}));
    EXPECT_TRUE(mentions(sheet("{}", R"({"sheet": 1})"), {"pointers.script.0.sheet", "1"}));
    EXPECT_TRUE(mentions(sheet("{}", R"({"fieldSheet": 0})"), {"pointers.script.0.fieldSheet"}));
    EXPECT_TRUE(mentions(sheet("{}", R"({"zone": "tray"})"), {"script.0.zone", "tray"}));
    EXPECT_TRUE(mentions(sheet("{}", R"({"at": [0.06, 0]})"), {"script.0.at", "on the sheet"}));
    EXPECT_TRUE(mentions(sheet("{}", R"({"at": [0, 0], "by": [0, 0, 0]})"), {"only one of"}));
    EXPECT_TRUE(mentions(sheet("{}", R"({"ray": [0, 0, 1, 0, 0, 0]})"), {"script.0.ray", "zero"}));
    Playing show(card);
    EXPECT_TRUE(mentions(message_of<InputError>([&] { show.pointers().set_state({}, "hovre"); }),
                         {"hovre", "mean \"hover\""}));
}

TEST(Stamps, PeelOutwardAndTearFromTheirNeighbours) {
    Playing show(load_file({"post-a-stamp"}));
    const auto stamp = [&](int index) { return show.world().field()->view().sheets[index]; };
    const auto curl = [&](int index) {
        return std::get<shape::Curl>(stamp(index).pose.stack.at(0));
    };
    const auto bit = [](shape::Edge edge) { return 1 << static_cast<int>(edge); };
    show.run(0.7);
    EXPECT_EQ(curl(0).corner, shape::Corner::top_left);
    EXPECT_EQ(curl(0).amount, 0.75);
    EXPECT_EQ(curl(1).amount, 0);
    show.run(2.2);
    EXPECT_EQ(show.state({5, true}), "pressed");
    EXPECT_EQ(stamp(5).torn, 0);
    show.run(3.1);
    using enum shape::Edge;
    EXPECT_EQ(stamp(5).torn, bit(top) | bit(bottom) | bit(left));
    EXPECT_EQ(stamp(4).torn, bit(right));
    EXPECT_EQ(stamp(0).torn, 0);
    EXPECT_EQ(show.told(Event::Kind::emit), Names{"postmark"});
    EXPECT_LT(length(stamp(5).pose.shift - show.world().probe(0, {0.215, 0.1})), 0.002);
    EXPECT_TRUE(show.asleep());
    show.reset();
    EXPECT_EQ(stamp(5).torn, 0);
}

TEST(States, ResumeFromACheckpointInMidGesture) {
    for (const char* const preset : {"hover-card", "post-a-stamp"}) {
        Playing unbroken(load_file({preset}));
        unbroken.run(3.3);
        Playing resumed(load_file({preset}));
        resumed.restore(unbroken.save());
        for (int moment = 0; moment < 5; ++moment) {
            EXPECT_EQ(resumed.hash(), unbroken.hash()) << preset << " " << moment;
            unbroken.run(0.35);
            resumed.run(0.35);
        }
        EXPECT_THROW(resumed.pointers().recording(), InputError);
    }
}

TEST(Stamps, ReplayAnyHandlingOnTopOfTheirScript) {
    for (int seed = 0; seed < 2; ++seed) {
        Playing show(load_file({"post-a-stamp"}));
        Dice dice(seed);
        for (int act = 0; act < 150; ++act) {
            show.pointers().send(static_cast<int>(dice.between(0, 3)),
                                 static_cast<Phase>(static_cast<int>(dice.between(0, 3.3))),
                                 front(dice.within(0.5), dice.within(0.25)));
            show.run(dice.between(0, 0.04));
        }
        show.step();
        ASSERT_FALSE(show.told(Event::Kind::drop).empty());
        EXPECT_EQ(show.replayed_hash(), show.hash()) << seed;
    }
}

}  // namespace
}  // namespace tatter::test
