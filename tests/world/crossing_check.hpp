// Counts crossings between the intact cells of a surface.
#pragma once

#include "sheet/surface.hpp"
#include "support/triangles.hpp"

namespace tatter::test {

inline int count_crossings(const Surface& surface) {
    std::vector<Triangle> triangles;
    const int row = surface.grid[0];
    for (int node = 0; node < std::ssize(surface.nodes); ++node) {
        if (!surface.nodes[node].intact_cell) continue;
        for (const int middle : {node + 1, node + row}) {
            Triangle t = {{node, middle, node + row + 1}, {}, {}, {}};
            for (int k = 0; k < 3; ++k)
                t.at[k] = vec_cast<double>(surface.nodes[t.nodes[k]].position);
            triangles.push_back(t);
        }
    }
    int count = 0;
    for_each_crossing(triangles, [&](const Triangle&, const Triangle&) { ++count; });
    return count;
}

}  // namespace tatter::test
