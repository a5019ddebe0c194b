#include "paint/canvas.hpp"

#include <array>
#include <cstring>

namespace tatter::paint {

Canvas::Canvas(int width, int height, const Color& ground)
    : bitmap_{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)} {
    const std::array<std::uint8_t, 4> bare = bare_pixel(ground);
    for (std::size_t i = 0; i < bitmap_.pixels.size(); i += 4) {
        std::memcpy(&bitmap_.pixels[i], bare.data(), 4);
    }
}

void Canvas::fill(double left, double top, double right, double bottom, const Color& color) {
    left = clamp<double>(left, 0, width());
    right = clamp<double>(right, left, width());
    top = clamp<double>(top, 0, height());
    bottom = clamp<double>(bottom, top, height());
    for (int y = static_cast<int>(top); y < bottom; ++y) {
        const double tall = min(bottom, y + 1.0) - max<double>(top, y);
        for (int x = static_cast<int>(left); x < right; ++x) {
            const double wide = min(right, x + 1.0) - max<double>(left, x);
            blend(x, y, channels(color), static_cast<float>(color.alpha * wide * tall));
        }
    }
}

void Canvas::fill(const Stencil& stencil, const Color& color) {
    const std::uint8_t* coverage = stencil.coverage.data();
    const int rows = static_cast<int>(stencil.coverage.size() / width());
    for (int y = stencil.top; y < stencil.top + rows; ++y) {
        for (int x = 0; x < width(); ++x, ++coverage) {
            if (*coverage > 0) {
                blend(x, y, channels(color), color.alpha * *coverage / 255);
            }
        }
    }
}

}  // namespace tatter::paint
