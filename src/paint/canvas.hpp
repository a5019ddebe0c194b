// A face being painted. Colours mix as sRGB numbers, as they do in the programs that designers use.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "math/vec.hpp"
#include "paint/toolkit.hpp"
#include "scene/color.hpp"
#include "sheet/artwork.hpp"

namespace tatter::paint {

inline Vec3f channels(const Color& color) {
    return {color.red, color.green, color.blue};
}

inline std::uint8_t nearest_byte(float value) {
    return static_cast<std::uint8_t>(static_cast<int>((clamp(value, 0.0f, 255.0f) * 2) + 1) / 2);
}

// The ground, with nothing over it.
inline std::array<std::uint8_t, 4> bare_pixel(const Color& ground) {
    return {nearest_byte(255 * ground.red), nearest_byte(255 * ground.green),
            nearest_byte(255 * ground.blue), 0};
}

// x runs right and y down, in pixels. The bitmap's alpha is how far the ground has been covered.
class Canvas {
public:
    Canvas(int width, int height, const Color& ground);

    int width() const { return bitmap_.width; }
    int height() const { return bitmap_.height; }
    Bitmap finish() && { return std::move(bitmap_); }

    void blend(int x, int y, const Vec3f& color, float alpha) {
        std::uint8_t* pixel = at(x, y);
        const float kept = 1 - alpha;
        const float added = 255 * alpha;
        pixel[0] = nearest_byte((pixel[0] * kept) + (color.x * added));
        pixel[1] = nearest_byte((pixel[1] * kept) + (color.y * added));
        pixel[2] = nearest_byte((pixel[2] * kept) + (color.z * added));
        pixel[3] = nearest_byte((pixel[3] * kept) + added);
    }

    // Lays a transparent pigment that lets through these shares of red, green and blue. It counts
    // as covering as much as it takes from its darkest channel.
    void glaze(int x, int y, const Vec3f& passed) {
        std::uint8_t* pixel = at(x, y);
        pixel[0] = nearest_byte(pixel[0] * passed.x);
        pixel[1] = nearest_byte(pixel[1] * passed.y);
        pixel[2] = nearest_byte(pixel[2] * passed.z);
        pixel[3] = nearest_byte(255 - ((255 - pixel[3]) * min(passed.x, min(passed.y, passed.z))));
    }

    void fill(double left, double top, double right, double bottom, const Color& color);
    void fill(const Stencil& stencil, const Color& color);

private:
    std::uint8_t* at(int x, int y) {
        return &bitmap_.pixels[4 * ((static_cast<std::size_t>(y) * width()) + x)];
    }

    Bitmap bitmap_;
};

}  // namespace tatter::paint
