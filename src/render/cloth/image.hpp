// Four-channel images, and their smaller levels.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gpu/device.hpp"

namespace tatter::render {

using Texel = std::array<float, 4>;  // each from 0 to 1

struct Image {
    int width = 0;
    int height = 0;
    std::vector<Texel> texels;

    Image(int columns, int rows)
        : width(columns), height(rows), texels(static_cast<std::size_t>(columns) * rows) {}

    Texel& at(int x, int y) { return texels[(y * width) + x]; }
    const Texel& at(int x, int y) const { return texels[(y * width) + x]; }
};

// Halves an image whose sides are powers of two (a side of 1 stays), by a separable filter with an
// even number of `taps`. The image is taken to repeat, so its mean is kept.
Image halved(const Image& image, std::span<const float> taps);

// Writes the image to an rgba8 texture, with its first texel at (x, y) of that level.
void upload(gpu::Device& device, const gpu::Texture& texture, int level, int x, int y,
            const Image& image);

}  // namespace tatter::render
