// Making small pictures, painting sheets, and reading what was painted.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "math/scalar.hpp"
#include "paint/artwork.hpp"

namespace tatter::test {

using Rgba = std::array<int, 4>;

constexpr Rgba red = {255, 0, 0, 255};
constexpr Rgba green = {0, 255, 0, 255};
constexpr Rgba blue = {0, 0, 255, 255};
constexpr Rgba white = {255, 255, 255, 255};

template <class Shade>
Bitmap picture(int width, int height, const Shade& shade) {
    Bitmap bitmap{width, height, {}};
    for (int i = 0; i < width * height; ++i) {
        const Rgba color = shade(i % width, i / width);
        bitmap.pixels.insert(bitmap.pixels.end(), color.begin(), color.end());
    }
    return bitmap;
}

inline Bitmap plain(const Rgba& color) {
    return picture(16, 16, [&](int, int) { return color; });
}

// Red, green, blue and white quarters, in reading order.
inline Bitmap quarters(int width = 64, int height = 32) {
    return picture(width, height, [&](int x, int y) {
        return std::array{red, green, blue, white}[(2 * x / width) + (2 * (2 * y / height))];
    });
}

inline Rgba pixel(const Bitmap& bitmap, int x, int y) {
    const std::size_t at = 4 * ((static_cast<std::size_t>(y) * bitmap.width) + x);
    return {bitmap.pixels.at(at), bitmap.pixels[at + 1], bitmap.pixels[at + 2],
            bitmap.pixels[at + 3]};
}

inline testing::AssertionResult near(const Rgba& found, const Rgba& wanted, int tolerance) {
    for (int c = 0; c < 4; ++c) {
        if (abs(found[c] - wanted[c]) > tolerance) {
            return testing::AssertionFailure()
                   << testing::PrintToString(found) << " is not " << testing::PrintToString(wanted);
        }
    }
    return testing::AssertionSuccess();
}

// The pixels that are at least half covered lie in [left, right) and [top, bottom).
struct Ink {
    int left = 1 << 30;
    int top = 1 << 30;
    int right = 0;
    int bottom = 0;
    double area = 0;  // of all coverage
    int bands = 0;    // runs of rows that have ink
};

inline Ink ink_of(const Bitmap& face) {
    Ink ink;
    const std::uint8_t* alpha = face.pixels.data() + 3;
    for (int y = 0; y < face.height; ++y) {
        for (int x = 0; x < face.width; ++x, alpha += 4) {
            ink.area += *alpha / 255.0;
            if (*alpha >= 128) {
                ink.bands += ink.bands == 0 || ink.bottom < y ? 1 : 0;
                ink = {min(ink.left, x), min(ink.top, y), max(ink.right, x + 1), y + 1,
                       ink.area,         ink.bands};
            }
        }
    }
    return ink;
}

// On photo paper, which is pure white.
inline Scene scene_with(const Subject& subject, Pair size = {1, 1}) {
    Scene scene;
    SheetSpec& sheet = scene.sheets.emplace_back();
    sheet.size = size;
    sheet.material.stock = Stock::photo_gloss;
    sheet.content.front.subject = subject;
    return scene;
}

struct Painted {
    Artwork artwork;
    std::string warnings;

    explicit Painted(const Scene& scene) {
        artwork =
            paint_artwork(scene, [&](const std::string& warning) { warnings += warning + '\n'; });
    }

    const Bitmap& front() const { return artwork.sheets.at(0).front; }
};

}  // namespace tatter::test
