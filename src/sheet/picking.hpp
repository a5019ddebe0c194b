// What a ray from a pointer hits.
#pragma once

#include <optional>
#include <vector>

#include "sheet/fray/courses.hpp"
#include "sheet/lattice.hpp"
#include "sheet/surface.hpp"

namespace tatter {

struct RayHit {
    Pair at = {};         // sheet coordinates
    double distance = 0;  // in lengths of the ray's direction
};

// A sheet as it is drawn, with its tails hanging at rest, for any number of rays.
class Picker {
public:
    Picker(const Lattice& lattice, const Surface& surface);

    // The nearest cloth or thread. The ray passes through holes, and between threads.
    std::optional<RayHit> cast(const Vec3d& origin, const Vec3d& direction) const;

private:
    void meet_cloth(const Vec3d& origin, const Vec3d& direction,
                    std::optional<RayHit>& nearest) const;
    void meet_thread(const Vec3d& origin, const Vec3d& direction, const fray::Knot& from,
                     const fray::Knot& to, std::optional<RayHit>& nearest) const;

    Lattice lattice_;
    Mesh mesh_;
    fray::Interlacing interlacing_;
    std::vector<fray::Knot> knots_;
};

inline std::optional<RayHit> cast_ray(const Lattice& lattice, const Surface& surface,
                                      const Vec3d& origin, const Vec3d& direction) {
    return Picker(lattice, surface).cast(origin, direction);
}

}  // namespace tatter
