#include "render/viewer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace tatter::render {
namespace {

constexpr float framing_tilt = 0.16f;  // radians below the sheet's normal
constexpr float framing_margin = 1.08f;
constexpr float near_share = 0.02f;      // of the distance to the subject
constexpr float widest_light_view = 3;   // tangent of half the angle
constexpr float least_distance = 1e-3f;  // m

// What matters in the picture: each sheet without its falling scraps, or whole if it all falls.
std::vector<Vec3f> subject(std::span<const Surface* const> sheets) {
    std::vector<Vec3f> points;
    for (const Surface* const sheet : sheets) {
        const std::size_t before = points.size();
        for (const Attachment wanted : {Attachment::held, Attachment::detached}) {
            for (const SurfaceNode& node : sheet->nodes) {
                if (node.attachment == wanted) {
                    points.push_back(node.position);
                }
            }
            if (points.size() > before) {
                break;
            }
        }
    }
    return points.empty() ? std::vector<Vec3f>(1) : points;
}

Vec3f center_of(const std::vector<Vec3f>& points) {
    Vec3f low = points.front();
    Vec3f high = low;
    for (const Vec3f& point : points) {
        low = min(low, point);
        high = max(high, point);
    }
    return (low + high) * 0.5f;
}

// The mean normal of the sheets' fronts, by area; +z if they cancel.
Vec3f facing(std::span<const Surface* const> sheets) {
    Vec3f sum;
    float area = 0;
    for (const Surface* const sheet : sheets) {
        for (int y = 0; y + 1 < sheet->grid[1]; ++y) {
            for (int x = 0; x + 1 < sheet->grid[0]; ++x) {
                const SurfaceNode& node = sheet->node(x, y);
                if (node.intact_cell && node.attachment != Attachment::retired) {
                    const Vec3f normal = cross(sheet->node(x + 1, y).position - node.position,
                                               sheet->node(x, y + 1).position - node.position);
                    sum += normal;
                    area += length(normal);
                }
            }
        }
    }
    return length(sum) > 0.1f * area ? normalized(sum) : Vec3f{0, 0, 1};
}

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

}  // namespace

Viewer camera_viewer(const CameraSpec& camera, int width, int height,
                     std::span<const Surface* const> sheets) {
    const std::vector<Vec3f> points = subject(sheets);
    const Vec3f target = camera.target ? to_floats(*camera.target) : center_of(points);
    const auto half_height =
        static_cast<float>(std::tan(camera.field_of_view * std::numbers::pi / 360));
    const float half_width = half_height * static_cast<float>(width) / static_cast<float>(height);

    Viewer viewer;
    if (camera.position) {
        viewer = looking(target - to_floats(*camera.position), to_floats(camera.up));
        place(viewer, to_floats(*camera.position), target);
    } else {
        const Viewer square_on = looking(-facing(sheets), to_floats(camera.up));
        viewer = looking(square_on.z + (square_on.y * std::tan(framing_tilt)), square_on.y);
        float distance = least_distance;
        for (const Vec3f& point : points) {
            const Vec3f offset = point - target;
            const float needed = max(abs(dot(offset, viewer.x)) / half_width,
                                     abs(dot(offset, viewer.y)) / half_height);
            distance = max(distance, (framing_margin * needed) - dot(offset, viewer.z));
        }
        place(viewer, target - (viewer.z * distance), target);
    }
    viewer.x = viewer.x / half_width;
    viewer.y = viewer.y / half_height;
    viewer.pixel = 2 * half_height / static_cast<float>(height);
    return viewer;
}

Viewer light_viewer(const Vec3f& position, int side, std::span<const Surface* const> sheets) {
    const std::vector<Vec3f> points = subject(sheets);
    const Vec3f target = center_of(points);
    Viewer viewer = looking(target - position, {0, 1, 0});
    place(viewer, position, target);

    float widest = 0;
    for (Vec3f* const axis : {&viewer.x, &viewer.y}) {
        float low = widest_light_view;
        float high = -widest_light_view;
        for (const Vec3f& point : points) {
            const Vec3f offset = point - position;
            const float slope = dot(offset, *axis) / max(dot(offset, viewer.z), viewer.near);
            low = min(low, max(slope, -widest_light_view));
            high = max(high, min(slope, widest_light_view));
        }
        // The border keeps the sheets off the map's edge, which lookups beyond it repeat.
        const float half = (0.52f * (high - low)) + 0.01f;
        *axis = (*axis - (viewer.z * ((low + high) / 2))) / half;
        widest = max(widest, half);
    }
    viewer.pixel = 2 * widest / static_cast<float>(side);
    return viewer;
}

}  // namespace tatter::render
