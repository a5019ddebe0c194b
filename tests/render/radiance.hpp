// Pictures of cloth, taken back through the film to linear radiance.
#pragma once

#include <cmath>
#include <numbers>

#include "render/renderer.hpp"
#include "render/shared_device.hpp"

namespace tatter {

struct Radiance {
    int side = 0;
    std::vector<Vec3f> pixels;  // in rows from the top

    // Undoes IEC 61966-2-1, then Narkowicz's curve.
    static Radiance of(int side, const std::vector<std::uint8_t>& bytes) {
        Radiance picture = {side, std::vector<Vec3f>(bytes.size() / 4)};
        for (std::size_t i = 0; i < 3 * picture.pixels.size(); ++i) {
            const double level = bytes[(i / 3 * 4) + (i % 3)] / 255.0;
            const double y =
                level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
            const double a = 2.51 - (2.43 * y);
            const double b = 0.03 - (0.59 * y);
            picture.pixels[i / 3][static_cast<int>(i % 3)] =
                static_cast<float>((std::sqrt((b * b) + (0.56 * a * y)) - b) / (2 * a));
        }
        return picture;
    }

    const Vec3f& at(int x, int y) const { return pixels[(y * side) + x]; }

    Vec3f mean(int left, int top, int size) const {
        Vec3d sum;
        for (int i = 0; i < size * size; ++i)
            sum += vec_cast<double>(at(left + (i % size), top + (i / size)));
        return vec_cast<float>(sum / static_cast<double>(size * size));
    }
    Vec3f mean() const { return mean(0, 0, side); }

    // The mean of each square of `factor` pixels a side.
    Radiance reduced(int factor) const {
        Radiance small = {side / factor, {}};
        for (int i = 0; i < small.side * small.side; ++i)
            small.pixels.push_back(mean(i % small.side * factor, i / small.side * factor, factor));
        return small;
    }
};

// Looks along -z at a square of this side, in the plane of the target.
inline CameraSpec camera_over(const Triple& target, double side, double distance) {
    CameraSpec camera;
    camera.target = target;
    camera.position = {target[0], target[1], target[2] + distance};
    camera.field_of_view = 2 * std::atan(side / 2 / distance) * 180 / std::numbers::pi;
    return camera;
}

// One renderer serves any view of a flat sheet, since moving the sheet is as good as moving the
// camera under distant lights. That saves compiling its shaders again for each.
inline Scene under_distant_lights(const CameraSpec& camera) {
    Scene scene;
    scene.camera = camera;
    for (LightSpec* const light : {&scene.lights.key, &scene.lights.overhead}) {
        for (double& coordinate : light->position) coordinate *= 100;
        light->width *= 100;
    }
    return scene;
}

}  // namespace tatter
