#include "render/stage/solids.hpp"

#include <cmath>
#include <numbers>

namespace tatter::render::hall {

void Solids::loft(std::span<const Ring> rings, int sides, const Coating& coating) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    const int count = static_cast<int>(rings.size());
    const Vec3d run = rings[1].centre - rings[0].centre;
    const double outward = dot(cross(rings[0].u, rings[0].v), run) < 0 ? -1 : 1;
    for (int i = 0; i < count; ++i) {
        for (int side = 0; side < sides; ++side) {
            const double cosine = std::cos(2 * std::numbers::pi * side / sides);
            const double sine = std::sin(2 * std::numbers::pi * side / sides);
            const auto point = [&](int at) {
                const Ring& ring = rings[clamp(at, 0, count - 1)];
                return ring.centre + (ring.u * cosine) + (ring.v * sine);
            };
            // The longer of the two spans rules the normal, so a shaft stays straight by its base.
            const Vec3d along = point(i + 1) - point(i - 1);
            const Vec3d around = (rings[i].v * cosine) - (rings[i].u * sine);
            vertices.push_back({vec_cast<float>(point(i)),
                                vec_cast<float>(normalized(cross(around, along)) * outward),
                                coating});
            if (i == 0) continue;
            const std::uint32_t here = first + (i * sides) + side;
            const std::uint32_t next = first + (i * sides) + ((side + 1) % sides);
            indices.insert(indices.end(),
                           {here, here - sides, next, next, here - sides, next - sides});
        }
    }
}

void Solids::tube(std::span<const Knot> knots, const Vec3d& side, int sides,
                  const Coating& coating) {
    std::vector<Ring> rings;
    const std::size_t last = knots.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const Vec3d along =
            normalized(knots[min(i + 1, last)].centre - knots[i == 0 ? 0 : i - 1].centre);
        const Vec3d v = normalized(cross(along, side));
        const Vec3d u = cross(v, along);
        const auto add = [&](double latitude) {
            const double radius = knots[i].radius * std::cos(latitude);
            rings.push_back({knots[i].centre + (along * (knots[i].radius * std::sin(latitude))),
                             u * radius, v * radius});
        };
        for (const double latitude : {-1.55, -1.0, -0.5}) {
            if (i == 0) add(latitude);
        }
        add(0);
        for (const double latitude : {0.5, 1.0, 1.55}) {
            if (i == last) add(latitude);
        }
    }
    loft(rings, sides, coating);
}

}  // namespace tatter::render::hall
