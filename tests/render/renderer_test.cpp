#include "render/renderer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "render/shared_device.hpp"
#include "render/sheets.hpp"

namespace tatter {
namespace {

constexpr float half_view = 0.05f;  // m from the picture's centre to its edge, at z = 0
constexpr std::array<float, 4> everywhere = {-half_view, -half_view, half_view, half_view};

struct Picture {
    int side = 0;
    std::vector<std::uint8_t> bytes;

    // The mean bytes in a rectangle of the plane z = 0.
    Vec3f mean(std::array<float, 4> rect) const {
        const auto pixel = [&](float at) {
            return static_cast<int>(
                std::lround((at / half_view + 1) * static_cast<float>(side) / 2));
        };
        Vec3f sum;
        float count = 0;
        for (int row = pixel(-rect[3]); row < pixel(-rect[1]); ++row) {
            for (int column = pixel(rect[0]); column < pixel(rect[2]); ++column) {
                for (int channel = 0; channel < 3; ++channel) {
                    sum[channel] +=
                        static_cast<float>(bytes[(((row * side) + column) * 4) + channel]);
                }
                ++count;
            }
        }
        return sum / count;
    }

    Vec3f near(float x, float y) const {
        return mean({x - 0.003f, y - 0.003f, x + 0.003f, y + 0.003f});
    }
};

Snapshot snapshot_of(const std::vector<const Surface*>& sheets) {
    return {0, {sheets.begin(), sheets.end()}};
}

class Rendering : public testing::Test {
protected:
    Rendering() {
        camera.position = {0, 0, 5};
        camera.target = {0, 0, 0};
        camera.field_of_view = 2 * std::atan(half_view / 5) * 180 / std::numbers::pi;
        lights.key.position = {0, 0, 5};
        lights.overhead.irradiance = 0;
        lights.fill = {0, 0, 0};
        lights.background = {0, 0, 0};
    }

    Renderer renderer() const {
        Scene scene;
        scene.camera = camera;
        scene.lights = lights;
        return {shared_device(), {side, side}, scene};
    }

    Picture draw(const std::vector<const Surface*>& sheets, View view = View::final) const {
        return {side, renderer().render(snapshot_of(sheets), view)};
    }

    // A sheet at z = 0, and 40 mm before it another that covers the view's left half. Light from 45
    // degrees to the left throws that one's shadow from x = -0.04 to 0.04, and of its hole at 0.02.
    Picture draw_shadow(LightSpec& light, double width, bool bridged = false) {
        const Surface receiver = flat_sheet(30);
        Surface blocker = flat_sheet(20);
        if (bridged) {
            change_crossings(blocker, {0.01f, 0.01f, 0.03f, 0.03f},
                             [](Crossing& one) { one.warp = 0; });
        } else {
            cut_hole(blocker, {0.01f, 0.01f, 0.03f, 0.03f});
        }
        shift(blocker, {-0.04f, 0, 0.04f});
        light = {{-5, 0, 5}, {1, 1, 1}, 8, width};
        return draw({&receiver, &blocker});
    }

    int side = 100;
    CameraSpec camera;
    LightsSpec lights;
};

void expect_near(const Vec3f& actual, const Vec3f& expected, float tolerance) {
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(actual[channel], expected[channel], tolerance) << "channel " << channel;
    }
}

// Narkowicz's curve at 0.02, 0.18 and 1 is 0.0105, 0.2669 and 0.8038.
TEST_F(Rendering, RadianceIsExposedToneMappedAndEncodedOnce) {
    lights.background = {0.01, 0.09, 0.5};
    camera.exposure = 2;
    const Picture picture = draw({});
    expect_near(picture.mean(everywhere), {26, 141, 232}, 1);
    EXPECT_EQ(picture.bytes.size(), 4 * 100 * 100);
    EXPECT_EQ(picture.bytes.back(), 255);
}

TEST_F(Rendering, NormalsViewShowsAKnownTiltFromEitherSide) {
    for (const float angle : {0.5f, 0.5f + std::numbers::pi_v<float>}) {
        Surface sheet = flat_sheet(10);
        turn(sheet, angle);
        expect_near(draw({&sheet}, View::normals).near(0, 0),
                    Vec3f{1 + std::sin(0.5f), 1, 1 + std::cos(0.5f)} * 127.5f, 1);
    }
}

TEST_F(Rendering, DiagnosticViewsShowTheStateWhereItIs) {
    Surface sheet = flat_sheet(20);
    change_crossings(sheet, {0, 0, 1, 1}, [](Crossing& one) { one = {100, 200, 255, 153}; });
    change_nodes(sheet, [](SurfaceNode& node, int, int y) { node.strain[1] = y > 10 ? 0.08f : 0; });
    const Picture presence = draw({&sheet}, View::presence);
    expect_near(presence.near(0.02f, 0.02f), {100, 200, 0}, 1);
    expect_near(presence.near(-0.02f, 0.02f), {255, 255, 0}, 1);
    const Picture wear = draw({&sheet}, View::wear);
    EXPECT_NEAR(wear.near(0.02f, 0.02f).x, 153, 1);
    EXPECT_NEAR(wear.near(0.02f, -0.02f).x, 0, 1);
    const Picture strain = draw({&sheet}, View::strain);
    expect_near(strain.near(0, 0.02f), {255, 0, 0}, 1);
    expect_near(strain.near(0, -0.02f), {0, 0, 255}, 1);
}

TEST_F(Rendering, DenimIsBlueAndPalerWhenFadedOrTurnedOver) {
    Surface sheet = flat_sheet(20);
    change_crossings(sheet, {0, -1, 1, 1}, [](Crossing& one) { one.fading = 255; });
    const Picture front = draw({&sheet});
    const Vec3f sound = front.near(-0.02f, 0);
    EXPECT_GT(sound.z, 1.3f * sound.x);
    EXPECT_GT(front.near(0.02f, 0).x, 1.3f * sound.x);

    turn(sheet, std::numbers::pi_v<float>);
    const Vec3f back = draw({&sheet}).near(0.02f, 0);
    EXPECT_GT(back.x, 1.3f * sound.x);
    EXPECT_LT(back.z, 1.2f * back.x);
}

TEST_F(Rendering, HolesAndCutsShowTheBackground) {
    lights.background = {50, 0, 0};
    Surface sheet = flat_sheet(16);
    cut_hole(sheet, {-0.03f, 0.004f, -0.004f, 0.03f});
    pull_apart(sheet, 10, 0.028f, true);
    const Picture picture = draw({&sheet});
    expect_near(picture.near(-0.017f, 0.017f), {255, 0, 0}, 0.5f);
    expect_near(picture.near(0.024f, 0), {255, 0, 0}, 0.5f);
    EXPECT_GT(picture.near(-0.017f, -0.017f).z, 50);
    EXPECT_GT(picture.near(0.046f, 0).z, 50);
}

// The normals view of a sheet that faces the camera is full blue, on black.
TEST_F(Rendering, CoverageIsTheShareOfMaterialAtAnyDistance) {
    Surface sheet = flat_sheet(30);
    cut_hole(sheet, {-0.04f, -0.03f, 0.04f, 0.03f});
    sheet.linear_density = {1e-12f, 1e-12f};  // so that there is no fringe
    for (const int pixels : {200, 25}) {
        side = pixels;
        EXPECT_NEAR(draw({&sheet}, View::normals).mean(everywhere).z / 255, 0.52f, 0.01f);
    }
}

TEST_F(Rendering, HolesSmallerThanAPixelThinTheCloth) {
    Surface sheet = flat_sheet(30);
    // Slits that leave strips of cloth 2 mm wide every 4 mm.
    for (int i = 0; i < sheet.ends() * sheet.picks(); ++i) {
        sheet.crossings[i] = i % 8 < 4 ? sheet.crossings[i] : Crossing{};
    }
    // With picks this fine, the slits have no fringe to speak of.
    sheet.linear_density[0] = 1e-12f;
    side = 10;
    EXPECT_NEAR(draw({&sheet}, View::normals).mean(everywhere).z / 255, 0.5f, 0.04f);
}

TEST_F(Rendering, PicksBridgeAHoleAsPaleThreadsWithGapsBetween) {
    side = 200;
    Surface sheet = flat_sheet(20);
    change_crossings(sheet, {-0.03f, -0.03f, 0.03f, 0.03f}, [](Crossing& one) { one.warp = 0; });
    const std::array middle = {-0.015f, -0.02f, 0.015f, 0.02f};
    const Picture presence = draw({&sheet}, View::presence);
    EXPECT_EQ(presence.mean(middle).x, 0);
    // The picks are 0.8 of their spacing wide, and hide each other where they cling.
    EXPECT_GT(presence.mean(middle).y / 255, 0.3f);
    EXPECT_LT(presence.mean(middle).y / 255, 0.8f);

    const Picture picture = draw({&sheet});
    EXPECT_GT(picture.mean(middle).x, picture.mean(middle).z);
    EXPECT_GT(picture.mean(middle).x, picture.near(0.036f, 0).x);
}

TEST_F(Rendering, AHoleHasAPaleRimWithFibresThatAreNotMaterial) {
    side = 400;
    Surface sheet = flat_sheet(20);
    cut_hole(sheet, {0, -0.03f, 0.03f, 0.03f});
    const Picture picture = draw({&sheet});
    const auto between = [](float left, float right) {
        return std::array{left, -0.02f, right, 0.02f};
    };
    const float sound = picture.mean(between(-0.02f, -0.01f)).x;
    EXPECT_GT(picture.mean(between(-0.0015f, -0.0005f)).x, 1.2f * sound);
    EXPECT_NEAR(picture.mean(between(-0.008f, -0.005f)).x / sound, 1, 0.1f);
    EXPECT_GT(picture.mean(between(0.0005f, 0.0015f)).x, 1);
    EXPECT_EQ(draw({&sheet}, View::presence).mean(between(0.0005f, 0.0015f)).x, 0);
    EXPECT_EQ(picture.mean(between(0.012f, 0.018f)).x, 0);
}

TEST_F(Rendering, AHoleLetsEitherLightThroughOntoASheetBehind) {
    lights.key.irradiance = 0;
    for (LightSpec* const light : {&lights.overhead, &lights.key}) {
        // Shadows are found by vertex in the small picture, and by pixel in the large.
        for (const int pixels : {100, 400}) {
            side = pixels;
            const Picture picture = draw_shadow(*light, 0);
            const float open = picture.near(0.02f, -0.046f).z;
            EXPECT_GT(open, 50);
            EXPECT_EQ(picture.near(0.02f, -0.02f).z, 0);
            EXPECT_NEAR(picture.near(0.02f, 0.02f).z, open, 0.1f * open);
        }
        light->irradiance = 0;
    }
}

TEST_F(Rendering, ThreadsAcrossAHoleShadeItFromEitherLight) {
    side = 400;
    lights.key.irradiance = 0;
    for (LightSpec* const light : {&lights.overhead, &lights.key}) {
        const float open = draw_shadow(*light, 0).near(0.02f, 0.02f).z;
        const float bridged = draw_shadow(*light, 0, true).near(0.02f, 0.02f).z;
        EXPECT_LT(bridged, open - 5);
        EXPECT_GT(bridged, 0);
        light->irradiance = 0;
    }
}

// A light 1.4 m wide and 7 m away has a penumbra of 11 mm at 57 mm behind an edge.
TEST_F(Rendering, AWiderLightCastsASofterShadow) {
    side = 400;
    const std::array just_inside = {0.005f, -0.039f, 0.025f, -0.038f};
    EXPECT_EQ(draw_shadow(lights.key, 0).mean(just_inside).z, 0);
    const Picture soft = draw_shadow(lights.key, 1.4);
    EXPECT_GT(soft.mean(just_inside).z, 10);
    EXPECT_EQ(soft.near(0.015f, -0.025f).z, 0);
}

TEST_F(Rendering, AFlatSheetUnderAGrazingLightDoesNotShadowItself) {
    const Surface sheet = flat_sheet(20);
    const std::array middle = {-0.03f, -0.03f, 0.03f, 0.03f};
    lights.key = {{0, 5, 1.5}, {1, 1, 1}, 6, 0};
    const float sharp = draw({&sheet}).mean(middle).z;
    lights.key.width = 1;
    EXPECT_GT(sharp, 50);
    EXPECT_NEAR(draw({&sheet}).mean(middle).z, sharp, 1);
}

TEST_F(Rendering, ADetachedPieceIsLitLikeTheClothThatItLeft) {
    side = 200;
    lights.key = {{-0.45, 0.5, 0.33}, {1, 1, 1}, 6, 0.33};
    Surface sheet = flat_sheet(24);
    pull_apart(sheet, 8, 0.002f, true);
    const float held = draw({&sheet}).mean({0.01f, -0.04f, 0.04f, 0.04f}).z;
    change_nodes(sheet, [](SurfaceNode& node, int x, int) {
        node.attachment = x > 8 ? Attachment::detached : Attachment::held;
    });
    EXPECT_NEAR(draw({&sheet}).mean({0.01f, -0.04f, 0.04f, 0.04f}).z, held, 1);
}

TEST_F(Rendering, ALaterFrameIsTheSameAsAFreshOne) {
    side = 200;
    Surface sheet = flat_sheet(20);
    const std::vector<const Surface*> sheets = {&sheet};
    Renderer running = renderer();
    running.render(snapshot_of(sheets));
    // This stops just short of the edge of a tile of the textures, which its rim crosses.
    cut_hole(sheet, {-0.025f, -0.025f, -0.0105f, -0.0105f});
    EXPECT_EQ(running.render(snapshot_of(sheets)), draw({&sheet}).bytes);
    EXPECT_EQ(running.render(snapshot_of(sheets), View::presence),
              draw({&sheet}, View::presence).bytes);
    sheet = flat_sheet(10);
    EXPECT_EQ(running.render(snapshot_of(sheets)), draw({&sheet}).bytes);
}

TEST_F(Rendering, AnOpenCameraFramesTheHeldClothAndThenHoldsStill) {
    camera = {};
    Surface sheet = flat_sheet(20);
    turn(sheet, 1.5f);
    shift(sheet, {3, 2, 1});
    pull_apart(sheet, 19, 0, true);
    change_nodes(sheet, [](SurfaceNode& node, int x, int) {
        node.attachment = x == 20 ? Attachment::detached : Attachment::held;
        node.position.y -= x == 20 ? 5 : 0;
    });
    const std::vector<const Surface*> sheets = {&sheet};
    Renderer running = renderer();
    const auto covered = [&](std::array<float, 4> rect) {
        return Picture{side, running.render(snapshot_of(sheets), View::presence)}.mean(rect).x /
               255;
    };
    EXPECT_GT(covered(everywhere), 0.75f);
    EXPECT_EQ(covered({-half_view, 0.049f, half_view, half_view}), 0);
    EXPECT_EQ(covered({-half_view, -half_view, half_view, -0.049f}), 0);
    shift(sheet, {0, 1, 0});
    EXPECT_EQ(covered(everywhere), 0);
}

TEST_F(Rendering, APictureTheDeviceCannotHoldIsRefused) {
    for (const int pixels : {0, shared_device()->limits().texture_side + 1}) {
        side = pixels;
        EXPECT_THROW(renderer(), gpu::Error);
    }
}

}  // namespace
}  // namespace tatter
