#include <gtest/gtest.h>

#include <algorithm>

#include "render/paper_shot.hpp"
#include "render/sheets.hpp"

namespace tatter {
namespace {

void move_by(PaperSurface& paper, const Vec3f& units) {
    for (PaperVertex& vertex : paper.vertices) vertex.position += units * page;
}

TEST(Stage, TheCameraFitsAllThatIsIncludedAndCentresIt) {
    Shot shot("{}");
    shot.scene.camera = {.position = {}, .target = {}, .field_of_view = 40};
    PaperSurface later = shot.paper;
    move_by(later, {1.5f, 0.4f, 1});
    Renderer renderer = shot.renderer();
    renderer.include_in_framing({0, {&later}});
    std::array<int, 2> low = {200, 200};
    std::array<int, 2> high = {0, 0};
    for (const PaperSurface& paper : {PaperSurface(shot.paper), later}) {
        shot.paper = paper;
        const Photo photo = shot.take(renderer, View::presence);
        for (int i = 0; i < 200 * 200; ++i) {
            if (photo.byte(i % 200, i / 200, 0) < 128) continue;
            low = {min(low[0], i % 200), min(low[1], i / 200)};
            high = {max(high[0], (i % 200) + 1), max(high[1], (i / 200) + 1)};
        }
    }
    EXPECT_GT(high[0] - low[0], 160);
    EXPECT_GT(low[0], 5);
    for (int axis = 0; axis < 2; ++axis) EXPECT_NEAR(low[axis], 200 - high[axis], 2);
}

TEST(Stage, WhitePaperIsWhiteAndClearOfTheSweepAtAnySize) {
    for (const float size : {0.1f, 14.0f}) {
        const std::string side = std::to_string(size);
        Shot shot(R"({"sheet": {"width": )" + side + R"(, "height": )" + side + "}}");
        shot.picture = {80, 80};
        shot.aim({0, 0, 0}, size);
        const Photo photo = shot.take();
        EXPECT_NEAR(photo.at(0, 0), 238, 7) << size;
        EXPECT_NEAR(photo.at(0.8f * size, 0.3f * size), 150, 40) << size;
    }
}

TEST(Stage, OverridesScaleAndColourTheLight) {
    Shot shot("{}");
    shot.picture = {40, 40};
    shot.key_only(0, 0);
    LightOverrides& light = shot.scene.staging->light;
    light.key = 0.5;
    const float dim = linear_of(shot.take().at(0, 0));
    light.exposure = 2;
    const float exposed = linear_of(shot.take().at(0, 0));
    // Between its toe and its shoulder the neutral curve only takes off 0.04.
    EXPECT_NEAR(exposed + 0.04f, 2 * (dim + 0.04f), 0.015f);
    light.color = "#0f0";
    light.film = Film::filmic;
    const Photo green = shot.take();
    const float x = exposed + 0.04f;
    EXPECT_NEAR(linear_of(green.at(0, 0)),
                x * ((2.51f * x) + 0.03f) / ((x * ((2.43f * x) + 0.59f)) + 0.14f), 0.02f);
    EXPECT_LT(green.at(0, 0, 0), 2);
}

TEST(Stage, APlainBackdropHasItsColourAndAnImageIsFittedAndFaded) {
    Shot shot(R"({"sheet": {"width": 0.2, "height": 0.2},
                  "scene": {"backdrop": {"color": "#204060", "fit": "contain", "fade": 0.5, "blur": 0}}})");
    shot.picture = {60, 60};
    const Photo plain = shot.take();
    for (int channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(plain.at(0.8f, 0.8f, channel), 32 * (channel + 1), 1);

    shot.artwork.backdrop = halves({255, 0, 0, 255}, {0, 255, 0, 255});
    shot.artwork.backdrop.height = 32;
    const Photo contained = shot.take();
    EXPECT_NEAR(contained.at(0.8f, 0.8f, 2), 0x60, 1);
    EXPECT_NEAR(linear_of(contained.at(-0.8f, 0.3f, 0)), (1 + linear_of(0x20)) / 2, 0.01f);
    shot.scene.staging->backdrop->fit = Fit::cover;
    EXPECT_NEAR(linear_of(shot.take().at(0.8f, 0.8f, 1)), (1 + linear_of(0x40)) / 2, 0.01f);
}

TEST(Stage, TransparentPicturesHaveCleanEdgesAndKeepTheContactShadow) {
    Shot shot(R"({"sheet": {"thickness": 0}})");
    shot.picture.transparent = true;
    shot.aim({0.0037, 0, 0}, 1, {0, 0.3, 0.954});
    const Photo photo = shot.take();
    EXPECT_EQ(photo.at(0, 0, 3), 255);
    EXPECT_EQ(photo.at(-0.8f, 0.8f, 3), 0);
    int partial = 0;
    for (int column = 0; column < 200; ++column) {
        const float alpha = photo.byte(column, 50, 3);
        if (alpha < 30 || alpha == 255) continue;
        ++partial;
        EXPECT_NEAR(photo.byte(column, 50, 1), photo.at(0, 0.5f), 8);
    }
    EXPECT_EQ(partial, 2);
    // On the floor, beside the foot and away from the key.
    EXPECT_GT(photo.at(-0.6f, -0.62f, 3), 30);
    EXPECT_EQ(photo.at(-0.6f, -0.62f, 1), 0);
    EXPECT_LT(photo.at(0.85f, -0.8f, 3), 5);
}

// Under a disc that fills 0.2 radians each way, the middle 60% of a penumbra is 0.98 x 0.2 of the
// gap.
TEST(Stage, AShadowOnTheFloorHardensNearContact) {
    Shot shot(R"({"sheet": {"width": 1, "height": 1}, "scene": {"backdrop": {"color": "#fff"}}})");
    shot.key_only(0, 89);
    shot.picture = {300, 300};
    shot.aim({0, 0, 0}, 0.9f, {0, 0.6, 0.8});
    shot.paper.floor = 0;
    const PaperSurface upright = shot.paper;
    const auto penumbra = [&](float height) {
        for (std::size_t i = 0; i < upright.vertices.size(); ++i) {
            const Vec3f& flat = upright.vertices[i].position;
            shot.paper.vertices[i].position = {flat.x, height * page, -flat.y};
            shot.paper.vertices[i].normal = {0, 1, 0};
        }
        // The floor under the near part of the sheet, where the camera sees beneath it.
        const float y = (-0.5f * 0.6f) + (0.55f * height);
        float between = 0;
        const Photo photo = shot.take();
        for (const float value : photo.along({0.2f, y, 0}, {0.85f, y, 0}))
            between += linear_of(value) > 0.2f && linear_of(value) < 0.8f ? photo.pixel() : 0;
        return between;
    };
    EXPECT_LT(penumbra(0.05f), 0.03f);
    EXPECT_NEAR(penumbra(0.4f), 0.08f, 0.025f);
}

// Half way out along one of two equal squares at a right angle, the other fills 19% of the view.
TEST(Stage, AFoldHidesTheSurroundingsByItsViewFactor) {
    Shot shot(R"({"sheet": {"width": 2, "height": 1}, "surface": {"translucency": 0, "grain": 0},
                  "scene": {"light": {"key": 0, "studio": 0, "ambient": 1.5}},
                  "deformers": [{"type": "fold", "options": {"angle": 0, "radius": 0.005}}]})");
    // The flap is black, so that it gives no light back.
    shot.artwork.sheets = {{halves({255, 255, 255, 0}, {0, 0, 0, 0}), {}}};
    shot.aim({-0.5, 0, 0}, 1);
    const auto middle = [&] {
        return linear_of(mean_of(shot.take().along({0, -0.1f, 0}, {0, 0.1f, 0})));
    };
    const float beside_black = middle();
    shot.artwork.sheets = {{halves({255, 255, 255, 0}, {255, 255, 255, 0}), {}}};
    const float beside_white = middle();
    shot.paper = Shot(R"({"sheet": {"width": 2, "height": 1}})").paper;
    const float open = middle();
    EXPECT_NEAR(1 - (beside_black / open), 0.19f, 0.025f);
    EXPECT_GT(beside_white, 1.1f * beside_black);
    EXPECT_LT(beside_white, open);
}

TEST(Stage, ARolledSheetDoesNotSpeckleItself) {
    Shot shot(R"({"surface": {"grain": 0, "translucency": 0}, "stock": "photo-gloss",
                  "deformers": [{"type": "roll", "options": {"angle": 0, "boundary": -0.5,
                                                             "radius": 0.1, "thickness": 0.002}}]})");
    shot.scene.staging->light.key = 2.5;
    shot.aim({-0.5, 0, 0}, 0.15f);
    // The line that faces the camera follows Lambert's law as the key swings, so nothing shadows
    // it.
    const auto lit_from = [&](double direction) {
        shot.key_only(direction, 0);
        const std::vector<float> column = shot.take().along({0, -0.1f, 0}, {0, 0.1f, 0});
        EXPECT_LT(deviation_of(column), 1.5f) << direction;
        return linear_of(mean_of(column));
    };
    EXPECT_NEAR(lit_from(70) / lit_from(45), 0.342f / 0.707f, 0.08f);
}

TEST(Stage, EveryRigLightsPaperAndClothWhichShadowEachOther) {
    Shot shot("{}");
    shot.picture = {64, 64};
    shot.scene.sheets.emplace_back();
    Surface cloth = flat_sheet(20);
    shift(cloth, {0.1f, 0, 0.04f});
    const auto take = [&] {
        return Photo{64, 1, shot.renderer().render({0, {&shot.paper, &cloth}})};
    };
    for (const Rig rig : {Rig::studio, Rig::window, Rig::leaves, Rig::goldenhour, Rig::noir,
                          Rig::nave, Rig::raking, Rig::lightbox}) {
        shot.scene.staging->lighting = rig;
        const Photo photo = take();
        EXPECT_GT(mean_of(photo.along({-0.4f, 0.5f, 0}, {0.4f, 0.5f, 0})), 150)
            << static_cast<int>(rig);
        EXPECT_GT(photo.at(0.5f, 0, 2), 15) << static_cast<int>(rig);
        if (rig == Rig::studio || rig == Rig::window) {
            const float stripes = deviation_of(photo.along({-0.4f, 0.1f, 0}, {-0.4f, 0.6f, 0}));
            EXPECT_EQ(stripes > 5, rig == Rig::window) << stripes;
        }
    }
    shot.scene.staging->lighting = Rig::noir;
    shot.key_only(60, 0);
    const Photo photo = take();
    EXPECT_LT(photo.at(0.1f, 0), 0.5f * photo.at(0.1f, 0.5f));
}

TEST(Stage, CollidersAreDrawnWhereTheyHaveMovedToAndCastShadows) {
    Shot shot("{}");
    shot.key_only(45, 0);
    ColliderSpec& ball = shot.scene.colliders.emplace_back();
    ball.type = ColliderType::sphere;
    ball.radius = 0.15 * shape::page_unit;
    ball.color = "#f00";
    const Snapshot moved = {0, {&shot.paper}, {Vec3d{0.25, 0, 0.5} * shape::page_unit}};
    const Photo photo = {200, 1, shot.renderer().render(moved)};
    std::vector<float> green = photo.along({0.3f, -0.4f, 0}, {0.3f, 0.4f, 0});
    for (float& value : green) value = value < 120 ? 1 : 0;
    EXPECT_NEAR(0.8f * mean_of(green), 2 * std::sqrt(square(0.15f) - square(0.05f)), 0.015f);
    EXPECT_GT(photo.at(0.3f, 0, 0), 150);
    EXPECT_LT(photo.at(-0.27f, 0), 0.5f * photo.at(-0.27f, 0.5f));
}

}  // namespace
}  // namespace tatter
