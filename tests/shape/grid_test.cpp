#include "shape/grid.hpp"

#include <gtest/gtest.h>

#include "shape/paths.hpp"
#include "shape/player.hpp"

namespace tatter::shape::test {
namespace {

Segments standard(const Stack& stack, const Outline& outline = {}) {
    return standard_segments({&stack, 1}, outline);
}

TEST(Grid, FollowsTheFormat) {
    EXPECT_EQ(standard({}), (Segments{8, 8}));
    // 1 / sqrt(0.0032 / 0.6) is 13.7.
    EXPECT_EQ(standard({Bend{0.6, 0}}), (Segments{16, 8}));
    // 1.4 / sqrt(0.0032 * 0.04) is 123.7.
    EXPECT_EQ(standard({Fold{90, 0, 90, 0.04}}), (Segments{8, 128}));
    // It wants 35, and the least is 48.
    EXPECT_EQ(standard({Fold{90, 0, 90, 0.5}}), (Segments{8, 48}));
    // 1.72 / sqrt(0.0032 * 0.16) is 76.0, which splits into 25.7 and 50.3.
    EXPECT_EQ(standard({Curl{}}), (Segments{32, 64}));
    EXPECT_EQ(standard({Crumple{}}), (Segments{64, 72}));
    // The overtone's radius is (0.5 / 2.7 / 2 pi)^2 / 0.014 = 0.062, which wants 99.4.
    EXPECT_EQ(standard({Wave{}}), (Segments{8, 128}));
    // The roll ends on a radius of sqrt(0.04 - 0.7 * 0.1 / pi) = 0.133, which wants 67.8.
    EXPECT_EQ(standard({Roll{90, 0, 0.2, 0.1}, Bend{0.6, 0}}), (Segments{16, 72}));
    EXPECT_EQ(standard({Drape{0.3, 12}}), (Segments{192, 8}));
}

TEST(Grid, IsTheSameInAnyUnit) {
    const Stack in_metres = {Fold{30, 0, 90, 0.04 * page_unit}};
    EXPECT_EQ(standard(in_metres, Outline::of({0.21, 0.294}, 1)),
              standard({Fold{30, 0, 90, 0.04}}));
}

TEST(Grid, AnAskedGridReplacesTheWantButNotTheLeast) {
    const std::vector<Stack> stacks = {{Fold{90, 0, 90, 0.04}}};
    EXPECT_EQ(choose_segments(stacks, {}, Segments{3, 60}), (Segments{3, 60}));
    EXPECT_EQ(choose_segments(stacks, {}, Segments{3, 4}), (Segments{3, 48}));
    EXPECT_EQ(least_segments(stacks, {}), (Segments{1, 48}));
}

TEST(Grid, NoBehaviorShowsAFacetDownTheSheet) {
    const std::vector<std::pair<Behavior, Outline>> cases = {
        {behavior::LetterFold{0.9, 0}, {}},
        {behavior::Unroll{0, 1, 0, Edge::top, 0.03, 0, 2.4, true}, {1, 14, 1}},
        {behavior::Ribbon{1, 0.17, 0}, {0.85, 6.4, 1}},
    };
    for (const auto& [behavior, outline] : cases) {
        ShapeSpec spec;
        spec.behavior = behavior;
        const Player player(spec, outline, 0);
        const auto sharpest = [&](const Segments& segments) {
            Points points = flat_grid(outline, {1, segments[1]});
            map_simd(Program(player.moment().stack, outline, 0), points);
            double least = 1;
            for (std::size_t i = 4; i < points.size(); i += 2) {
                const Vec3f middle = points.get(i - 2).position;
                least = min<double>(least, dot(normalized(points.get(i).position - middle),
                                               normalized(middle - points.get(i - 4).position)));
            }
            return std::acos(least) / radians(1);
        };
        EXPECT_GT(sharpest(standard_segments(player.stages(), outline)), 30);
        EXPECT_LT(sharpest(choose_segments(player.stages(), outline, {})), 15.5);
    }
}

TEST(Grid, IsNeverCoarserThanTheStandardNorLargerThanItsLargest) {
    Dice dice(6);
    for (int trial = 0; trial < 300; ++trial) {
        const Outline outline = {dice.between(0.01, 20), dice.between(0.01, 20), 1};
        const std::vector<Stack> stacks = {{random_deformer(dice, all_kinds.at(trial % 7)),
                                            random_deformer(dice, all_kinds.at(trial / 7 % 7))}};
        const Segments chosen = choose_segments(stacks, outline, {});
        const Segments plain = standard_segments(stacks, outline);
        EXPECT_TRUE(chosen[0] >= plain[0] && chosen[1] >= plain[1]);
        EXPECT_LE(chosen[0] * chosen[1], 192 * 192);
    }
}

}  // namespace
}  // namespace tatter::shape::test
