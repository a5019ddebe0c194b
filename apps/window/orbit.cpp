#include "window/orbit.hpp"

#include <cmath>
#include <numbers>

#include "math/vec.hpp"

namespace tatter::window {
namespace {

constexpr double turn_rate = 2.5;  // radians for a drag of the picture's height
constexpr double pole_gap = 0.06;  // radians; at the pole no way would be up
constexpr double nearest = 0.005;  // m
constexpr double farthest = 500;

Vec3d vector(const tt_vec3& v) {
    return {v.x, v.y, v.z};
}

tt_vec3 plain(const Vec3d& v) {
    return {v.x, v.y, v.z};
}

Vec3d arm_of(const tt_camera& camera) {
    return vector(camera.position) - vector(camera.target);
}

}  // namespace

tt_camera orbited(tt_camera camera, tt_vec2 drag) {
    const Vec3d arm = arm_of(camera);
    const Vec3d up = normalized(vector(camera.up));
    const Vec3d right = normalized(cross(up, arm));
    const double from_pole =
        clamp(std::acos(clamp(dot(normalized(arm), up), -1.0, 1.0)) - (turn_rate * drag.y),
              pole_gap, std::numbers::pi - pole_gap);
    const double yaw = -turn_rate * drag.x;
    const Vec3d level = (cross(right, up) * std::cos(yaw)) + (right * std::sin(yaw));
    const Vec3d outward = (up * std::cos(from_pole)) + (level * std::sin(from_pole));
    camera.position = plain(vector(camera.target) + (outward * length(arm)));
    return camera;
}

tt_camera panned(tt_camera camera, tt_vec2 drag) {
    const Vec3d arm = arm_of(camera);
    const Vec3d right = normalized(cross(vector(camera.up), arm));
    const Vec3d up = cross(normalized(arm), right);
    const double height = 2 * length(arm) * std::tan(camera.field_of_view * std::numbers::pi / 360);
    const Vec3d shift = ((up * drag.y) - (right * drag.x)) * height;
    camera.position = plain(vector(camera.position) + shift);
    camera.target = plain(vector(camera.target) + shift);
    return camera;
}

tt_camera zoomed(tt_camera camera, double factor) {
    const Vec3d arm = arm_of(camera);
    const double distance = clamp(length(arm) * factor, nearest, farthest);
    camera.position = plain(vector(camera.target) + (normalized(arm) * distance));
    return camera;
}

}  // namespace tatter::window
