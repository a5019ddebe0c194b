// Wear from a picture.
#include "sheet/wear.hpp"

#include <gtest/gtest.h>

#include <algorithm>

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

}  // namespace
}  // namespace tatter::test
