#include <gtest/gtest.h>

#include <algorithm>

#include "render/paper_shot.hpp"

namespace tatter {
namespace {

// How much of a line has no paper on it, in a picture of presence.
float gap_along(const Photo& presence, const Vec3f& from, const Vec3f& to) {
    return (1 - (mean_of(presence.along(from, to, 0)) / 255)) * length(to - from);
}

TEST(Perforation, HolesAreRoundAndEvenlySpacedFromTheFirstCorner) {
    Shot shot(R"({"sheet": {"width": 0.6, "height": 1.5},
                  "surface": {"perforation": {"edges": ["bottom", "left"], "holeRadius": 0.02,
                                              "spacing": 0.07}}})");
    shot.picture = {400, 400};
    shot.aim({0, -0.45, 0}, 0.4f);
    const Photo photo = shot.take(View::presence);
    // The bottom left corner is at (-0.3, -0.3) of the picture.
    const auto bottom = [&](float x) {
        return gap_along(photo, {x - 0.3f, -0.3f, 0}, {x - 0.3f, -0.26f, 0});
    };
    const auto left = [&](float y) {
        return gap_along(photo, {-0.3f, y - 0.3f, 0}, {-0.26f, y - 0.3f, 0});
    };
    for (int hole = 1; hole < 8; ++hole) {
        const float at = 0.07f * static_cast<float>(hole);
        for (const auto& [aside, depth] :
             {std::pair{0.0f, 0.02f}, {0.012f, 0.016f}, {-0.012f, 0.016f}, {0.035f, 0.0f}}) {
            EXPECT_NEAR(bottom(at + aside), depth, 0.0008f);
            EXPECT_NEAR(left(at + aside), depth, 0.0008f);
        }
    }
    EXPECT_NEAR(gap_along(photo, {0.29f, -0.25f, 0}, {0.29f, 0.35f, 0}), 0, 1e-4f);
}

TEST(Perforation, ATornEdgeHasShortRaggedTeeth) {
    Shot shot(R"({"sheet": {"width": 0.7, "height": 0.7},
                  "surface": {"perforation": {"holeRadius": 0.02, "spacing": 0.07,
                                              "state": {"top": "torn"}}}})");
    shot.picture = {400, 400};
    shot.aim({0, 0, 0}, 0.4f);
    const Photo photo = shot.take(View::presence);
    std::vector<float> torn;
    for (int tooth = 1; tooth < 9; ++tooth) {
        const float x = (0.07f * static_cast<float>(tooth)) - 0.315f;
        torn.push_back(gap_along(photo, {x, 0.31f, 0}, {x, 0.35f, 0}));
        EXPECT_NEAR(gap_along(photo, {x, -0.35f, 0}, {x, -0.31f, 0}), 0, 0.0003f);
    }
    EXPECT_GT(mean_of(torn), 0.003f);
    EXPECT_GT(deviation_of(torn), 0.001f);
}

// Its depth is at most (0.012 + 0.05 roughness) (W + H) / 2.
TEST(Deckle, BitesRaggedlyIntoItsEdgeAloneAndBaresAPaleBand) {
    Shot shot(R"({"sheet": {"width": 1, "height": 0.6}, "surface": {"deckle": {"roughness": 1}}})");
    shot.artwork.sheets = {{halves({0, 0, 0, 255}, {0, 0, 0, 255}), {}}};
    shot.picture = {480, 480};
    shot.aim({0, 0, 0}, 0.6f);
    Renderer renderer = shot.renderer();
    const Photo presence = shot.take(renderer, View::presence);
    const Photo lit = shot.take(renderer);
    std::vector<float> depths;
    std::vector<float> just_inside;
    for (int i = -90; i <= 90; ++i) {
        const float x = 0.005f * static_cast<float>(i);
        depths.push_back(gap_along(presence, {x, -0.3f, 0}, {x, -0.2f, 0}));
        just_inside.push_back(lit.at(x, depths.back() - 0.297f));
        EXPECT_NEAR(gap_along(presence, {x, 0.2f, 0}, {x, 0.3f, 0}), 0, 0.0005f);
    }
    constexpr float scale = 0.062f * 0.8f;
    EXPECT_LE(std::ranges::max(depths), scale);
    EXPECT_GT(std::ranges::max(depths) - std::ranges::min(depths), 0.5f * scale);
    EXPECT_GT(mean_of(just_inside), 180);
    EXPECT_LT(lit.at(0, -0.2f), 40);
}

// A flap hangs 0.064 before the sheet, and light from 45 degrees above throws its edge as far down.
TEST(Deckle, BitesAsDeepIntoAShortEdgeAsALongOne) {
    Shot shot(R"({"sheet": {"width": 1.8, "height": 0.6},
                  "surface": {"deckle": {"edges": ["top", "bottom", "left", "right"], "roughness": 1}}})");
    shot.picture = {400, 400};
    const Photo presence = shot.take(View::presence);
    float into_long = 0;
    float into_short = 0;
    for (int i = -20; i <= 20; ++i) {
        const float along = static_cast<float>(i) / 20;
        into_long += gap_along(presence, {0.8f * along, -0.3f, 0}, {0.8f * along, 0.3f, 0});
        into_short += gap_along(presence, {-0.9f, 0.2f * along, 0}, {0.9f, 0.2f * along, 0});
    }
    EXPECT_NEAR(into_short / into_long, 1, 0.4f);  // measured in uv, it would be 3
}

TEST(Perforation, HolesAreInTheShadowToo) {
    Shot shot(R"({"scene": {"lighting": "raking"}, "surface": {"grain": 0, "translucency": 0,
                  "perforation": {"edges": ["top"], "holeRadius": 0.04, "spacing": 0.25}},
                  "deformers": [{"type": "fold", "options":
                      {"angle": 90, "offset": 0.3, "foldAngle": 180, "radius": 0.1}}]})");
    shot.key_only(0, 45);
    shot.scene.staging->light.exposure = 0.4;
    shot.aim({0, 0, 0}, 0.3f);
    const Photo photo = shot.take();
    const auto shadow_ends = [&](float x) {
        std::vector<float> column = photo.along({x, -0.15f, 0}, {x, -0.006f, 0});
        const float lit = linear_of(column.front());
        for (float& value : column) value = linear_of(value) > 0.6f * lit ? 1 : 0;
        return -0.15f + (0.144f * mean_of(column));
    };
    const float gap = 0.2f / std::numbers::pi_v<float>;
    EXPECT_NEAR(shadow_ends(0.125f), -gap, 0.008f);
    EXPECT_NEAR(shadow_ends(0), 0.04f - gap, 0.008f);
}

TEST(Edge, IsAsThickAsThePaperAndSteadyBelowAPixel) {
    Shot shot(R"({"sheet": {"thickness": 1}})");
    shot.picture = {100, 100, true};
    shot.scene.staging.reset();
    const auto millimetres_seen = [&](float half, double shift) {
        shot.aim({0.5, 0, shift}, half, {1, 0, 0});
        const Photo photo = shot.take();
        return mean_of(photo.along({-half / 2, 0, 0}, {half / 2, 0, 0}, 3)) / 255 * half * page *
               1000;
    };
    EXPECT_NEAR(millimetres_seen(0.02f, 0), 1, 0.05f);
    // A pixel is 4.2 mm.
    for (const double shift : {0.003, 0.011}) EXPECT_NEAR(millimetres_seen(1, shift), 1, 0.1f);
}

// A roll is as wide as its radius makes it, though its mesh has only eight sides to a turn.
TEST(Edge, OfACoarseMeshFollowsTheExactShape) {
    Shot shot(
        R"({"sheet": {"width": 4, "height": 0.2, "segments": 2}, "deformers": [{"type": "roll",
                  "options": {"angle": 0, "boundary": 1.4, "radius": 0.1, "thickness": 0}}]})");
    shot.aim({1.5, 0, 0.1}, 0.025f, {0.3, 0, 0.954});
    const Photo photo = shot.take(View::presence);
    // The roll's axis is 0.1 to the left of where the camera aims, less what its turn takes off.
    const float edge = 0.1f - (0.1f * 0.954f);
    EXPECT_NEAR(gap_along(photo, {-0.02f, 0, 0}, {0.02f, 0, 0}), 0.02f - edge,
                1.5f * photo.pixel());
}

TEST(Tear, IsNibbledAndPaleAndSlitsTakeTheirShare) {
    Shot shot(R"({"sheet": {"width": 0.2, "height": 0.2}})");
    shot.picture = {400, 400};
    shot.aim({0, 0, 0}, 0.125f);
    for (PaperVertex& vertex : shot.paper.vertices) vertex.to_tear = (0.1f * page) - vertex.at[0];
    shot.paper.perforations = {{{0, -0.1f * page}, {0, 0.1f * page}, 0.02f * page, 0.25f}};
    Renderer renderer = shot.renderer();
    const Photo presence = shot.take(renderer, View::presence);
    std::vector<float> nibbled;
    for (int i = -18; i <= 18; ++i) {
        const float y = 0.005f * static_cast<float>(i);
        nibbled.push_back(gap_along(presence, {0.08f, y, 0}, {0.1f, y, 0}) * page * 1000);
    }
    EXPECT_NEAR(mean_of(nibbled), 0.3f, 0.15f);
    EXPECT_GT(deviation_of(nibbled), 0.04f);
    EXPECT_NEAR(gap_along(presence, {0, -0.08f, 0}, {0, 0.08f, 0}) / 0.16f, 0.75f, 0.04f);

    const Photo wear = shot.take(renderer, View::wear);
    EXPECT_GT(mean_of(wear.along({0.0965f, -0.09f, 0}, {0.0965f, 0.09f, 0}, 0)), 150);
    EXPECT_EQ(mean_of(wear.along({0.07f, -0.09f, 0}, {0.07f, 0.09f, 0}, 0)), 0);
}

}  // namespace
}  // namespace tatter
