#include "sheet/ray_cast.hpp"

#include "math/ray.hpp"
#include "sheet/patch.hpp"

namespace tatter {
namespace {

// Outcodes (Cohen and Sutherland) about two planes through the ray. Corners that share a bit lie
// to one side of it.
template <class Vertex>
std::vector<std::uint8_t> sides_of(const std::vector<Vertex>& vertices, const Vec3d& origin,
                                   const Vec3d& direction) {
    constexpr double margin = 1e-6;  // m
    const Vec3d forward = normalized(direction);
    const Vec3d right =
        normalized(cross(forward, abs(forward.y) < 0.9 ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0}));
    const Vec3d up = cross(right, forward);
    std::vector<std::uint8_t> sides(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vec3d offset = vec_cast<double>(vertices[i].position) - origin;
        const auto side = [&](const Vec3d& axis) {
            const double distance = dot(offset, axis);
            return (distance > margin ? 1 : 0) | (distance < -margin ? 2 : 0);
        };
        sides[i] = static_cast<std::uint8_t>(side(right) | (side(up) << 2));
    }
    return sides;
}

template <class Vertex, class PlaceOf>
std::optional<RayHit> meet(const std::vector<Vertex>& vertices,
                           const std::array<std::uint32_t, 3>& corners, const PlaceOf& place_of,
                           const Vec3d& origin, const Vec3d& direction) {
    const auto [a, b, c] = corners;
    const std::optional<TriangleHit> hit = ray_meets(
        origin, direction, {vertices[a].position, vertices[b].position, vertices[c].position});
    if (!hit) return std::nullopt;
    Pair at = {};
    for (int k = 0; k < 3; ++k) {
        for (int axis = 0; axis < 2; ++axis)
            at[axis] += hit->weights[k] * place_of(corners[k])[axis];
    }
    return RayHit{at, hit->distance};
}

}  // namespace

std::optional<RayHit> cast_ray(const PaperSurface& paper, const Vec3d& origin,
                               const Vec3d& direction) {
    const std::vector<std::uint8_t> sides = sides_of(paper.vertices, origin, direction);
    const auto place_of = [&](std::uint32_t vertex) { return paper.vertices[vertex].at; };
    std::optional<RayHit> nearest;
    for (const auto& corners : paper.triangles) {
        if ((sides[corners[0]] & sides[corners[1]] & sides[corners[2]]) != 0) continue;
        const auto hit = meet(paper.vertices, corners, place_of, origin, direction);
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    }
    return nearest;
}

std::optional<RayHit> cast_ray_roughly(const Lattice& lattice, const Surface& cloth,
                                       const Vec3d& origin, const Vec3d& direction) {
    const std::vector<std::uint8_t> sides = sides_of(cloth.nodes, origin, direction);
    const auto place_of = [&](std::uint32_t node) { return lattice.rest(static_cast<int>(node)); };
    const std::uint32_t row = lattice.nodes[0];
    std::optional<RayHit> nearest;
    for (std::uint32_t node = 0; node + row + 1 < cloth.nodes.size(); ++node) {
        const std::uint32_t opposite = node + row + 1;
        if ((sides[node] & sides[node + 1] & sides[node + row] & sides[opposite]) != 0 ||
            !cloth.nodes[node].intact_cell)
            continue;
        for (const std::uint32_t third : {node + 1, node + row}) {
            const auto hit =
                meet(cloth.nodes, {node, third, opposite}, place_of, origin, direction);
            if (hit && (!nearest || hit->distance < nearest->distance) &&
                has_material(lattice, cloth, hit->at, {}))
                nearest = hit;
        }
    }
    return nearest;
}

}  // namespace tatter
