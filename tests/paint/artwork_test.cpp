#include "paint/encoders.hpp"
#include "paint/pictures.hpp"
#include "paint/resample.hpp"
#include "scene/load.hpp"
#include "scene/presets.hpp"
#include "support/dice.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

constexpr Rgba bare_white = {255, 255, 255, 0};

ImageContent image_at(const std::string& source) {
    return {source, Fit::cover, std::nullopt};
}

Bitmap drawn(const Bitmap& source, int width, int height, Fit fit = Fit::cover) {
    paint::Canvas canvas(width, height, {1, 1, 1, 1});
    paint::draw_picture(canvas, source, fit);
    return std::move(canvas).finish();
}

TEST(Pictures, TheSameSizeChangesNothing) {
    Dice dice(1);
    const Bitmap source = picture(256, 5, [&](int x, int) {
        return Rgba{x, 255 - x, static_cast<int>(dice.between(0, 256)), 255};
    });
    EXPECT_EQ(drawn(source, 256, 5).pixels, source.pixels);
}

TEST(Pictures, CoverCropsAndContainLeavesStock) {
    const Bitmap stripes =
        picture(90, 30, [](int x, int) { return std::array{red, green, blue}[x / 30]; });
    const Bitmap covered = drawn(stripes, 60, 60);
    EXPECT_EQ(pixel(covered, 4, 0), green);
    EXPECT_EQ(pixel(covered, 55, 59), green);
    const Bitmap contained = drawn(stripes, 60, 60, Fit::contain);
    EXPECT_EQ(pixel(contained, 0, 19), bare_white);
    EXPECT_EQ(pixel(contained, 0, 20), red);
    EXPECT_EQ(pixel(contained, 59, 39), blue);
    EXPECT_EQ(pixel(contained, 59, 40), bare_white);
}

TEST(Pictures, FineStripesReduceToTheGreyOfHalfTheLight) {
    const Bitmap stripes = picture(
        600, 600, [](int x, int y) { return (x + y) % 2 == 0 ? white : Rgba{0, 0, 0, 255}; });
    for (const int size : {37, 101, 233}) {
        const Bitmap small = drawn(stripes, size, size);
        for (int i = 0; i < size * size; ++i) {
            ASSERT_TRUE(near(pixel(small, i % size, i / size), {188, 188, 188, 255}, 2)) << size;
        }
    }
}

TEST(Pictures, ClearPixelsLendNoColour) {
    const Bitmap source = picture(8, 8, [](int x, int) { return x < 4 ? red : Rgba{0, 0, 0, 0}; });
    const Bitmap large = drawn(source, 100, 100);
    for (int x = 0; x < 100; ++x) {
        const Rgba found = pixel(large, x, 50);
        EXPECT_TRUE(near(found, {255, 255 - found[3], 255 - found[3], found[3]}, 1)) << x;
    }
    EXPECT_NEAR(ink_of(large).area, 5000, 50);
}

TEST(Pictures, AnyProportionsFitAnyCanvas) {
    Dice dice(2);
    const auto side = [&] { return static_cast<int>(std::exp(dice.between(0, 5.5))); };
    for (int trial = 0; trial < 200; ++trial) {
        const Bitmap source =
            picture(side(), side(), [](int, int) { return Rgba{200, 90, 7, 255}; });
        const int width = side();
        const int height = side();
        EXPECT_EQ(pixel(drawn(source, width, height), width - 1, height - 1), pixel(source, 0, 0));
        EXPECT_EQ(
            pixel(drawn(source, width, height, Fit::contain), (width - 1) / 2, (height - 1) / 2),
            pixel(source, 0, 0));
    }
}

TEST(Artwork, BareFacesAreEmptyAndOnlyFailuresWarn) {
    for (const Subject& subject : {Subject(), Subject(ImageContent())}) {
        const Painted painted(scene_with(subject));
        EXPECT_TRUE(painted.front().empty());
        EXPECT_TRUE(painted.artwork.sheets[0].back.empty());
        EXPECT_EQ(painted.warnings, "");
    }
    for (const char* source : {"absent.png", "https://example.invalid/a.png", "builtin:absent"}) {
        const Painted painted(scene_with(image_at(source)));
        EXPECT_TRUE(painted.front().empty());
        EXPECT_TRUE(mentions(painted.warnings, {"content: ", source}));
    }
}

TEST(Artwork, TheBackAndTheBackdropAreUpright) {
    const Scratch scratch;
    scratch.write("marked.png", png_file(quarters()));
    scratch.write("long.png", png_file(quarters(8192, 16)));
    Scene scene = scene_with(BlankContent(), {2, 1});
    scene.folder = scratch.folder();
    scene.sheets[0].content.back.emplace().subject = image_at("marked.png");
    scene.staging.emplace().backdrop.emplace().image = "long.png";
    const Artwork artwork = Painted(scene).artwork;
    EXPECT_TRUE(artwork.sheets[0].front.empty());
    EXPECT_EQ(pixel(artwork.sheets[0].back, 0, 0), red);
    EXPECT_EQ(pixel(artwork.sheets[0].back, 2047, 0), green);
    EXPECT_EQ(artwork.backdrop.width, 4096);
    EXPECT_EQ(pixel(artwork.backdrop, 0, 7), blue);
}

TEST(Artwork, LongSheetsKeepTheirShortEdgeSharp) {
    const auto size_for = [](Pair size) {
        const Painted painted(scene_with(TextContent(), size));
        return std::pair(painted.front().width, painted.front().height);
    };
    EXPECT_EQ(size_for({1, 1.6}), std::pair(1280, 2048));
    EXPECT_EQ(size_for({3, 1}), std::pair(3072, 1024));
    EXPECT_EQ(size_for({0.5, 16}), std::pair(256, 8192));
    EXPECT_EQ(size_for({20, 1e-6}), std::pair(8192, 1));
}

TEST(Artwork, InkIsTheStocksUnlessNamedAndClothIsPaintedOverWhite) {
    TextContent block;
    block.text = "I";
    block.font = "sans-serif";
    block.align = Align::center;
    block.valign = VerticalAlign::center;
    const auto colors = [&](std::optional<Stock> stock) {
        Scene scene = scene_with(block);
        scene.sheets[0].material.stock = stock;
        const Painted painted(scene);
        return std::pair(pixel(painted.front(), 0, 0), pixel(painted.front(), 1024, 1024));
    };
    EXPECT_EQ(colors(Stock::kraft),
              std::pair(Rgba{0xc9, 0xa0, 0x6c, 0}, Rgba{0x33, 0x26, 0x1a, 255}));
    block.color = "rgb(255 0 0 / 40%)";
    EXPECT_EQ(colors(std::nullopt), std::pair(bare_white, Rgba{255, 153, 153, 102}));
}

TEST(Artwork, EveryPresetsContentFitsWithoutAWarning) {
    int printed = 0;
    for (const Preset& preset : presets()) {
        const Scene scene = load_scene(std::string(preset.name));
        if (scene.sheets.empty()) continue;
        const Painted painted(scene);
        EXPECT_EQ(painted.warnings, "") << preset.name;
        printed += painted.front().empty() ? 0 : 1;
    }
    EXPECT_GE(printed, 15);
}

TEST(Artwork, TheStampHasAWhiteMarginAndTheLandscapeASkyAboveDarkerWater) {
    const Painted stamp(scene_with(image_at("builtin:stamp"), {0.64, 0.78}));
    for (int along = 0; along < 1680; along += 7) {
        for (const Rgba& found :
             {pixel(stamp.front(), along, 100), pixel(stamp.front(), along, 1947),
              pixel(stamp.front(), 100, along), pixel(stamp.front(), 1579, along)}) {
            ASSERT_EQ(found, white);
        }
    }
    EXPECT_LT(pixel(stamp.front(), 130, 130)[0], 100);
    const Painted landscape(scene_with(image_at("builtin:landscape"), {1.2, 0.9}));
    EXPECT_EQ(ink_of(landscape.front()).area, 2048 * 1536);
    EXPECT_GT(pixel(landscape.front(), 1024, 450)[1], pixel(landscape.front(), 1024, 1100)[1] + 50);
    EXPECT_EQ(stamp.warnings + landscape.warnings, "");
}

}  // namespace
}  // namespace tatter::test
