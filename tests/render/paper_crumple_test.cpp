#include <gtest/gtest.h>

#include <algorithm>

#include "render/paper_shot.hpp"

namespace tatter {
namespace {

constexpr float root_half = std::numbers::sqrt2_v<float> / 2;

// A flat mesh whose normals turn evenly through 2 radians across a diagonal, as on a cylinder.
Shot bent(float crumpled) {
    Shot shot(R"({"sheet": {"segments": 40}, "surface": {"grain": 0}})");
    shot.picture = {300, 300};
    shot.aim({0, 0, 0}, 0.2f);
    shot.paper.pose.reset();
    for (PaperVertex& vertex : shot.paper.vertices) {
        const float angle = clamp((vertex.at[0] + vertex.at[1]) / (0.2f * page), -1.0f, 1.0f);
        const float lean = std::sin(angle) * root_half;
        vertex.normal = {lean, lean, std::cos(angle)};
        vertex.crumpled = crumpled;
    }
    return shot;
}

// How far the normal turns from each line along the bend to the next. Wrinkles average out.
std::vector<float> turns_across(const Photo& normals) {
    std::vector<float> turns;
    const auto lean = [&](int step) {
        const float x = 0.003f * static_cast<float>(step);
        return mean_of(normals.along({x - 0.1f, x + 0.1f, 0}, {x + 0.1f, x - 0.1f, 0}, 0));
    };
    for (int step = -25; step < 25; ++step) turns.push_back(abs(lean(step + 1) - lean(step)));
    std::ranges::sort(turns);
    return turns;
}

TEST(Crumpling, TurnsAnEvenBendIntoFacesBetweenStraightRidges) {
    const std::vector<float> smooth = turns_across(bent(0).take(View::normals));
    const std::vector<float> faceted = turns_across(bent(1).take(View::normals));
    EXPECT_LT(smooth.back(), 1.5f * smooth[25]);
    // A ridge that zigzagged along the grid would be spread over a dozen of these lines.
    EXPECT_GT(faceted.back(), 5 * smooth.back());
    EXPECT_LT(faceted[25], smooth[25] / 2);
}

TEST(Crumpling, BreaksFibresOnlyWhereThePaperHasYielded) {
    Shot shot = bent(1);
    for (PaperVertex& vertex : shot.paper.vertices) vertex.crumpled = vertex.at[1] > 0 ? 1 : 0;
    const Photo wear = shot.take(View::wear);
    EXPECT_GT(std::ranges::max(wear.along({-0.19f, 0.07f, 0}, {0.19f, 0.07f, 0}, 0)), 40);
    EXPECT_EQ(std::ranges::max(wear.along({-0.19f, -0.15f, 0}, {0.19f, -0.15f, 0}, 0)), 0);
}

TEST(Crumpling, TurnsWithTheSheet) {
    Shot shot = bent(1);
    const Photo before = shot.take(View::normals);
    for (PaperVertex& vertex : shot.paper.vertices) {
        for (Vec3f* const part : {&vertex.position, &vertex.normal, &vertex.tangent})
            *part = {-part->y, part->x, part->z};
    }
    const Photo after = shot.take(View::normals);
    std::vector<float> differences = before.along({-0.15f, 0, 0}, {0.15f, 0, 0}, 0);
    const std::vector<float> turned = after.along({0, -0.15f, 0}, {0, 0.15f, 0}, 1);
    for (std::size_t i = 0; i < turned.size(); ++i)
        differences[i] = abs(differences[i] - turned[i]);
    EXPECT_LT(mean_of(differences), 1.5f);
}

// The distance to a tear is known only near it, and then leaps to 1 m.
TEST(Tear, LeavesNoHolesWhereItsDistanceEnds) {
    Shot shot(R"({"sheet": {"segments": 40}})");
    shot.paper.pose.reset();
    for (PaperVertex& vertex : shot.paper.vertices) {
        const float distance = vertex.at[0] + (page / 2);
        vertex.to_tear = distance < 0.008f ? distance : 1;
    }
    shot.aim({0, 0, 0}, 0.83f);
    shot.scene.camera.up = {0.1, 1, 0};
    const Photo presence = shot.take(View::presence);
    // From 3 mm inside the tear, which slants across the picture.
    for (int row = -20; row <= 20; ++row) {
        const float y = 0.02f * static_cast<float>(row);
        const float start = -0.478f - (0.1f * y);
        EXPECT_EQ(std::ranges::min(presence.along({start, y, 0}, {0, y, 0}, 0)), 255) << y;
    }
}

TEST(Score, AcrossTheGridLeavesNoFacets) {
    const Scene scene = parse_scene(R"({"tatter": 1, "sheets": [{"material": "printer",
        "size": [0.21, 0.294], "grid": [21, 29],
        "scores": [{"from": [-0.2, -0.12], "to": [0.2, 0.11], "angle": 90}]}]})",
                                    "test.tatter");
    World world(scene, {});
    world.step();
    Shot shot("{}");
    shot.paper = *std::get<const PaperSurface*>(world.snapshot().sheets[0]);
    ASSERT_GT(std::ranges::max(shot.paper.vertices, {}, &PaperVertex::crumpled).crumpled, 0.5f);
    const Photo scored = shot.take(View::normals);
    for (PaperVertex& vertex : shot.paper.vertices) vertex.crumpled = 0;
    EXPECT_TRUE(scored.bytes == shot.take(View::normals).bytes);
}

TEST(Score, IsShadedOnlyAsFarAsItGoes) {
    Shot shot("{}");
    shot.paper.creases = {{{0, 1}, 0, 1, {-0.1f * page, 0.05f * page}}};
    shot.aim({0, 0, 0}, 0.2f);
    const Photo wear = shot.take(View::wear);
    const auto broken = [&](float from, float to) {
        return mean_of(wear.along({from, 0, 0}, {to, 0, 0}, 0));
    };
    EXPECT_GT(broken(-0.09f, -0.05f), 10);
    EXPECT_GT(broken(0, 0.04f), 10);
    EXPECT_EQ(broken(-0.19f, -0.11f), 0);
    EXPECT_EQ(broken(0.06f, 0.19f), 0);
}

}  // namespace
}  // namespace tatter
