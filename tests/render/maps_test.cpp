// Baked maps repeat on the CPU what the shaders do, so under even light the two must agree.
#include "maps/maps.hpp"

#include <gtest/gtest.h>

#include "render/paper_shot.hpp"
#include "render/radiance.hpp"
#include "render/sheets.hpp"

namespace tatter {
namespace {

using Levels = std::vector<float>;

// Of one channel of a square picture, the mean in each of `blocks` x `blocks` squares.
template <class Level>
Levels block_means(int side, int blocks, const Level& level) {
    Levels means(static_cast<std::size_t>(blocks) * blocks);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            means[(y * blocks / side * blocks) + (x * blocks / side)] +=
                level((static_cast<std::size_t>(y) * side) + x) /
                square(side / static_cast<float>(blocks));
        }
    }
    return means;
}

Levels byte_means(const std::vector<std::uint8_t>& bytes, int channel, int blocks) {
    return block_means(static_cast<int>(std::lround(std::sqrt(bytes.size() / 4))), blocks,
                       [&](std::size_t i) { return bytes[(4 * i) + channel] / 255.0f; });
}

// Over black, in linear light, and with what the surface reflects.
Levels albedo_means(const Bitmap& map, int channel, int blocks, float reflected = 0) {
    return block_means(map.width, blocks, [&](std::size_t i) {
        return (linear_of(map.pixels[(4 * i) + channel]) + reflected) *
               (map.pixels[(4 * i) + 3] / 255.0f);
    });
}

// The mean of all the repeats of a square pattern, which leaves out slubs and specks.
Levels one_repeat(const Levels& levels, int side, int repeat) {
    Levels means(static_cast<std::size_t>(repeat) * repeat);
    for (int i = 0; i < side * side; ++i)
        means[(i / side % repeat * repeat) + (i % repeat)] +=
            levels[i] / square(side / static_cast<float>(repeat));
    return means;
}

Levels radiance_means(const Radiance& picture, int channel, int blocks) {
    return block_means(picture.side, blocks,
                       [&](std::size_t i) { return picture.pixels[i][channel]; });
}

// Their means must agree within `error`. With that taken out, their patterns may differ by
// `misfit` times the pattern's own deviation.
void expect_alike(const Levels& drawn, Levels baked, float error, float misfit = 0.2f) {
    const float gain = mean_of(drawn) / mean_of(baked);
    EXPECT_NEAR(gain, 1, error);
    for (std::size_t i = 0; i < baked.size(); ++i) baked[i] = (gain * baked[i]) - drawn[i];
    EXPECT_LT(deviation_of(baked) / deviation_of(drawn), misfit);
}

// Under it, radiance is albedo.
LightsSpec even_light() {
    LightsSpec lights;
    lights.key.irradiance = lights.overhead.irradiance = 0;
    lights.fill = {1, 1, 1};
    lights.background = {0, 0, 0};
    return lights;
}

// Each draws its own random slubs and specks, so they agree on average, not yarn by yarn.
TEST(BakedMaps, OfClothHaveTheColoursAndHolesThatAreDrawn) {
    constexpr int spans = 12;
    constexpr int crossings = spans * test_yarns;
    constexpr int side = 4 * crossings;
    const Surface sound = flat_sheet(spans);
    Surface worn = sound;
    change_crossings(worn, {0, -1, 1, 0}, [](Crossing& one) { one.fading = 255; });
    change_crossings(worn, {-1, -1, 0, 0}, [](Crossing& one) { one.fading = 100; });
    Surface striped = sound;  // whose colours are out of step with its weave
    striped.weave.ring_dyed = false;
    striped.weave.rows.clear();
    for (int pick = 0; pick < 12; ++pick)
        striped.weave.rows.push_back(std::string("110011001100110").substr(pick % 4, 12));
    striped.weave.warp = {{{0.5f, 0.04f, 0.04f}}, {{0.5f, 0.04f, 0.04f}}, {{0.04f, 0.4f, 0.04f}}};
    striped.weave.weft = {{{0.04f, 0.04f, 0.5f}}, {{0.4f, 0.4f, 0.4f}}, {{0.04f, 0.04f, 0.5f}}};

    Scene scene;
    scene.camera = camera_over({0, 0, 0}, spans * test_span, 5);
    scene.lights = even_light();
    Renderer renderer(shared_device(), {side, side}, scene);
    for (const Surface* const sheet : {&sound, &std::as_const(striped), &std::as_const(worn)}) {
        const auto pattern = [&](const Levels& levels) {
            if (sheet != &worn) return one_repeat(levels, crossings, 12);
            return block_means(crossings, 2, [&](std::size_t i) { return levels[i]; });
        };
        // Denim's twill is faint in blue, and the renderer filters it more than the baker does.
        const float misfit = sheet == &sound ? 0.6f : 0.3f;
        const maps::Sheet baked = maps::bake(*sheet, {});
        // Wear hardly shows on the back.
        for (int face = 0; face < (sheet == &worn ? 1 : 2); ++face) {
            SCOPED_TRACE(std::string(sheet == &sound  ? "sound"
                                     : sheet == &worn ? "worn"
                                                      : "striped") +
                         ", face " + std::to_string(face));
            Surface shown = *sheet;
            turn(shown, static_cast<float>(face) * std::numbers::pi_v<float>);
            const Radiance drawn = Radiance::of(side, renderer.render({0, {&shown}}));
            for (int channel = 0; channel < 3; ++channel) {
                expect_alike(pattern(radiance_means(drawn, channel, crossings)),
                             pattern(albedo_means(baked.faces[face].color, channel, crossings)),
                             0.12f, misfit);
            }
        }
    }

    cut_hole(worn, {-0.016f, -0.004f, 0.008f, 0.016f});
    expect_alike(byte_means(renderer.render({0, {&worn}}, View::presence), 0, spans),
                 byte_means(maps::bake(worn, {}).faces[0].color.pixels, 3, spans), 0.05f, 0.3f);
}

// A square of creased paper, and its maps at a texel to a pixel.
struct PaperPair {
    static constexpr int side = 240;
    static constexpr int blocks = 60;

    Shot shot;
    maps::Sheet baked;

    PaperPair(const std::string& stock, const std::string& finish, const Bitmap& print)
        : shot(R"({"sheet": {"width": 0.4, "height": 0.4}, "stock": ")" + stock +
               R"(", "surface": {"translucency": 0, "creaseLines": {"angle": 30}, )" + finish +
               "}}") {
        shot.scene.staging.reset();
        shot.scene.lights = even_light();
        shot.picture = {side, side};
        shot.artwork.sheets = {{print, {}}};
        baked =
            maps::bake(shot.scene.sheets[0], shot.paper, shot.artwork.sheets[0], side * (side + 1));
    }

    // Compares the colour of a face, and returns another view of it.
    Photo expect_colour(int face, View other) {
        SCOPED_TRACE(face);
        shot.aim({0, 0, 0}, 0.2f, {0, 0, face == 0 ? 1.0 : -1.0});
        Renderer renderer = shot.renderer();
        const Radiance drawn = Radiance::of(side, shot.take(renderer).bytes);
        for (int channel = 0; channel < 3; ++channel) {
            expect_alike(radiance_means(drawn, channel, blocks),
                         albedo_means(baked.faces[face].color, channel, blocks, 0.035f), 0.03f);
        }
        return shot.take(renderer, other);
    }
};

TEST(BakedMaps, OfPaperHaveTheGrainAndCreasesThatAreDrawn) {
    PaperPair kraft("kraft", R"("grain": 1)", {});
    for (int face = 0; face < 2; ++face) {
        expect_alike(
            byte_means(kraft.expect_colour(face, View::normals).bytes, 1, PaperPair::blocks),
            byte_means(kraft.baked.faces[face].normal.pixels, 1, PaperPair::blocks), 0.01f);
    }
}

TEST(BakedMaps, OfPaperHaveThePrintAgeAndOutlineThatAreDrawn) {
    PaperPair old("printer",
                  R"("aging": 0.8, "showThrough": 0.3, "perforation": {"edges": ["left"]},
                     "deckle": {"edges": ["top"], "roughness": 1})",
                  halves({200, 60, 50, 255}, {250, 250, 250, 0}));
    for (int face = 0; face < 2; ++face) {
        expect_alike(
            byte_means(old.expect_colour(face, View::presence).bytes, 0, PaperPair::blocks),
            byte_means(old.baked.faces[face].color.pixels, 3, PaperPair::blocks), 0.01f);
    }
}

}  // namespace
}  // namespace tatter
