// Piecewise linear motion.
#pragma once

#include <vector>

#include "math/vec.hpp"
#include "scene/scene.hpp"

namespace tatter {

// The offset at a time, on a path that leaves from no offset at `start` and stays at its last row.
inline Vec3d offset_on_path(const std::vector<PathRow>& path, double start, double time) {
    Vec3d from;
    for (const PathRow& row : path) {
        const Vec3d to = {row[1], row[2], row[3]};
        if (time < row[0])
            return time <= start ? from : from + (to - from) * ((time - start) / (row[0] - start));
        from = to;
        start = row[0];
    }
    return from;
}

}  // namespace tatter
