// Finds the nodes and segments of a chain that might meet.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "strip/node.hpp"

namespace tatter::strip {

struct NearPair {
    int node = 0;
    int segment = 0;

    auto operator<=>(const NearPair&) const = default;
};

// The share along the segment from a to b of the point nearest to p.
inline double nearest_share(Vec2 p, Vec2 a, Vec2 b) {
    return clamp(dot(p - a, b - a) / (dot(b - a, b - a) + 1e-60), 0.0, 1.0);
}

// Appends every node and segment, other than its own two, that can come within `reach` while no
// node strays further than its leash.
void find_near_pairs(const Nodes& nodes, std::span<const double> leashes, double reach,
                     std::vector<NearPair>& pairs);

}  // namespace tatter::strip
