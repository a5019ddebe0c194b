// What the camera sees of a sheet, and how finely.
#pragma once

#include "render/viewer.hpp"

namespace tatter::render {

class Frustum {
public:
    explicit Frustum(const Viewer& eye)
        : eye_(eye), x_scale_(length(eye.x)), y_scale_(length(eye.y)) {}

    float depth(const Vec3f& point) const { return dot(point - eye_.origin, eye_.z); }

    // Whether anything within `radius` of the point may be in the picture.
    bool sees(const Vec3f& point, float radius) const {
        const Vec3f offset = point - eye_.origin;
        const float farthest = dot(offset, eye_.z) + radius;
        return farthest > eye_.near && abs(dot(offset, eye_.x)) < farthest + (radius * x_scale_) &&
               abs(dot(offset, eye_.y)) < farthest + (radius * y_scale_);
    }

    float pixels() const { return 4 / (x_scale_ * y_scale_ * square(eye_.pixel)); }
    // The size of a pixel there, in metres.
    float pixel_at(const Vec3f& point) const { return eye_.pixel * max(depth(point), eye_.near); }
    Vec3f toward_eye(const Vec3f& point) const { return eye_.origin - point; }

private:
    Viewer eye_;
    float x_scale_;
    float y_scale_;
};

}  // namespace tatter::render
