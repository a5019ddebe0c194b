// Labelling pieces, against a flood fill, and following a tear from step to step.
#include "sheet/pieces.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "math/archive.hpp"
#include "world/swatches.hpp"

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

// A world that loads a checkpoint reads every link afresh. Returns the most spans lost in a step.
int follow_a_strip_as_it_parts(int axis, double width) {
    const Scene scene = strip(axis, width, 0.012, {row_along(axis, 0.2, 0.02)});
    World world(scene, {});
    World loaded(scene, {});
    const auto spans_of = [](const Surface& surface) {
        int spans = 0;
        for (const SurfaceNode& node : surface.nodes)
            spans += std::ranges::count(node.linked, true);
        return spans;
    };
    int most_lost = 0;
    while (world.time() < 0.2) {
        const int before = spans_of(world.surface(0));
        world.step();
        most_lost = std::max(most_lost, before - spans_of(world.surface(0)));
        Archive saving;
        world.keep(saving);
        const Bytes state = saving.take();
        Archive loading(state);
        loaded.keep(loading);
        EXPECT_TRUE(std::ranges::equal(world.surface(0).nodes, loaded.surface(0).nodes,
                                       [](const SurfaceNode& a, const SurfaceNode& b) {
                                           return a.linked == b.linked && a.piece == b.piece;
                                       }));
    }
    EXPECT_GE(first_sheet(world).pieces, 2);
    return most_lost;
}

// A step lists up to 256 of the spans that it loses.
TEST(Pieces, FollowATearOfFewSpansInAStepOrOfMany) {
    for (int axis = 0; axis < 2; ++axis) {
        EXPECT_LT(follow_a_strip_as_it_parts(axis, 0.05), 256);
        EXPECT_GT(follow_a_strip_as_it_parts(axis, 1.4), 256);
    }
}

}  // namespace
}  // namespace tatter::test
