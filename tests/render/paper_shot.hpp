// Pictures of posed paper, square on and without perspective, to be measured in page units.
#pragma once

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "render/renderer.hpp"
#include "render/shared_device.hpp"
#include "scene/color.hpp"
#include "scene/load.hpp"
#include "world/world.hpp"

namespace tatter {

inline constexpr auto page = static_cast<float>(shape::page_unit);

struct Photo {
    int side = 0;
    float half = 0;  // from the middle to the edge
    std::vector<std::uint8_t> bytes;

    float pixel() const { return 2 * half / static_cast<float>(side); }
    float byte(int column, int row, int channel) const {
        return bytes.at((4 * ((static_cast<std::size_t>(row) * side) + column)) + channel);
    }
    // At (x, y) of the picture, between its pixels.
    float at(float x, float y, int channel = 1) const {
        const float column = ((x + half) / pixel()) - 0.5f;
        const float row = ((half - y) / pixel()) - 0.5f;
        const auto i = static_cast<int>(column);
        const auto j = static_cast<int>(row);
        const auto along = [&](int line) {
            return std::lerp(byte(i, line, channel), byte(i + 1, line, channel),
                             column - std::floor(column));
        };
        return std::lerp(along(j), along(j + 1), row - std::floor(row));
    }
    // Every pixel's worth along a line.
    std::vector<float> along(Vec3f from, Vec3f to, int channel = 1) const {
        const auto count = static_cast<int>(std::lround(length(to - from) / pixel()));
        std::vector<float> values;
        for (int i = 0; i < count; ++i) {
            const Vec3f point =
                from + ((to - from) * ((static_cast<float>(i) + 0.5f) / static_cast<float>(count)));
            values.push_back(at(point.x, point.y, channel));
        }
        return values;
    }
};

inline float mean_of(const std::vector<float>& values) {
    float sum = 0;
    for (const float value : values) sum += value;
    return sum / static_cast<float>(values.size());
}

inline float deviation_of(std::vector<float> values) {
    const float mean = mean_of(values);
    for (float& value : values) value = square(value - mean);
    return std::sqrt(mean_of(values));
}

inline float linear_of(float byte) {
    return srgb_to_linear(byte / 255);
}

// A test may change any of its parts before it takes a photo.
struct Shot {
    Scene scene;
    Artwork artwork;
    PaperSurface paper;
    PictureSpec picture = {200, 200};
    float half = 1;

    // The text of a .paper file.
    explicit Shot(const std::string& file) : scene(parse_scene(file, "test.paper")) {
        paper = *std::get<const PaperSurface*>(World(scene, {}).snapshot().sheets[0]);
        aim({0, 0, 0}, 1);
    }

    void aim(const Vec3d& target, float half_view, const Vec3d& toward_camera = {0, 0, 1}) {
        constexpr double distance = 60;
        half = half_view;
        const Vec3d aimed = target * shape::page_unit;
        const Vec3d position = aimed + (toward_camera * (distance * shape::page_unit));
        scene.camera.target = {aimed.x, aimed.y, aimed.z};
        scene.camera.position = {position.x, position.y, position.z};
        scene.camera.field_of_view = 2 * std::atan(half / distance) * 180 / std::numbers::pi;
    }

    // The key alone, from this direction and height in degrees.
    void key_only(double direction, double height) {
        LightOverrides& light = scene.staging->light;
        light.direction = direction;
        light.height = height;
        light.ambient = light.studio = 0;
    }

    Renderer renderer() const { return {shared_device(), picture, scene, artwork}; }
    Photo take(Renderer& with, View view = View::final) const {
        return {picture.width, half, with.render({0, {&paper}}, view)};
    }
    Photo take(View view = View::final) const {
        Renderer fresh = renderer();
        return take(fresh, view);
    }
};

// A print that is one colour on the left and another on the right.
inline Bitmap halves(const std::array<std::uint8_t, 4>& left,
                     const std::array<std::uint8_t, 4>& right) {
    Bitmap bitmap = {64, 64, {}};
    for (int i = 0; i < 64 * 64; ++i) {
        const auto& color = i % 64 < 32 ? left : right;
        bitmap.pixels.insert(bitmap.pixels.end(), color.begin(), color.end());
    }
    return bitmap;
}

}  // namespace tatter
