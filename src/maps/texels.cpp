#include "maps/texels.hpp"

#include <cmath>

namespace tatter::maps {
namespace {

void put(Bitmap& map, int face, int x, int y, const std::array<int, 4>& levels, int step) {
    const std::size_t row = map.height - 1 - y;
    std::uint8_t* const pixel =
        &map.pixels[4 * ((row * map.width) + (face == 0 ? x : map.width - 1 - x))];
    for (int channel = 0; channel < 4; ++channel) {
        pixel[channel] =
            static_cast<std::uint8_t>(min((levels[channel] + (step / 2)) / step * step, 255));
    }
}

}  // namespace

Rgba sample(const Raster& raster, float u, float v, Beyond beyond) {
    struct Between {
        int low;
        int high;
        float share;
    };
    const auto between = [&](float place, int count) -> Between {
        const auto texels = static_cast<float>(count);
        if (beyond == Beyond::clamp) {
            const float at = clamp((place * texels) - 0.5f, 0.0f, texels - 1);
            const int low = static_cast<int>(at);
            return {low, min(low + 1, count - 1), at - static_cast<float>(low)};
        }
        const float at = ((place - std::floor(place)) * texels) + 0.5f;
        const int high = static_cast<int>(at);
        return {high == 0 ? count - 1 : high - 1, high == count ? 0 : high,
                at - static_cast<float>(high)};
    };
    const Between x = between(u, raster.width);
    const Between y = between(v, raster.height);
    Rgba result = {};
    for (int channel = 0; channel < 4; ++channel) {
        const auto along = [&](int row) {
            return mixed(raster.at(x.low, row)[channel], raster.at(x.high, row)[channel], x.share);
        };
        result[channel] = mixed(along(y.low), along(y.high), y.share);
    }
    return result;
}

Raster fitted(const Bitmap& print, int width, int height, const Rgba& bare) {
    if (print.empty()) return {1, 1, bare};
    return resized(render::bake::decoded(print), min(width, print.width),
                   min(height, print.height));
}

Bitmap blank(int width, int height) {
    return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

void put_color(Bitmap& map, int face, int x, int y, const Vec3f& linear, float alpha, int step) {
    using render::bake::to_byte;
    using render::bake::to_srgb_byte;
    put(map, face, x, y,
        {to_srgb_byte(linear.x), to_srgb_byte(linear.y), to_srgb_byte(linear.z),
         alpha >= 1 ? 255 + step : to_byte(alpha)},
        step);
}

void put_normal(Bitmap& map, int face, int x, int y, std::array<float, 2> tilt, int step) {
    const Vec3f normal = normalized(Vec3f{face == 0 ? tilt[0] : -tilt[0], tilt[1], 1});
    const auto level = [](float part) { return render::bake::to_byte(0.5f + (0.5f * part)); };
    put(map, face, x, y, {level(normal.x), level(normal.y), level(normal.z), 255 + step}, step);
}

}  // namespace tatter::maps
