#include "render/viewer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace tatter::render {
namespace {

constexpr float framing_tilt = 0.16f;  // radians below the sheet's normal
constexpr float framing_margin = 1.08f;
constexpr Vec3f stage_front = {0, 0.35f, 2.4f};  // where a stage is seen from
constexpr float stage_margin = 1.2f;             // leaves room for the shadows
constexpr float field_margin = 1.1f;
constexpr float near_share = 0.02f;      // of the distance to the subject
constexpr float widest_light_view = 3;   // tangent of half the angle
constexpr float view_margin = 6e-3f;     // m; more than lies between nodes of cloth
constexpr float map_border = 4e-3f;      // m
constexpr float least_distance = 1e-3f;  // m

// Unit axes for looking along `forward`, which may be zero or parallel to `up`.
Viewer looking(const Vec3f& forward, const Vec3f& up) {
    Viewer viewer;
    viewer.z = dot(forward, forward) > 0 ? normalized(forward) : Vec3f{0, 0, -1};
    for (const Vec3f& upward : {normalized(up), Vec3f{0, 0, -1}, Vec3f{0, 1, 0}}) {
        if (length(cross(viewer.z, upward)) > 0.05f) {
            viewer.x = normalized(cross(viewer.z, upward));
            break;
        }
    }
    viewer.y = cross(viewer.x, viewer.z);
    return viewer;
}

void place(Viewer& viewer, const Vec3f& origin, const Vec3f& target) {
    viewer.origin = origin;
    viewer.distance = max(length(target - origin), least_distance);
    viewer.near = near_share * viewer.distance;
}

using Slopes = std::array<float, 2>;  // tangents of half the angles of view, across and up

// Backs away from `target` until every point is in view.
void back_away(Viewer& viewer, const Vec3f& target, Slopes half, float margin,
               const Subject& subject) {
    float distance = least_distance;
    for (const Vec3f& point : subject.points()) {
        const Vec3f offset = point - target;
        const float needed =
            max(abs(dot(offset, viewer.x)) / half[0], abs(dot(offset, viewer.y)) / half[1]);
        distance = max(distance, (margin * needed) - dot(offset, viewer.z));
    }
    place(viewer, target - (viewer.z * distance), target);
}

// In perspective the middle of a box is not the middle of its picture. Each round aims at the
// latter, and comes as close as that allows.
void fit(Viewer& viewer, Slopes half, float margin, const Subject& subject) {
    Vec3f target = subject.center();
    back_away(viewer, target, half, margin, subject);
    for (int round = 0; round < 5 && !subject.points().empty(); ++round) {
        for (const Vec3f& axis : {viewer.x, viewer.y}) {
            float low = std::numeric_limits<float>::max();
            float high = -low;
            for (const Vec3f& point : subject.points()) {
                const Vec3f offset = point - viewer.origin;
                const float slope = dot(offset, axis) / max(dot(offset, viewer.z), viewer.near);
                low = min(low, slope);
                high = max(high, slope);
            }
            target += axis * (0.4f * (low + high) * viewer.distance);
        }
        back_away(viewer, target, half, margin, subject);
    }
}

}  // namespace

Viewer camera_viewer(const CameraSpec& camera, bool staged, int width, int height,
                     const Subject& subject, const Vec3f& facing) {
    const Vec3f target = camera.target ? to_floats(*camera.target) : subject.center();
    const Vec3f up = to_floats(camera.up);
    const auto half_height =
        static_cast<float>(std::tan(camera.field_of_view * std::numbers::pi / 360));
    const float half_width = half_height * static_cast<float>(width) / static_cast<float>(height);

    Viewer viewer;
    if (camera.position) {
        viewer = looking(target - to_floats(*camera.position), up);
        place(viewer, to_floats(*camera.position), target);
    } else if (staged || subject.front()) {
        const float margin = subject.front() ? field_margin : stage_margin;
        viewer = looking(-subject.front().value_or(stage_front), up);
        if (camera.target) {
            back_away(viewer, target, {half_width, half_height}, margin, subject);
        } else {
            fit(viewer, {half_width, half_height}, margin, subject);
        }
    } else {
        const Viewer square_on = looking(-facing, up);
        viewer = looking(square_on.z + (square_on.y * std::tan(framing_tilt)), square_on.y);
        back_away(viewer, target, {half_width, half_height}, framing_margin, subject);
    }
    viewer.x = viewer.x / half_width;
    viewer.y = viewer.y / half_height;
    viewer.pixel = 2 * half_height / static_cast<float>(height);
    return viewer;
}

std::vector<Vec3f> past_margins(const Viewer& eye, bool staged, const Subject& subject) {
    const float margin = staged ? stage_margin : framing_margin;
    std::vector<Vec3f> past;
    for (const Vec3f& side : {eye.x, -eye.x, eye.y, -eye.y}) {
        const Vec3f outward = (side * margin) - eye.z;
        const auto farthest = std::ranges::max_element(
            subject.points(), {}, [&](const Vec3f& point) { return dot(point, outward); });
        if (farthest != subject.points().end() &&
            dot(*farthest - eye.origin, outward) > 1e-3f * eye.distance)
            past.push_back(*farthest);
    }
    return past;
}

Vec3d direction_through(const Viewer& eye, const Pair& place) {
    const Vec3d x = vec_cast<double>(eye.x);
    const Vec3d y = vec_cast<double>(eye.y);
    return normalized(vec_cast<double>(eye.z) + (x * (((2 * place[0]) - 1) / dot(x, x))) +
                      (y * ((1 - (2 * place[1])) / dot(y, y))));
}

std::optional<Pair> place_in_picture(const Viewer& eye, const Vec3d& point) {
    const Vec3d offset = point - vec_cast<double>(eye.origin);
    const double depth = dot(offset, vec_cast<double>(eye.z));
    if (depth <= 0) return std::nullopt;
    return Pair{(1 + (dot(offset, vec_cast<double>(eye.x)) / depth)) / 2,
                (1 - (dot(offset, vec_cast<double>(eye.y)) / depth)) / 2};
}

std::vector<Vec3f> in_view(const Viewer& eye, const Subject& subject) {
    const float margin_x = view_margin * length(eye.x);
    const float margin_y = view_margin * length(eye.y);
    std::vector<Vec3f> seen;
    seen.reserve(subject.points().size());
    for (const Vec3f& point : subject.points()) {
        const Vec3f offset = point - eye.origin;
        const float depth = dot(offset, eye.z);
        if (abs(dot(offset, eye.x)) < depth + margin_x &&
            abs(dot(offset, eye.y)) < depth + margin_y)
            seen.push_back(point);
    }
    return seen.empty() ? subject.points() : seen;
}

Viewer light_viewer(const Vec3f& position, int side, const Subject& subject,
                    std::span<const Vec3f> points) {
    const Vec3f target = subject.center();
    Viewer viewer = looking(target - position, {0, 1, 0});
    place(viewer, position, target);

    // The least and the greatest slope along x and along y.
    std::array<float, 2> lows = {};
    lows.fill(points.empty() ? 0 : widest_light_view);
    std::array highs = {-lows[0], -lows[1]};
    for (const Vec3f& point : points) {
        const Vec3f offset = point - position;
        const float nearness = 1 / max(dot(offset, viewer.z), viewer.near);
        const float across = dot(offset, viewer.x) * nearness;
        const float up = dot(offset, viewer.y) * nearness;
        lows = {min(lows[0], across), min(lows[1], up)};
        highs = {max(highs[0], across), max(highs[1], up)};
    }

    float widest = 0;
    for (int i = 0; i < 2; ++i) {
        Vec3f* const axis = i == 0 ? &viewer.x : &viewer.y;
        const float low = max(lows[i], -widest_light_view);
        const float high = min(highs[i], widest_light_view);
        // The border keeps the sheets off the map's edge, which lookups beyond it repeat.
        const float half = (0.52f * abs(high - low)) + (map_border / viewer.distance);
        *axis = (*axis - (viewer.z * ((low + high) / 2))) / half;
        widest = max(widest, half);
    }
    viewer.pixel = 2 * widest / static_cast<float>(side);
    return viewer;
}

}  // namespace tatter::render
