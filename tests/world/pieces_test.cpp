// Labelling pieces, against a flood fill.
#include "sheet/pieces.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace tatter::test {
namespace {

std::vector<int> flooded_labels(const Lattice& lattice, const Links& links) {
    std::vector<int> labels(lattice.count(), -1);
    for (int seed = 0, next = 0; seed < lattice.count(); ++seed) {
        if (labels[seed] >= 0) continue;
        for (std::vector<int> front = {seed}; !front.empty();) {
            const int node = front.back();
            front.pop_back();
            labels[node] = next;
            for_each_linked(lattice, links, node, [&](int neighbour) {
                if (labels[neighbour] < 0) front.push_back(neighbour);
            });
        }
        ++next;
    }
    return labels;
}

TEST(Pieces, AreFoundAndForeseenAsSpansGoInAnyOrder) {
    for (int seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const Lattice lattice = {{1, 1}, {2 + (seed % 9), 2 + (seed % 7)}, {1, 1}};
        Links links;
        std::vector<Link> order;
        for (int axis = 0; axis < 2; ++axis) {
            for (int node = 0; node < lattice.count(); ++node) {
                links.linked[axis].push_back(lattice.has_span(node, axis) ? 1 : 0);
                if (lattice.has_span(node, axis)) order.push_back({node, axis});
            }
        }
        std::ranges::shuffle(order, random);
        Holes holes(lattice, links);
        std::size_t count = 1;
        for (const Link& link : order) {
            if (random() % 8 == 0) holes = Holes(lattice, links);
            links.linked[link.axis][link.node] = 0;
            count += holes.open(link) ? 1 : 0;
            const Pieces pieces = find_pieces(lattice, links);
            ASSERT_EQ(pieces.labels, flooded_labels(lattice, links));
            ASSERT_EQ(pieces.nodes.size(), count);
            std::vector<std::vector<int>> members(count);
            for (int node = 0; node < lattice.count(); ++node)
                members[pieces.labels[node]].push_back(node);
            ASSERT_EQ(pieces.nodes, members);
        }
    }
}

}  // namespace
}  // namespace tatter::test
