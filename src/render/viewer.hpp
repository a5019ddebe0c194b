// Perspective views, for the camera and for the lights.
#pragma once

#include <span>

#include "math/vec.hpp"
#include "scene/scene.hpp"
#include "sheet/surface.hpp"

namespace tatter::render {

// Mirrors Viewer in viewer.wgsl. With d from `origin` to a point, the point is at (x.d, y.d) / z.d
// in a picture that spans -1 to 1, and its depth is 1 - near / z.d: there is no far plane.
struct Viewer {
    Vec3f origin;
    float near = 0;  // m
    Vec3f x;
    float pixel = 0;  // a pixel's size for each metre of z.d
    Vec3f y;
    float distance = 0;  // m to what it looks at
    Vec3f z;
    float unused = 0;
};

inline Vec3f to_floats(const Triple& triple) {
    return vec_cast<float>(to_vec(triple));
}

// Fills in what the camera leaves open so that it looks at the sheets, and takes them all in.
Viewer camera_viewer(const CameraSpec& camera, int width, int height,
                     std::span<const Surface* const> sheets);

// The narrowest view from a light that holds the sheets, for a square map of `side` texels.
Viewer light_viewer(const Vec3f& position, int side, std::span<const Surface* const> sheets);

}  // namespace tatter::render
