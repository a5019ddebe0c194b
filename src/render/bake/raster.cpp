#include "render/bake/raster.hpp"

#include <algorithm>
#include <cmath>

#include "scene/color.hpp"

namespace tatter::render::bake {
namespace {

// The source texels under one new texel, along one axis.
struct Footprint {
    int first = 0;
    std::vector<float> weights;
};

std::vector<Footprint> footprints(int from, int to, float blur) {
    const double step = static_cast<double>(from) / to;
    const double half = std::max<double>(step, blur) / 2;
    std::vector<Footprint> all(to);
    for (int i = 0; i < to; ++i) {
        const double low = std::max(((i + 0.5) * step) - half, 0.0);
        const double high = std::min<double>(((i + 0.5) * step) + half, from);
        all[i].first = static_cast<int>(low);
        for (int at = all[i].first; at < high; ++at) {
            const double overlap = std::min<double>(at + 1, high) - std::max<double>(at, low);
            all[i].weights.push_back(static_cast<float>(overlap / (high - low)));
        }
    }
    return all;
}

void add_scaled(Rgba& sum, Rgba texel, float weight) {
    for (int channel = 0; channel < 4; ++channel) sum[channel] += texel[channel] * weight;
}

// Reads a bitmap as a raster.
struct Decoder {
    int width;
    int height;
    const std::uint8_t* pixels;
    std::array<float, 256> linear = {};

    explicit Decoder(const Bitmap& bitmap)
        : width(bitmap.width), height(bitmap.height), pixels(bitmap.pixels.data()) {
        for (int i = 0; i < 256; ++i) linear[i] = srgb_to_linear(static_cast<float>(i) / 255);
    }

    Rgba at(int x, int y) const {
        const std::uint8_t* const pixel =
            pixels + (4 * ((static_cast<std::size_t>(y) * width) + x));
        return {linear[pixel[0]], linear[pixel[1]], linear[pixel[2]],
                static_cast<float>(pixel[3]) / 255};
    }
};

template <class Source>
Raster resampled(const Source& source, int width, int height, float blur) {
    const std::vector<Footprint> across = footprints(source.width, width, blur);
    const std::vector<Footprint> down = footprints(source.height, height, blur);
    Raster result(width, height);
    std::vector<Rgba> row(source.width);
    for (int y = 0; y < height; ++y) {
        std::ranges::fill(row, Rgba{});
        for (int from = down[y].first; const float weight : down[y].weights) {
            for (int x = 0; x < source.width; ++x) add_scaled(row[x], source.at(x, from), weight);
            ++from;
        }
        for (int x = 0; x < width; ++x) {
            for (int from = across[x].first; const float weight : across[x].weights)
                add_scaled(result.at(x, y), row[from++], weight);
        }
    }
    return result;
}

}  // namespace

std::uint8_t to_byte(float share) {
    return static_cast<std::uint8_t>((static_cast<int>(clamp(share, 0.0f, 1.0f) * 510) + 1) / 2);
}

std::uint8_t to_srgb_byte(float linear) {
    // By square root, which is near enough to the curve for even steps to resolve the darks.
    constexpr int steps = 2048;
    static const std::vector<std::uint8_t> table = [] {
        std::vector<std::uint8_t> bytes(steps);
        for (int i = 0; i < steps; ++i)
            bytes[i] = to_byte(linear_to_srgb(square((static_cast<float>(i) + 0.5f) / steps)));
        return bytes;
    }();
    return table[min(static_cast<int>(std::sqrt(clamp(linear, 0.0f, 1.0f)) * steps), steps - 1)];
}

Raster decoded(const Bitmap& bitmap) {
    const Decoder source(bitmap);
    Raster raster(bitmap.width, bitmap.height);
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0; x < raster.width; ++x) raster.at(x, y) = source.at(x, y);
    }
    return raster;
}

Raster resized(const Raster& source, int width, int height, float blur) {
    return resampled(source, width, height, blur);
}

Raster resized(const Bitmap& source, int width, int height) {
    return resampled(Decoder(source), width, height, 1);
}

}  // namespace tatter::render::bake
