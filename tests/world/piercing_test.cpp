#include "sheet/piercing.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/triangles.hpp"

namespace tatter::test {
namespace {

// A rough sheet with some cells missing. Its triangles join the others.
PlacedCells rough_sheet(std::mt19937& random, float height, std::vector<Triangle>& triangles) {
    std::uniform_real_distribution<float> bump(-0.4f, 0.4f);
    const int width = 2 + static_cast<int>(random() % 5);
    const int rows = 2 + static_cast<int>(random() % 5);
    const int first = 100 * static_cast<int>(triangles.size());
    PlacedCells sheet = {{width, rows}, {}, {}};
    for (int node = 0; node < width * rows; ++node) {
        const int row = node / width;
        sheet.positions.push_back({static_cast<float>(node % width) + bump(random),
                                   static_cast<float>(row) + bump(random), height + bump(random)});
        sheet.whole.push_back(random() % 4 == 0 ? 0 : 1);
    }
    for (int node = 0; node < width * (rows - 1); ++node) {
        if (node % width == width - 1 || sheet.whole[node] == 0) continue;
        for (const int side : {1, width}) {
            Triangle& triangle = triangles.emplace_back();
            for (int k = 0; const int corner : {node, node + side, node + width + 1}) {
                triangle.nodes[k] = first + corner;
                triangle.at[k++] = vec_cast<double>(sheet.positions[corner]);
            }
        }
    }
    return sheet;
}

TEST(Piercing, AgreesWithOrientationTestsOnRoughSheets) {
    constexpr int cases = 400;
    std::mt19937 random(7);
    int pierced = 0;
    for (int k = 0; k < cases; ++k) {
        std::vector<Triangle> triangles;
        const std::array sheets = {rough_sheet(random, 0, triangles),
                                   rough_sheet(random, 0.45f, triangles)};
        bool expected = false;
        for_each_crossing(triangles, [&](const Triangle&, const Triangle&) { expected = true; });
        EXPECT_EQ(any_cell_is_pierced(sheets), expected) << k;
        pierced += expected ? 1 : 0;
    }
    EXPECT_GT(pierced, cases / 10);
    EXPECT_LT(pierced, cases - (cases / 10));
}

}  // namespace
}  // namespace tatter::test
