// The parts of a stage that are pure: its path, its figure's gait, and the sharing of its text.
#include <gtest/gtest.h>

#include <numbers>

#include "scene/share_text.hpp"
#include "stage/gait.hpp"
#include "support/dice.hpp"

namespace tatter::test {
namespace {

constexpr double pi = std::numbers::pi;

GroundPath circle(double radius, int count) {
    std::vector<Pair> points;
    points.reserve(count);
    for (int i = 0; i < count; ++i)
        points.push_back(
            {radius * std::cos(2 * pi * i / count), radius * std::sin(2 * pi * i / count)});
    return {points, true};
}

TEST(GroundPath, RoundACircleItIsAsLongAsTheCircle) {
    const GroundPath path = circle(7, 48);
    EXPECT_NEAR(path.length(), 14 * pi, 1e-3);
    const PathPlace quarter = path.at(path.length() * -1.75);
    EXPECT_LT(length(quarter.position - Vec3d{0, 0, 7}), 1e-6);
    EXPECT_LT(length(quarter.ahead - Vec3d{-1, 0, 0}), 1e-6);
    EXPECT_LT(length(quarter.right() - cross(quarter.ahead, Vec3d{0, 1, 0})), 1e-12);
}

TEST(GroundPath, ItPassesThroughItsPointsAtUnitSpeed) {
    constexpr double step = 2e-3;
    Dice dice(5);
    for (int trial = 0; trial < 12; ++trial) {
        std::vector<Pair> points = {{0, 0}};
        for (int i = 0; i < 5; ++i)
            points.push_back({points.back()[0] + dice.between(0.3, 5), dice.within(3)});
        points.insert(points.begin() + 2, points[2]);
        const GroundPath path(points, false);
        std::vector<double> misses(points.size(), 1);
        for (int i = -100; i * step < path.length() + 0.2; ++i) {
            const PathPlace place = path.at(i * step);
            const Vec3d move = path.at((i + 0.01) * step).position - place.position;
            ASSERT_LT(length((move / (0.01 * step)) - place.ahead), 2e-3) << trial;
            for (std::size_t k = 0; k < points.size(); ++k)
                misses[k] =
                    min(misses[k], length(place.position - Vec3d{points[k][0], 0, points[k][1]}));
        }
        EXPECT_LT(std::ranges::max(misses), step);
    }
}

TEST(Gait, FeetDoNotSlideSinkOrJumpAndBonesKeepTheirLength) {
    constexpr double step = 1e-3;
    const GroundPath path = circle(4, 5);
    Dice dice(2);
    for (int trial = 0; trial < 8; ++trial) {
        FigureSpec figure = {dice.between(1, 2.2), 1.2, dice.between(0.25, 0.55)};
        figure.gait = trial % 2 == 0 ? Gait::walk : Gait::run;
        int flying = 0;
        int standing = 0;
        stage::Skeleton before = stage::skeleton_at(figure, path, -2, 1);
        for (int i = 1; i <= 4000; ++i) {
            const stage::Skeleton now = stage::skeleton_at(figure, path, -2 + (i * step), 1);
            int down = 0;
            for (const int side : {0, 1}) {
                const stage::Leg& leg = now.legs[side];
                const stage::Leg& was = before.legs[side];
                for (const auto part : {&stage::Leg::heel, &stage::Leg::ball, &stage::Leg::toe}) {
                    const double moved = length(leg.*part - was.*part);
                    ASSERT_GT((leg.*part).y, -1e-9);
                    ASSERT_LT(moved, 40 * step);
                    ASSERT_TRUE(moved < 1e-6 || max((leg.*part).y, (was.*part).y) > 1e-12) << trial;
                }
                down += min(leg.heel.y, leg.ball.y) < 1e-12 ? 1 : 0;
                ASSERT_NEAR(length(leg.hip - leg.knee), 0.2455 * figure.height, 1e-6);
                ASSERT_NEAR(length(leg.ankle - leg.knee), 0.2455 * figure.height, 1e-6);
            }
            flying += down == 0 ? 1 : 0;
            standing += down == 2 ? 1 : 0;
            before = now;
        }
        // That is what tells a walk from a run.
        EXPECT_EQ(flying > 0, figure.gait == Gait::run);
        EXPECT_EQ(standing > 0, figure.gait == Gait::walk);
    }
}

TEST(Gait, AFigureThatStopsHasBothFeetDownAndALapEndsAsItBegan) {
    const GroundPath path = circle(4, 5);
    for (int i = 0; i < 20; ++i) {
        for (const stage::Leg& leg : stage::skeleton_at({}, path, 0.1 * i, 0).legs)
            EXPECT_NEAR(min(leg.heel.y, leg.ball.y), 0, 1e-9);
    }
    EXPECT_LT(length(stage::skeleton_at({}, path, 0.3, 1).legs[0].toe -
                     stage::skeleton_at({}, path, 0.3 + path.length(), 1).legs[0].toe),
              1e-6);
}

std::string without_blanks(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

TEST(SharedText, NothingIsLostOrReorderedAndRunsAreEven) {
    const std::vector<std::string> words = {"a",      "of", "paper", "naïve", "translucent,",
                                            "紙の道", "—"};
    Dice dice(3);
    for (int trial = 0; trial < 200; ++trial) {
        const int count = 1 + static_cast<int>(dice.between(0, 40));
        std::string text = " ";
        for (int i = static_cast<int>(count * dice.between(1, 9)); i > 0; --i)
            text += words[static_cast<std::size_t>(dice.between(0, 7))] + (i % 5 == 0 ? "  " : " ");
        const std::vector<std::string> runs = share_text(text, count);
        ASSERT_EQ(std::ssize(runs), count);
        std::string set;
        for (const std::string& run : runs) {
            ASSERT_FALSE(without_blanks(run).empty());
            ASSERT_LT(run.size(), (2 * text.size() / count) + 26);
            set += banner_text(run, {}, Lettering::automatic, {1.5, 8.5}).text;
        }
        ASSERT_EQ(without_blanks(set), without_blanks(text));
    }
}

TEST(SharedText, LinesAreKeptAndAShortTextRepeats) {
    using Runs = std::vector<std::string>;
    EXPECT_EQ(share_text("one two\r\n\r\nthree\r\n", 3), (Runs{"one two", "three", "one two"}));
    EXPECT_EQ(share_text("a\nb\nc\nd", 2), (Runs{"a b", "c d"}));
    EXPECT_EQ(share_text("up down", 3), (Runs{"up", "down", "up"}));
    EXPECT_EQ(share_text(" \n", 2), (Runs{"", ""}));
}

TEST(SharedText, AnAccentStaysOnItsLetterAndJoinedScriptsAreNotStacked) {
    const auto set = [](const char* run) {
        return banner_text(run, {}, Lettering::letters, {1, 8}).text;
    };
    EXPECT_EQ(set("e\u0301te"), "e\u0301\nt\ne");
    EXPECT_EQ(set("ورق"), "ورق");
}

}  // namespace
}  // namespace tatter::test
