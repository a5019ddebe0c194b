// Finds triangles that cross by orientation tests in doubles. It shares nothing with the contact
// code.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "math/vec.hpp"

namespace tatter::test {

struct Triangle {
    std::array<int, 3> nodes;
    std::array<Vec3d, 3> at;
    Vec3d low;  // these two are found by for_each_crossing
    Vec3d high;
};

inline bool pierces(const Vec3d& p, const Vec3d& q, const std::array<Vec3d, 3>& t) {
    // Zero where the sign would be the rounding of doubles, as it is between triangles of one
    // plane.
    const auto volume = [](const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
        const double signed_volume = dot(cross(b - a, c - a), d - a);
        return abs(signed_volume) > 1e-14 * length(b - a) * length(c - a) * length(d - a)
                   ? signed_volume
                   : 0;
    };
    if (volume(t[0], t[1], t[2], p) * volume(t[0], t[1], t[2], q) >= 0) return false;
    const double first = volume(p, q, t[0], t[1]);
    return first * volume(p, q, t[1], t[2]) > 0 && first * volume(p, q, t[2], t[0]) > 0;
}

inline bool has_edge_through(const Triangle& a, const Triangle& b) {
    const auto shared = [&](int k) { return std::ranges::count(b.nodes, a.nodes[k]) > 0; };
    for (int k = 0; k < 3; ++k) {
        const int next = (k + 1) % 3;
        if (!shared(k) && !shared(next) && pierces(a.at[k], a.at[next], b.at)) return true;
    }
    return false;
}

template <class Visit>
void for_each_crossing(std::vector<Triangle>& triangles, const Visit& visit) {
    for (Triangle& t : triangles) {
        t.low = min(t.at[0], min(t.at[1], t.at[2]));
        t.high = max(t.at[0], max(t.at[1], t.at[2]));
    }
    std::ranges::sort(triangles, {}, [](const Triangle& t) { return t.low.x; });
    for (auto a = triangles.begin(); a != triangles.end(); ++a) {
        for (auto b = a + 1; b != triangles.end() && b->low.x <= a->high.x; ++b) {
            if (b->low.y > a->high.y || a->low.y > b->high.y || b->low.z > a->high.z ||
                a->low.z > b->high.z)
                continue;
            if (has_edge_through(*a, *b) || has_edge_through(*b, *a)) visit(*a, *b);
        }
    }
}

}  // namespace tatter::test
