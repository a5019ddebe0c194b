#include "sheet/picking.hpp"

#include "sheet/mesh.hpp"
#include "sheet/patch.hpp"

namespace tatter {

// Moller and Trumbore's test, on each triangle of the mesh.
std::optional<RayHit> cast_ray(const Lattice& lattice, const Surface& surface, const Vec3d& origin,
                               const Vec3d& direction) {
    constexpr double seam = 1e-6;  // so that no ray slips between two triangles
    const Mesh mesh = build_mesh(surface);
    std::optional<RayHit> nearest;
    for (const MeshQuad& quad : mesh.quads) {
        for (int half = 1; half <= 2; ++half) {
            const MeshVertex& a = mesh.vertices[quad.corners[0]];
            const MeshVertex& b = mesh.vertices[quad.corners[half]];
            const MeshVertex& c = mesh.vertices[quad.corners[half + 1]];
            const Vec3d to_b = vec_cast<double>(b.position - a.position);
            const Vec3d to_c = vec_cast<double>(c.position - a.position);
            const Vec3d from_a = origin - vec_cast<double>(a.position);
            const double volume = dot(to_b, cross(direction, to_c));
            if (volume == 0) continue;
            const double s = dot(from_a, cross(direction, to_c)) / volume;
            const double t = dot(direction, cross(from_a, to_b)) / volume;
            const double distance = dot(to_c, cross(from_a, to_b)) / volume;
            if (min(min(s, t), 1 - s - t) < -seam || distance < 0) continue;
            if (nearest && nearest->distance <= distance) continue;
            const auto coordinate = [&](int axis) {
                return lattice.coordinate(
                    axis, ((1 - s - t) * a.at[axis]) + (s * b.at[axis]) + (t * c.at[axis]));
            };
            const Pair at = {coordinate(0), coordinate(1)};
            if (has_material(lattice, surface, at, {0, 0})) nearest = {at, distance};
        }
    }
    return nearest;
}

}  // namespace tatter
