#include <png.h>

#include "paint/encoders.hpp"
#include "paint/images/read_image.hpp"
#include "paint/pictures.hpp"
#include "scene/input_error.hpp"
#include "support/dice.hpp"
#include "support/messages.hpp"

namespace tatter::test {
namespace {

// The colours of the quarters, in reading order, by their initials.
std::string corners(const Bitmap& bitmap) {
    std::string initials;
    for (int i = 0; i < 4; ++i) {
        const Rgba found = pixel(bitmap, bitmap.width * (1 + (2 * (i % 2))) / 4,
                                 bitmap.height * (1 + (2 * (i / 2))) / 4);
        initials += near(found, red, 8)     ? 'R'
                    : near(found, green, 8) ? 'G'
                    : near(found, blue, 8)  ? 'B'
                    : near(found, white, 8) ? 'W'
                                            : '?';
    }
    return initials;
}

std::vector<std::string> in_each_format(const Bitmap& bitmap, const Notes& notes = {}) {
    return {png_file(bitmap, {}, notes), jpeg_file(bitmap, JpegKind::baseline, notes),
            jpeg_file(bitmap, JpegKind::progressive, notes), webp_file({bitmap}, true, notes),
            webp_file({bitmap}, false, notes)};
}

Rgba middle_of(const std::string& file, ImageUse use = ImageUse::picture) {
    return pixel(decode_image(file, use), 8, 8);
}

std::string refusal(const std::string& file) {
    return message_of<InputError>([&] { decode_image(file); });
}

TEST(ImageFormats, EveryKindOfPngGivesItsPixelsExactly) {
    const std::vector<std::pair<int, std::vector<int>>> kinds = {
        {PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
        {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
        {PNG_COLOR_TYPE_GA, {8, 16}},
        {PNG_COLOR_TYPE_RGB, {8, 16}},
        {PNG_COLOR_TYPE_RGBA, {8, 16}}};
    Dice dice(1);
    for (const auto& [type, depths] : kinds) {
        for (const int depth : depths) {
            const int levels = 1 << min(depth, 8);
            const auto level = [&] {
                return static_cast<int>(dice.between(0, levels)) * 255 / (levels - 1);
            };
            const Bitmap wanted = picture(13, 11, [&](int, int) {
                const int first = level();
                const bool colored = type == PNG_COLOR_TYPE_RGB || type == PNG_COLOR_TYPE_RGBA;
                const int solid = type == PNG_COLOR_TYPE_PALETTE && first == 0 ? 0 : 255;
                return Rgba{first, colored ? level() : first, colored ? level() : first,
                            (type & PNG_COLOR_MASK_ALPHA) != 0 ? level() : solid};
            });
            for (const bool interlaced : {false, true}) {
                EXPECT_EQ(decode_image(png_file(wanted, {type, depth, interlaced})).pixels,
                          wanted.pixels)
                    << "type " << type << ", depth " << depth;
            }
        }
    }
}

TEST(ImageFormats, AllEightOrientationsComeOutUpright) {
    // From Exif 2.3's figure: as stored, mirrored, half turn, flipped, transposed, a quarter turn
    // clockwise, transversed, a quarter turn anticlockwise.
    const std::array seen = {"RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB"};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        for (const std::string& file :
             in_each_format(quarters(), {orientation, orientation % 2 == 0, ""})) {
            const Bitmap bitmap = decode_image(file);
            EXPECT_EQ(corners(bitmap), seen[orientation - 1]) << orientation << file.substr(1, 3);
            EXPECT_EQ(bitmap.width, orientation < 5 ? 64 : 32);
        }
    }
}

TEST(ImageFormats, GreyAndCmykJpegsBecomeRgb) {
    EXPECT_TRUE(near(middle_of(jpeg_file(plain(red), JpegKind::grey)), {76, 76, 76, 255}, 1));
    for (const JpegKind kind : {JpegKind::cmyk, JpegKind::ycck}) {
        // Full magenta and yellow, with half black.
        EXPECT_TRUE(near(middle_of(jpeg_file(plain({255, 0, 0, 128}), kind)), {128, 0, 0, 255}, 2));
        // L* 75 is 185 in sRGB.
        EXPECT_TRUE(near(
            middle_of(jpeg_file(plain({255, 0, 0, 191}), kind, {0, false, black_press_profile()})),
            {185, 185, 185, 255}, 3));
    }
}

TEST(ImageFormats, WebpKeepsAlphaAndGivesTheFirstFrame) {
    for (const bool lossless : {true, false}) {
        EXPECT_TRUE(near(middle_of(webp_file({plain({200, 100, 50, 77})}, lossless)),
                         {200, 100, 50, 77}, lossless ? 0 : 3));
    }
    EXPECT_EQ(corners(decode_image(webp_file({quarters(16, 16), plain(blue)}))), "RGBW");
}

TEST(ImageFormats, ProfilesAreConvertedToSrgb) {
    // sRGB's red is (0.9175, 0.2003, 0.1386) in Display P3.
    for (const std::string& file :
         in_each_format(plain({234, 51, 35, 255}), {0, false, display_p3_profile()})) {
        EXPECT_TRUE(near(middle_of(file), red, 10));
        EXPECT_TRUE(near(middle_of(file, ImageUse::map), {234, 51, 35, 255}, 2));
    }
    // Half the light is 188 in sRGB.
    const Bitmap half = plain({128, 128, 128, 90});
    EXPECT_TRUE(
        near(middle_of(png_file(half, {PNG_COLOR_TYPE_GA}, {0, false, linear_grey_profile()})),
             {188, 188, 188, 90}, 1));
    EXPECT_EQ(middle_of(png_file(half, {PNG_COLOR_TYPE_RGBA, 8, false, 1.0})),
              (Rgba{188, 188, 188, 90}));
    EXPECT_EQ(middle_of(png_file(half, {}, {0, false, display_p3_profile()}))[3], 90);
    EXPECT_TRUE(near(middle_of(jpeg_file(half, JpegKind::baseline, {0, false, "no profile"})),
                     {128, 128, 128, 255}, 1));
}

TEST(ImageFormats, HarmlessFlawsAreRead) {
    const std::string jpeg = jpeg_file(quarters());
    const std::string png = png_file(quarters());
    const std::size_t tables = jpeg.find("\xff\xdb");
    for (const std::string& file :
         {jpeg.substr(0, jpeg.size() - 2), jpeg + "trailer",
          jpeg.substr(0, tables) + "stray" + jpeg.substr(tables), png.substr(0, png.size() - 12),
          png + "trailer", webp_file({quarters()}) + "trailer"}) {
        EXPECT_EQ(corners(decode_image(file)), "RGBW");
    }
}

Bitmap speckled(Dice& dice) {
    return picture(24, 24, [&](int x, int y) {
        return Rgba{10 * x, 10 * y, static_cast<int>(dice.between(0, 255)), 255};
    });
}

TEST(ImageFormats, AFileCutAnywhereIsRefusedOrWhole) {
    Dice dice(2);
    for (const std::string& file : in_each_format(speckled(dice))) {
        const Bitmap whole = decode_image(file);
        std::size_t refused = 0;
        for (std::size_t size = 0; size < file.size(); ++size) {
            try {
                ASSERT_EQ(decode_image(file.substr(0, size)).pixels, whole.pixels)
                    << size << " of " << file.size();
            } catch (const InputError&) {
                ++refused;
            }
        }
        EXPECT_GE(refused + 16, file.size());
    }
}

TEST(ImageFormats, DamagedFilesGiveAPictureOrAnInputErrorAndPrintNothing) {
    Dice dice(3);
    testing::internal::CaptureStderr();
    for (const std::string& file :
         in_each_format(speckled(dice), {6, true, display_p3_profile()})) {
        int refused = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::string damaged = file;
            for (int i = 0; i < 3; ++i) {
                damaged[static_cast<std::size_t>(dice.between(0, file.size()))] =
                    static_cast<char>(dice.within(127));
            }
            try {
                const Bitmap bitmap = decode_image(damaged);
                EXPECT_EQ(bitmap.pixels.size(), std::size_t{4} * bitmap.width * bitmap.height);
            } catch (const InputError&) {
                ++refused;
            }
        }
        EXPECT_GT(refused, 0);
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(ImageFormats, RefusalsNameTheCause) {
    std::string huge = jpeg_file(quarters());
    huge.replace(huge.find("\xff\xc0") + 5, 4, "\x4e\x20\x75\x30");
    EXPECT_TRUE(mentions(refusal(huge), {"30,000 x 20,000", "128,000,000"}));
    EXPECT_TRUE(mentions(refusal(png_file(picture(70'000, 1, [](int, int) { return red; }))),
                         {"70,000 x 1", "65,500"}));
    EXPECT_TRUE(mentions(refusal("GIF89a"), {"GIF", "PNG, JPEG or WebP"}));
    EXPECT_TRUE(mentions(refusal(""), {"empty"}));
    for (const std::string& file : in_each_format(quarters())) {
        EXPECT_TRUE(mentions(refusal(file.substr(0, file.size() - 25)), {"cut short"}));
    }
}

}  // namespace
}  // namespace tatter::test
