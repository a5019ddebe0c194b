#include "strip/near_pairs.hpp"

#include <bit>
#include <limits>

namespace tatter::strip {
namespace {

struct Box {
    static constexpr double far = std::numeric_limits<double>::infinity();
    Vec2 low = {far, far};
    Vec2 high = {-far, -far};
};

Box around(Vec2 centre, double radius) {
    return {centre - Vec2{radius, radius}, centre + Vec2{radius, radius}};
}

Box merged(const Box& a, const Box& b) {
    return {{min(a.low.x, b.low.x), min(a.low.y, b.low.y)},
            {max(a.high.x, b.high.x), max(a.high.y, b.high.y)}};
}

bool overlap(const Box& a, const Box& b) {
    return max(max(a.low.x - b.high.x, b.low.x - a.high.x),
               max(a.low.y - b.high.y, b.low.y - a.high.y)) <= 0;
}

// A complete binary tree of boxes over the chain's own order, which is already a spatial one.
// Leaf i holds node i and its segment.
class Search {
public:
    Search(const Nodes& nodes, std::span<const double> leashes, double reach,
           std::vector<NearPair>& pairs)
        : nodes_(nodes),
          leashes_(leashes),
          reach_(reach),
          pairs_(pairs),
          leaves_(static_cast<int>(std::bit_ceil(nodes.size()))),
          boxes_(2 * std::bit_ceil(nodes.size())) {
        const auto box_of = [&](std::size_t i) {
            return around(nodes[i].at, leashes[i] + reach / 2);
        };
        for (std::size_t i = 0; i < nodes.size(); ++i)
            boxes_[leaves_ + i] = nodes[i].joined ? merged(box_of(i), box_of(i + 1)) : box_of(i);
        for (int k = leaves_ - 1; k >= 1; --k) boxes_[k] = merged(boxes_[2 * k], boxes_[2 * k + 1]);
    }

    void run() {
        for (int k = 1; k < leaves_; ++k) between(2 * k, 2 * k + 1);
    }

private:
    // Two boxes of the same depth.
    void between(int a, int b) {
        if (!overlap(boxes_[a], boxes_[b])) return;
        if (a >= leaves_) {
            consider(a - leaves_, b - leaves_);
            consider(b - leaves_, a - leaves_);
            return;
        }
        for (int k = 0; k < 4; ++k) between(2 * a + k / 2, 2 * b + k % 2);
    }

    void consider(int node, int segment) {
        if (!nodes_[segment].joined || node == segment + 1) return;
        const Vec2 p = nodes_[node].at;
        const Vec2 a = nodes_[segment].at;
        const Vec2 b = nodes_[segment + 1].at;
        const Vec2 gap = p - mix(a, b, nearest_share(p, a, b));
        const double slack = leashes_[node] + max(leashes_[segment], leashes_[segment + 1]);
        if (dot(gap, gap) <= square(reach_ + slack)) pairs_.push_back({node, segment});
    }

    const Nodes& nodes_;
    std::span<const double> leashes_;
    double reach_;
    std::vector<NearPair>& pairs_;
    int leaves_;
    std::vector<Box> boxes_;
};

}  // namespace

void find_near_pairs(const Nodes& nodes, std::span<const double> leashes, double reach,
                     std::vector<NearPair>& pairs) {
    Search(nodes, leashes, reach, pairs).run();
}

}  // namespace tatter::strip
