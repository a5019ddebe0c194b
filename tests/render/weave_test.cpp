// Any weave is drawn in its own pattern, colours, yarn sizes and print.
#include <gtest/gtest.h>

#include "render/radiance.hpp"
#include "render/sheets.hpp"
#include "support/dice.hpp"

namespace tatter {
namespace {

constexpr Thread red = {{0.5f, 0.02f, 0.02f}};
constexpr Thread green = {{0.02f, 0.5f, 0.02f}};
constexpr Thread blue = {{0.02f, 0.02f, 0.5f}};

int strongest(const Vec3f& color) {
    return color.x > max(color.y, color.z) ? 0 : color.y > color.z ? 1 : 2;
}

// 40 crossings each way, of which the middle 24 fill the picture.
Surface sampler() {
    Surface sheet = flat_sheet(4);
    sheet.warp_section = sheet.weft_section = {1.05f, 0.45f};
    sheet.weave.ring_dyed = false;
    return sheet;
}

Renderer over_sampler(int side, bool transparent = false, Artwork artwork = {}) {
    Scene scene;
    scene.camera = camera_over({0, 0, 0}, 24 * test_span / test_yarns, 1);
    scene.lights.key.position = {0, 0, 5};
    return {shared_device(), {side, side, transparent}, scene, std::move(artwork)};
}

TEST(AnyWeave, EachCrossingShowsTheThreadThatTheDraftPutsOnThatFace) {
    test::Dice dice(3);
    Surface sheet = sampler();
    sheet.weave.rows.assign(7, std::string(15, '0'));
    for (std::string& row : sheet.weave.rows) {
        for (char& lift : row) lift = dice.between(0, 1) < 0.5 ? '1' : '0';
    }
    sheet.weave.warp = {red, red, green};
    sheet.weave.weft = {blue};
    // From the averages, and from single yarns.
    for (const int pixels : {1, 9}) {
        Renderer renderer = over_sampler(24 * pixels);
        for (const bool front : {true, false}) {
            Surface shown = sheet;
            turn(shown, front ? 0 : std::numbers::pi_v<float>);
            const Radiance picture = Radiance::of(24 * pixels, renderer.render({0, {&shown}}));
            int wrong = 0;
            for (int i = 0; i < 24 * 24; ++i) {
                const int end = front ? 8 + (i % 24) : 31 - (i % 24);
                const bool warp = sheet.weave.warp_on_top(end, 31 - (i / 24)) == front;
                const Vec3f color =
                    picture.mean((i % 24 * pixels) + (pixels / 3), (i / 24 * pixels) + (pixels / 3),
                                 (pixels + 2) / 3);
                wrong += strongest(color) == (!warp ? 2 : end % 3 == 2 ? 1 : 0) ? 0 : 1;
            }
            EXPECT_EQ(wrong, 0) << pixels << (front ? " front" : " back");
        }
    }
}

// Yarns that cover shares a and b of their spacings leave (1 - a)(1 - b) open.
TEST(AnyWeave, ThinYarnsLeaveTheGapsThatTheirCoverFactorsGive) {
    Surface sheet = sampler();
    sheet.weave.rows = {"10", "01"};
    sheet.weave.warp[0].thickness = 0.3f;
    sheet.weave.weft[0].thickness = 0.5f;
    for (const int side : {12, 240}) {
        const std::vector<std::uint8_t> bytes =
            over_sampler(side, true).render({0, {&sheet}}, View::presence);
        double open = 0;
        for (std::size_t i = 3; i < bytes.size(); i += 4)
            open += (1 - (bytes[i] / 255.0)) / (side * side);
        EXPECT_NEAR(open, (1 - (0.3 * 1.05)) * (1 - (0.5 * 1.05)), 0.04) << side;
    }
}

TEST(AnyWeave, EachFaceCarriesItsOwnPrintUprightAndOnlyWhereThereIsInk) {
    Surface sheet = sampler();
    sheet.weave.warp = sheet.weave.weft = {blue};
    // Ink in the top left quarter alone.
    const auto print = [](std::uint8_t r, std::uint8_t g) {
        Bitmap face = {16, 16, {}};
        for (int i = 0; i < 256; ++i)
            face.pixels.insert(
                face.pixels.end(),
                {r, g, 0, static_cast<std::uint8_t>(i % 16 < 8 && i < 128 ? 255 : 0)});
        return face;
    };
    for (const int side : {24, 192}) {
        Renderer renderer = over_sampler(side, false, {{{print(200, 0), print(0, 200)}}, {}});
        for (const bool front : {true, false}) {
            Surface shown = sheet;
            turn(shown, front ? 0 : std::numbers::pi_v<float>);
            const Radiance quarters =
                Radiance::of(side, renderer.render({0, {&shown}})).reduced(side / 2);
            EXPECT_EQ(strongest(quarters.pixels[0]), front ? 0 : 1);
            for (int i = 1; i < 4; ++i) EXPECT_EQ(strongest(quarters.pixels[i]), 2);
        }
    }
}

}  // namespace
}  // namespace tatter
