// Wear, from a picture or in a zone.
#include "sheet/wear.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "sheet/yarn_field.hpp"
#include "world/swatches.hpp"

namespace tatter::test {
namespace {

// Black, 20 x 20, with a square of 4 x 4 about this pixel corner, counted from the top left.
std::shared_ptr<const WearMap> spot(int x, int y, std::uint8_t level) {
    WearMap map = {20, 20, std::vector<std::uint8_t>(400)};
    for (int k = 0; k < 16; ++k) map.levels[((y - 2 + (k / 4)) * 20) + x - 2 + (k % 4)] = level;
    return std::make_shared<WearMap>(map);
}

TEST(PicturedWear, TheTearStartsWhereThePictureIsLight) {
    for (const auto& [x, y] : {std::pair{5, 6}, {15, 7}, {8, 14}}) {
        Scene scene = strip(1, 0.06, 0.06, {row_along(1, 1, 0.006)});
        SheetSpec& sheet = scene.sheets[0];
        sheet.material.scatter = 1;
        sheet.wear.amount = 1;
        sheet.wear.map = spot(x, y, 150);  // not so worn that any yarn is gone
        World world(scene, {});
        while (first_sheet(world).broken_warps == 0 && world.time() < 1) world.step();

        const Lattice& lattice = world.sheet(0).lattice();
        const Surface& surface = world.surface(0);
        int gaps = 0;
        for (int k = 0; k < std::ssize(surface.crossings); ++k) {
            if (surface.crossings[k].warp != 0) continue;
            ++gaps;
            EXPECT_NEAR(lattice.coordinate(0, lattice.crossing_place(0, k % surface.ends())),
                        (x - 10) * 0.003, 0.009);
            EXPECT_NEAR(lattice.coordinate(1, lattice.crossing_place(1, k / surface.ends())),
                        (10 - y) * 0.003, 0.009);
        }
        EXPECT_GT(gaps, 0);
    }
}

TEST(PicturedWear, FillsItsRectangleAndIsScaledByTheAmount) {
    SheetSpec sheet;
    sheet.wear.amount = 1;
    sheet.wear.map = std::make_shared<WearMap>(WearMap{1, 1, {255}});
    sheet.wear.rect = {0.1, -0.15, 0.2, -0.05};
    EXPECT_EQ(wear_at(sheet, {0, 0}).depth, 0);  // the middle of the procedural zone
    EXPECT_EQ(wear_at(sheet, {0.15, -0.04}).depth, 0);
    const double full = wear_at(sheet, {0.15, -0.1}).depth;
    EXPECT_GT(full, 0.7);
    sheet.wear.amount = 0.5;
    EXPECT_DOUBLE_EQ(wear_at(sheet, {0.15, -0.1}).depth, full / 2);
}

TEST(PicturedWear, WhiteTakesSomeOfTheWarpAndLeavesTheWeft) {
    SheetSpec sheet = swatch(0.06, 0.06).sheets[0];
    sheet.wear.amount = 1;
    sheet.wear.map = std::make_shared<WearMap>(WearMap{1, 1, {255}});
    YarnField yarns = weave_yarns(sheet);
    for (int axis = 0; axis < 2; ++axis)
        open_gaps(Lattice::of(sheet), axis, yarns.families[axis].gaps, yarns.crossings);
    const auto bare = std::ranges::count(yarns.crossings, 0, &Crossing::warp);
    EXPECT_GT(bare, std::ssize(yarns.crossings) / 10);
    EXPECT_LT(bare, std::ssize(yarns.crossings) * 6 / 10);
    EXPECT_EQ(std::ranges::count(yarns.crossings, 0, &Crossing::weft), 0);
}

TEST(PicturedWear, APictureThatWasNotDecodedIsNotTakenForTheZone) {
    SheetSpec sheet;
    sheet.wear.amount = 1;
    sheet.wear.image = "/knee.png";
    EXPECT_THROW(wear_at(sheet, {0, 0}), std::invalid_argument);
}

SheetSpec worn_zone() {
    SheetSpec sheet = swatch(0.1, 0.1).sheets[0];
    sheet.wear.radii = {0.05, 0.04};
    sheet.wear.amount = 1;
    return sheet;
}

TEST(WornZone, TakesSectionAndStrengthTogetherAndTwiceAsMuchOfTheWarp) {
    const SheetSpec sheet = worn_zone();
    const YarnField yarns = weave_yarns(sheet);
    const Crossing worst = std::ranges::max(yarns.crossings, {}, &Crossing::wear);
    const double wear = worst.wear / 255.0;
    ASSERT_GT(wear, 0.9);
    const double warp = 1 - (0.9 * std::pow(wear, 1.25));
    const double weft = 1 - (0.45 * std::pow(wear, 1.3));
    EXPECT_NEAR(worst.warp / 255.0, warp, 0.005);
    EXPECT_NEAR(worst.weft / 255.0, weft, 0.005);
    EXPECT_GT(worst.fading, 200);
    EXPECT_NEAR(std::ranges::min(yarns.families[1].strength), 11 * warp, 0.05);
    EXPECT_NEAR(std::ranges::min(yarns.families[0].strength), 8.5 * weft, 0.05);
    EXPECT_FLOAT_EQ(yarns.families[1].strength[0], 11);
    EXPECT_FLOAT_EQ(yarns.families[0].strength[0], 8.5);
}

TEST(WornZone, IsCellsBetweenNearlySoundWallsAndFadesWhereItIsRubbed) {
    SheetSpec sheet = worn_zone();
    sheet.wear.radii = {1, 1};
    int cells = 0;
    bool in_cell = false;
    for (int step = -2000; step < 2000; ++step) {
        const Wear wear = wear_at(sheet, {step * 1e-4, 0});
        ASSERT_GT(wear.fading, 0.5);
        if (in_cell ? wear.depth < 0.25 : wear.depth > 0.75) {
            in_cell = !in_cell;
            cells += in_cell ? 1 : 0;
        }
    }
    EXPECT_NEAR(cells * sheet.wear.cell_size / 0.4, 1.2, 0.5);
    EXPECT_EQ(wear_at(sheet, {2, 0}).depth + wear_at(sheet, {2, 0}).fading, 0);
}

TEST(WornZone, ItsWallsOutlastTheOpeningsBetweenThem) {
    for (const int seed : {1, 2, 3}) {
        Scene scene = strip(1, 0.09, 0.06, {row_along(1, 1, 0.012)});
        SheetSpec& sheet = scene.sheets[0];
        sheet.seed = seed;
        sheet.wear.amount = 1;
        sheet.wear.radii = {1, 1};
        sheet.wear.cell_size = 0.03;
        World world(scene, on(Backend::cpu, 1));
        const auto before = world.surface(0).crossings;  // wear has already taken some
        while (first_sheet(world).broken_warps < 50 && world.time() < 1) world.step();

        const Lattice& lattice = world.sheet(0).lattice();
        const Surface& surface = world.surface(0);
        std::array<double, 2> crossings = {};  // in the cells, and on the walls
        std::array<double, 2> gaps = {};
        for (int k = 0; k < std::ssize(surface.crossings); ++k) {
            if (before[k].warp == 0) continue;
            const Pair at = {lattice.coordinate(0, lattice.crossing_place(0, k % surface.ends())),
                             lattice.coordinate(1, lattice.crossing_place(1, k / surface.ends()))};
            const int on_wall = wear_at(sheet, at).depth < 0.4 ? 1 : 0;
            ++crossings[on_wall];
            gaps[on_wall] += surface.crossings[k].warp == 0 ? 1 : 0;
        }
        EXPECT_GE(first_sheet(world).broken_warps, 50) << seed;
        EXPECT_LT(gaps[1] / crossings[1], 0.2 * gaps[0] / crossings[0]) << seed;
    }
}

}  // namespace
}  // namespace tatter::test
