// Pixels on their way to a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>

namespace tatter {

struct PictureSize {
    int width = 0;
    int height = 0;

    std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const PictureSize&) const = default;
};

// sRGB pixels of four bytes (R, G, B and straight alpha), in rows from the top.
using Pixels = std::span<const std::uint8_t>;

inline void check_fills(Pixels pixels, PictureSize size) {
    if (pixels.size() != 4 * size.pixels()) {
        throw std::invalid_argument("the pixels do not match the picture's size");
    }
}

}  // namespace tatter
