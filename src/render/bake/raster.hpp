// Pictures in linear floats, on their way to a texture.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "sheet/artwork.hpp"

#if TATTER_GPU
#include "gpu/device.hpp"
#endif

namespace tatter::render::bake {

using Rgba = std::array<float, 4>;

struct Raster {
    int width = 0;
    int height = 0;
    std::vector<Rgba> texels;

    Raster(int columns, int rows, const Rgba& fill = {})
        : width(columns), height(rows), texels(static_cast<std::size_t>(columns) * rows, fill) {}

    Rgba& at(int x, int y) { return texels[(static_cast<std::size_t>(y) * width) + x]; }
    const Rgba& at(int x, int y) const { return texels[(static_cast<std::size_t>(y) * width) + x]; }
};

// Both clamp to between 0 and 1.
std::uint8_t to_byte(float share);
std::uint8_t to_srgb_byte(float linear);

// In linear light. Alpha is kept as it is.
Raster decoded(const Bitmap& bitmap);

// Each texel is the mean of the area that it covers, and of at least `blur` of the source's texels
// each way.
Raster resized(const Raster& source, int width, int height, float blur = 1);
// The same of a decoded bitmap, without the memory for all of that.
Raster resized(const Bitmap& source, int width, int height);

#if TATTER_GPU
enum class Levels : bool { one, all };

// A raster too large for the device is reduced to fit.
gpu::Texture upload(gpu::Device& device, std::string_view label, const Raster& raster,
                    gpu::Format format, Levels levels = Levels::all);
// To every level. The corner and the size must be whole texels of the last.
void upload_part(gpu::Device& device, const gpu::Texture& texture, int x, int y,
                 const Raster& raster);
// As sRGB with all its levels, and quickly enough for the frames of a video.
gpu::Texture upload(gpu::Device& device, std::string_view label, const Bitmap& bitmap);
#endif

}  // namespace tatter::render::bake
