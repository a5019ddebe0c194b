#include "shape/memory.hpp"

#include <gtest/gtest.h>

#include "shape/paths.hpp"
#include "shape/player.hpp"

namespace tatter::shape::test {
namespace {

constexpr Outline sheet = {1.2, 1.5, 1};

std::vector<Crease> left_by(const std::vector<Fold>& folds,
                            const std::vector<Crease>& before = {}) {
    CreaseMemory memory(before, 0.5, sheet);
    for (const Fold& fold : folds) {
        memory.record({Bend{}, fold});
    }
    return memory.creases();
}

TEST(Memory, OnlyAFoldThatClosesInPlaceLeavesACrease) {
    EXPECT_TRUE(left_by({{90, 0, 10}, {90, 0, 54}}).empty());
    EXPECT_TRUE(left_by({{90, 0, 170}, {90, 0, 0}}).empty());
    // Its line creeps away, though never by much at once.
    EXPECT_TRUE(left_by({{90, 0, 0}, {90, 0.015, 30}, {90, 0.03, 60}, {90, 0.045, 90}}).empty());

    const std::vector<Crease> creases =
        left_by({{90, 0.2, 100}, {90, 0.2, 20}, {91, 0.21, -120}, {90, 0.2, 0}, {0, 0, 0}});
    ASSERT_EQ(creases.size(), 1U);
    EXPECT_EQ(creases[0].angle, 90);
    EXPECT_EQ(creases[0].offset, 0.2);
    EXPECT_DOUBLE_EQ(creases[0].depth, -12);
}

TEST(Memory, TheDeeperCreaseOnALineWinsHoweverItIsNamed) {
    const std::vector<Fold> folding = {{0.5, 0.3, 0}, {0.5, 0.3, 100}};
    for (const Crease& line :
         std::vector<Crease>{{0, 0.3}, {179.5, -0.3}, {-360, 0.31}, {359, 0.3}}) {
        for (const double depth : {4.0, -25.0}) {
            const std::vector<Crease> creases =
                left_by(folding, {{line.angle, line.offset, depth}});
            ASSERT_EQ(creases.size(), 1U) << line.angle;
            EXPECT_DOUBLE_EQ(creases[0].depth, depth == 4 ? 10 : depth);
        }
    }
    EXPECT_EQ(left_by(folding, {{180, 0.3}, {3, 0.3}, {0, 0.33}}).size(), 4U);
}

TEST(Memory, ACreaseHoldsItsFoldOpenOrElseGoesFirst) {
    const CreaseMemory memory({{270, -0.2, 15}, {0, 0.1, -8}, {30, 0, 0.5}}, 1, sheet);
    for (const double angle : {3.0, -40.0}) {
        const Stack stack = memory.apply({Bend{}, Fold{90, 0.2, angle, 0.06}}, 0).stack;
        ASSERT_EQ(stack.size(), 3U);
        EXPECT_EQ(std::get<Fold>(stack[0]).fold_angle, -8);
        EXPECT_EQ(std::get<Fold>(stack[0]).radius, 0.03);
        EXPECT_EQ(std::get<Fold>(stack[2]).fold_angle, angle == 3 ? 15 : angle);
        EXPECT_EQ(std::get<Fold>(stack[2]).radius, 0.06);
    }
}

TEST(Memory, ALetterThatWasFoldedDoesNotLieFlatAgain) {
    ShapeSpec spec;
    spec.behavior = behavior::LetterFold{0};
    for (const int steps : {624, 156}) {
        Player player(spec, sheet, 0.6);
        for (int step = 1; step <= steps; ++step) {
            player.advance_to(5.2 * step / steps);
        }
        const Stack stack = player.moment().stack;
        ASSERT_EQ(stack.size(), 2U);
        EXPECT_NEAR(std::get<Fold>(stack[0]).fold_angle, 0.2 * 0.6 * 165, 1e-9);
        EXPECT_NEAR(std::get<Fold>(stack[1]).fold_angle, 0.2 * 0.6 * 150, 1e-9);
    }
}

// How far from a mark, on the side of `far`, the sheet stops bending.
double hinge_end(const Program& program, const Crease& mark, double side, double far) {
    const auto [x, y] = direction(mark.angle);
    const auto slope = [&](double away) {
        const double d = mark.offset + away;
        const Point<double> point =
            program.map(flat_point(sheet, {(d * x) - (side * y), (d * y) + (side * x)}));
        return (point.along_x * x) + (point.along_y * y);
    };
    double bent = 0;
    double flat = far;
    for (int halving = 0; halving < 24; ++halving) {
        const double middle = (bent + flat) / 2;
        (length(slope(middle) - slope(far)) < 1e-9 ? flat : bent) = middle;
    }
    return flat;
}

// Six parallel creases: each but the first lies on paper that the others have already moved.
TEST(Memory, EveryMarkLiesOnTheMiddleOfItsHinge) {
    Dice dice(7);
    for (int trial = 0; trial < 20; ++trial) {
        const double angle = dice.within(360);
        std::vector<Crease> creases;
        for (int i = 0; i < 6; ++i) {
            creases.push_back(
                {angle, (0.2 * i) - 0.55, dice.between(8, 20) * (i % 2 == 0 ? 1 : -1)});
        }
        const auto [stack, marks] = CreaseMemory(creases, 0, sheet).apply({}, 0);
        ASSERT_EQ(marks.size(), 6U);
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const Program program(stack, sheet, 0);
            const double side = dice.within(0.4);
            const double start = hinge_end(program, marks[i], side, -0.05);
            const double end = hinge_end(program, marks[i], side, 0.05);
            EXPECT_NEAR(std::remainder(marks[i].angle - angle, 360), 0, 1e-6);
            EXPECT_EQ(marks[i].depth, creases[i].depth);
            EXPECT_NEAR(end - start, 0.03, 0.01);
            EXPECT_NEAR(start + end, 0, 1e-6) << i;
        }
    }
}

}  // namespace
}  // namespace tatter::shape::test
