// The weave tile, and the sorting of yarns into cloth and strands. None of this needs a device.
#include <gtest/gtest.h>

#include <algorithm>

#include "render/cloth/interlacing.hpp"
#include "render/cloth/strands.hpp"
#include "render/cloth/weave_tile.hpp"
#include "render/sheets.hpp"

namespace tatter::render {
namespace {

Surface five_end_satin() {
    Surface sheet = flat_sheet(1);
    sheet.weave.rows = {"01111", "11011", "11110", "10111", "11101"};
    return sheet;
}

double mean(const Image& image, int channel) {
    double sum = 0;
    for (const Texel& texel : image.texels) {
        sum += texel[channel];
    }
    return sum / static_cast<double>(image.texels.size());
}

TEST(WeaveTile, ShowsTheTableOnTheFrontAndItsOppositeOnTheBack) {
    Surface oblong = flat_sheet(1);
    oblong.weave.rows = {"110100", "001011"};
    for (const Surface& sheet : {flat_sheet(1), five_end_satin(), oblong}) {
        const Weave& weave = sheet.weave;
        for (const Face face : {Face::front, Face::back}) {
            const Image tile = make_weave_tile(sheet, face).front();
            for (int i = 0; i < weave.ends() * weave.picks(); ++i) {
                const int end = i % weave.ends();
                const int pick = i / weave.ends();
                const Texel& center = tile.at(((2 * end) + 1) * tile.width / (2 * weave.ends()),
                                              ((2 * pick) + 1) * tile.height / (2 * weave.picks()));
                EXPECT_EQ(center[0] > center[1],
                          weave.warp_on_top(end, pick) == (face == Face::front));
            }
        }
    }
}

TEST(WeaveTile, EveryLevelHasTheMeanOfTheWeave) {
    for (const Surface& sheet : {flat_sheet(1), five_end_satin()}) {
        const std::vector<Image> levels = make_weave_tile(sheet, Face::front);
        ASSERT_EQ(levels.back().texels.size(), 1);
        for (const Image& level : levels) {
            for (int channel = 0; channel < 4; ++channel) {
                EXPECT_NEAR(mean(level, channel), mean(levels.front(), channel), 1e-5);
            }
        }
    }
}

TEST(WeaveTile, WalesTooFineForALevelFadeRatherThanAlias) {
    const std::vector<Image> levels = make_weave_tile(flat_sheet(1), Face::front);
    const auto contrast = [](const Image& image) {
        const auto [low, high] =
            std::ranges::minmax(image.texels, {}, [](const Texel& texel) { return texel[0]; });
        return (high[0] - low[0]) / (high[0] + low[0]);
    };
    // A wale takes a whole repeat, so eight texels show it and two cannot.
    EXPECT_GT(contrast(levels[levels.size() - 4]), 0.25f);
    EXPECT_LT(contrast(levels[levels.size() - 2]), 0.02f);
}

Surface without_warps(float width) {
    Surface sheet = flat_sheet(10);
    change_crossings(sheet, {0, 0, width, 0.005f}, [](Crossing& crossing) { crossing.warp = 0; });
    return sheet;
}

TEST(Interlacing, ThreeMissingWarpsLeaveFloatsAndFourLeaveThreads) {
    const Interlacing floats = find_interlacing(without_warps(0.0015f));
    EXPECT_EQ(std::ranges::count(floats.cloth, 0), 0);
    EXPECT_TRUE(floats.loose.empty());

    const Interlacing threads = find_interlacing(without_warps(0.002f));
    EXPECT_EQ(std::ranges::count(threads.cloth, 0), 4 * 10);
    EXPECT_EQ(std::ranges::count(threads.loose, 0, &YarnRun::axis), 10);
    EXPECT_EQ(std::ranges::count(threads.loose, 1, &YarnRun::axis), 2 * 4);
}

TEST(Interlacing, AnEmptyOverhangIsNoHole) {
    Surface sheet = flat_sheet(10);
    cut_hole(sheet, {-1, -1, 1, 1});
    change_crossings(sheet, {-0.02f, -0.02f, 0.02f, 0.02f},
                     [](Crossing& crossing) { crossing = {255, 255, 0, 0}; });
    EXPECT_EQ(std::ranges::max(find_interlacing(sheet).holes), 0);
}

// How many picks and warps pass through the plane at `x`.
std::array<int, 2> yarns_through(const Surface& sheet, float x) {
    const Strands strands = build_strands(sheet, build_mesh(sheet), find_interlacing(sheet).loose);
    std::array<int, 2> count = {};
    // A length of a strand is two triangles, and the first has both its ends.
    for (std::size_t i = 0; i < strands.indices.size(); i += 6) {
        const StrandVertex& from = strands.vertices[strands.indices[i]];
        const StrandVertex& to = strands.vertices[strands.indices[i + 2]];
        count[from.is_warp > 0 ? 1 : 0] += (from.position.x < x) != (to.position.x < x) ? 1 : 0;
    }
    return count;
}

TEST(Strands, OnlyWholePicksCrossAGapingSpanAndNothingCrossesACut) {
    Surface sheet = flat_sheet(4);
    pull_apart(sheet, 2, 0.03f, false);
    EXPECT_EQ(yarns_through(sheet, 0.017f), (std::array{32, 0}));

    change_crossings(sheet, {0.0005f, 0, 0.001f, 0.005f}, [](Crossing& one) { one.weft = 0; });
    EXPECT_EQ(yarns_through(sheet, 0.017f), (std::array{22, 0}));

    pull_apart(sheet, 2, 0, true);
    EXPECT_EQ(yarns_through(sheet, 0.017f), (std::array{0, 0}));
}

TEST(Strands, EveryPickLeftInAHoleBridgesIt) {
    EXPECT_EQ(yarns_through(without_warps(0.016f), 0.0081f)[0], 10);
}

TEST(Strands, StayFiniteAndNearTheSheetWithOneYarnASpan) {
    Surface sheet = flat_sheet(6);
    sheet.yarns_per_span = {1, 1};
    sheet.crossings.resize(sheet.nodes.size());
    for (const int end : {0, 1, 2, 3, 6}) {
        sheet.crossings[(3 * 7) + end].warp = 0;
    }
    pull_apart(sheet, 0, 0.004f, true);
    pull_apart(sheet, 5, 0.004f, false);
    const Strands strands = build_strands(sheet, build_mesh(sheet), find_interlacing(sheet).loose);
    ASSERT_FALSE(strands.vertices.empty());
    for (const StrandVertex& vertex : strands.vertices) {
        ASSERT_LT(length(vertex.position), 0.05f);
        ASSERT_NEAR(length(vertex.tangent), 1, 1e-3f);
    }
}

}  // namespace
}  // namespace tatter::render
