#include "sheet/start_gap.hpp"

#include <limits>

#include "math/rotation.hpp"
#include "sheet/lattice.hpp"

namespace tatter {
namespace {

// From the lines of one sheet's grid to the other's rectangle.
double gap_from(const SheetSpec& sheet, const SheetSpec& other) {
    const Lattice lattice = Lattice::of(sheet);
    const Mat3d own_axes = world_rotation(to_vec(sheet.rotation));
    const Mat3d axes = world_rotation(to_vec(other.rotation));
    const Vec3d offset = to_vec(sheet.position) - to_vec(other.position);
    const auto seen = [&](int node) {
        return ((own_axes * Vec3d{lattice.rest(node)[0], lattice.rest(node)[1], 0}) + offset) *
               axes;
    };
    const auto over = [&](const Vec3d& at) {
        return abs(at.x) < other.size[0] / 2 && abs(at.y) < other.size[1] / 2;
    };
    double gap = std::numeric_limits<double>::infinity();
    for (int node = 0; node < lattice.count(); ++node) {
        const Vec3d from = seen(node);
        if (over(from)) gap = min(gap, abs(from.z));
        for (int axis = 0; axis < 2; ++axis) {
            if (!lattice.has_span(node, axis)) continue;
            const Vec3d to = seen(node + lattice.pitch(axis));
            if (from.z * to.z < 0 && over(from + ((to - from) * (from.z / (from.z - to.z)))))
                return 0;
        }
    }
    return gap;
}

}  // namespace

double start_gap(const SheetSpec& a, const SheetSpec& b) {
    return min(gap_from(a, b), gap_from(b, a));
}

}  // namespace tatter
