#include "sheet/picking.hpp"

#include "math/closest.hpp"
#include "math/ray.hpp"
#include "sheet/fray/threads.hpp"

namespace tatter {
namespace {

// The part of a tuft that is more fibre than air.
constexpr float tuft_length = 0.7e-3f;  // m
constexpr float tuft_spread = 2.5f;     // times its thread's radius

}  // namespace

Picker::Picker(const Lattice& lattice, const Surface& surface)
    : lattice_(lattice), mesh_(build_mesh(surface)), interlacing_(surface) {
    interlacing_.update(surface, mesh_);
    fray::Threads threads;
    threads.reroute(surface, mesh_, interlacing_);
    threads.place(surface, mesh_, 0);
    for (const fray::Course& course : threads.courses()) {
        const std::span<const fray::Knot> knots = threads.knots(course);
        for (std::size_t i = 0; i < knots.size(); ++i) {
            fray::Knot& knot = knots_.emplace_back(knots[i]);
            // A tail has left the nodes, so a hand can take it only by its root.
            if (course.yarn.is_tail()) knot.along = knots[0].along;
            if (!knot.is_tip()) continue;
            const fray::Knot& inner = knots[i == 0 ? 1 : i - 1];
            knot.position += normalized(knot.position - inner.position) * tuft_length;
            knot.radius = tuft_spread * inner.radius;
        }
    }
}

std::optional<RayHit> Picker::cast(const Vec3d& origin, const Vec3d& direction) const {
    std::optional<RayHit> nearest;
    meet_cloth(origin, direction, nearest);
    for (std::size_t i = 0; i < knots_.size(); ++i) {
        if (knots_[i].after > 0) meet_thread(origin, direction, knots_[i], knots_[i + 1], nearest);
    }
    return nearest;
}

void Picker::meet_cloth(const Vec3d& origin, const Vec3d& direction,
                        std::optional<RayHit>& nearest) const {
    for (const MeshQuad& quad : mesh_.quads) {
        for (int half = 1; half <= 2; ++half) {
            const MeshVertex& a = mesh_.vertices[quad.corners[0]];
            const MeshVertex& b = mesh_.vertices[quad.corners[half]];
            const MeshVertex& c = mesh_.vertices[quad.corners[half + 1]];
            const auto hit = ray_meets(origin, direction, {a.position, b.position, c.position});
            if (!hit || (nearest && nearest->distance <= hit->distance)) continue;
            const auto place = [&](int axis) {
                return (hit->weights[0] * a.at[axis]) + (hit->weights[1] * b.at[axis]) +
                       (hit->weights[2] * c.at[axis]);
            };
            const auto crossing = [&](int axis) {
                return static_cast<int>(std::lround(lattice_.crossing_at(axis, place(axis))));
            };
            if (interlacing_.cloth(interlacing_.grid().nearest(crossing(0), crossing(1))))
                nearest = {{lattice_.coordinate(0, place(0)), lattice_.coordinate(1, place(1))},
                           hit->distance};
        }
    }
}

// A cone, met where the ray passes nearest to its axis.
void Picker::meet_thread(const Vec3d& origin, const Vec3d& direction, const fray::Knot& from,
                         const fray::Knot& to, std::optional<RayHit>& nearest) const {
    const Vec3d per_distance = direction / dot(direction, direction);
    const auto off_ray = [&](const Vec3d& v) { return v - (direction * dot(v, per_distance)); };
    const Vec3d start = vec_cast<double>(from.position) - origin;
    const Vec3d chord = vec_cast<double>(to.position - from.position);
    const double share = nearest_along(off_ray(chord), -off_ray(start));
    const Vec3d closest = start + (chord * share);
    const double distance = dot(closest, per_distance);
    if (length(off_ray(closest)) >= std::lerp(from.radius, to.radius, share) || distance < 0 ||
        (nearest && nearest->distance <= distance))
        return;
    const auto coordinate = [&](unsigned axis) {
        const double crossings =
            axis == from.yarn % 2 ? std::lerp(from.along, to.along, share) : (from.yarn >> 1) + 0.5;
        return lattice_.coordinate(static_cast<int>(axis),
                                   (crossings / lattice_.yarns_per_span[axis]) - 0.5);
    };
    nearest = {{coordinate(0), coordinate(1)}, distance};
}

}  // namespace tatter
