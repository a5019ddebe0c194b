// Perspective views, for the camera and for the lights.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "math/vec.hpp"
#include "render/subject.hpp"
#include "scene/scene.hpp"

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

// Fills in what the camera leaves open so that it looks at the subject, and takes it all in. A
// stage is seen from its front, and any other scene from where its sheets are `facing`.
Viewer camera_viewer(const CameraSpec& camera, bool staged, int width, int height,
                     const Subject& subject, const Vec3f& facing);

// Of the subject's points that lie outside the margins which `camera_viewer` leaves, the farthest
// to each side.
std::vector<Vec3f> past_margins(const Viewer& eye, bool staged, const Subject& subject);

// Places in the picture run from 0 to 1, from its top left. The direction is a unit vector.
Vec3d direction_through(const Viewer& eye, const Pair& place);
// None for a point behind the camera.
std::optional<Pair> place_in_picture(const Viewer& eye, const Vec3d& point);

// The points that the camera sees, or nearly; all of them if it sees none.
std::vector<Vec3f> in_view(const Viewer& eye, const Subject& subject);

// The narrowest view from a light that holds these points of the subject, for a square map of
// `side` texels.
Viewer light_viewer(const Vec3f& position, int side, const Subject& subject,
                    std::span<const Vec3f> points);

}  // namespace tatter::render
