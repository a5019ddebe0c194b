#include "render/bake/plate.hpp"

#include <cmath>

#include "scene/color.hpp"

namespace tatter::render::bake {
namespace {

constexpr float widest_blur = 0.04f;  // the deviation, as a share of the picture's height

Rgba mixed(const Rgba& from, const Rgba& to, float share) {
    return {std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share),
            std::lerp(from[2], to[2], share), 1};
}

// The middle of the raster at another size, in the same texels.
Raster recut(const Raster& source, int width, int height, const Rgba& outside) {
    Raster result(width, height, outside);
    const int left = (source.width - width) / 2;
    const int top = (source.height - height) / 2;
    for (int y = max(-top, 0); y < min(height, source.height - top); ++y) {
        for (int x = max(-left, 0); x < min(width, source.width - left); ++x)
            result.at(x, y) = source.at(x + left, y + top);
    }
    return result;
}

int whole(float texels) {
    return max(static_cast<int>(std::lround(texels)), 1);
}

}  // namespace

Raster backdrop_plate(const Backdrop& backdrop, const Bitmap& image, int width, int height) {
    const Vec3f linear = to_linear(parse_color(backdrop.color).value_or(Color{}));
    const Rgba color = {linear.x, linear.y, linear.z, 1};
    if (image.empty()) return {1, 1, color};

    Raster picture = decoded(image);
    for (Rgba& texel : picture.texels)
        texel = mixed(color, texel, texel[3] * static_cast<float>(1 - backdrop.fade));

    // A blurred plate needs fewer texels than the picture has pixels.
    const float blur = widest_blur * static_cast<float>(backdrop.blur * height);
    const float reduction = max(blur / 3, 1.0f);
    const int columns = whole(static_cast<float>(width) / reduction);
    const int rows = whole(static_cast<float>(height) / reduction);
    const float across = static_cast<float>(columns) / static_cast<float>(image.width);
    const float down = static_cast<float>(rows) / static_cast<float>(image.height);
    Raster plate(0, 0);
    if (backdrop.fit == Fit::cover) {
        const float scale = max(across, down);
        plate = resized(recut(picture, whole(static_cast<float>(columns) / scale),
                              whole(static_cast<float>(rows) / scale), color),
                        columns, rows);
    } else {
        const float scale = min(across, down);
        plate = recut(resized(picture, whole(static_cast<float>(image.width) * scale),
                              whole(static_cast<float>(image.height) * scale)),
                      columns, rows, color);
    }
    // Three boxes, each two deviations wide, are close to a Gaussian.
    for (int pass = 0; pass < 3 && blur > 0; ++pass)
        plate = resized(plate, columns, rows, 2 * blur / reduction);
    return plate;
}

}  // namespace tatter::render::bake
