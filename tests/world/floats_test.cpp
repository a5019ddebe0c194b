// How a drawdown lies on the cloth, and what it does to the mechanics.
#include "sheet/floats.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "sheet/warping.hpp"
#include "world/swatches.hpp"

namespace tatter::test {
namespace {

using Rows = std::vector<std::string>;

// Each pick is the last one, moved along by `step` ends.
Rows stepped(std::string pick, int step) {
    Rows rows;
    for (std::size_t k = 0; k < pick.size(); ++k) {
        rows.push_back(pick);
        std::rotate(pick.begin(), pick.end() - step, pick.end());
    }
    return rows;
}

struct Bound {
    Rows rows;
    double binding;  // a yarn changes face twice in a repeat, and denim's repeat is 4
};

std::vector<Bound> plain_twill_and_satins() {
    return {{stepped("10", 1), 2},
            {stepped("1100", 1), 1},
            {stepped("11110", 2), 0.8},
            {stepped("11111110", 3), 0.5}};
}

std::vector<float> binding_on(const SheetSpec& sheet) {
    return binding_of(lay_weave(sheet.material, Lattice::of(sheet)), Lattice::of(sheet));
}

TEST(Floats, LeaveDenimExactlyAsItIs) {
    for (const std::array<int, 2> yarns_per_span : {std::array{9, 6}, {3, 2}, {1, 1}, {7, 23}}) {
        SheetSpec sheet = swatch(0.05, 0.05).sheets[0];
        sheet.yarns_per_span = yarns_per_span;
        for (const float pressure : weave_yarns(sheet).pressure) ASSERT_EQ(pressure, 1.0f);
    }
}

TEST(Floats, LongerOnesShearMoreEasily) {
    for (const auto& [rows, binding] : plain_twill_and_satins()) {
        const double stiffness = trellis_stress({5 * degree}, rows)[0] / (5 * degree);
        RecordProperty("repeat" + std::to_string(rows.size()), std::to_string(stiffness));
        EXPECT_NEAR(stiffness, 55 * binding, 0.04 * 55 * binding) << rows.size();
    }
}

TEST(Floats, LongerOnesPullOutMoreEasily) {
    constexpr double lap = 0.0105;
    constexpr double of_denim = 151 * lap * 0.021 / 0.38e-3 / 2;  // N, for half of the warps
    for (const auto& [rows, binding] : plain_twill_and_satins()) {
        Scene scene = lapped_strip(1, lap);
        scene.sheets[0].material.weave = rows;
        World world(scene, {});
        run_until(world, 4);
        const double force = first_sheet(world).clamps[1].peak_force;
        RecordProperty("repeat" + std::to_string(rows.size()), std::to_string(force));
        EXPECT_NEAR(force, of_denim * binding, 0.1 * of_denim * binding) << rows.size();
    }
}

TEST(Floats, BindEachStripeOfAMixedDraftByItself) {
    SheetSpec sheet = swatch(0.06, 0.02).sheets[0];
    sheet.yarns_per_span = {8, 8};
    sheet.material.weave.clear();
    const Rows satin = stepped("11111110", 3);
    for (int pick = 0; pick < 8; ++pick) {
        std::string& row = sheet.material.weave.emplace_back();
        for (int k = 0; k < 20; ++k) row += pick % 2 == 0 ? "10" : "01";
        for (int k = 0; k < 5; ++k) row += satin[pick];
    }
    const std::vector<float> binding = binding_on(sheet);
    EXPECT_FLOAT_EQ(binding[2], 2);
    EXPECT_FLOAT_EQ(binding[7], 0.5);
}

TEST(Floats, YarnsThatNeverInterlaceStillHang) {
    Scene scene = swatch(0.04, 0.04);
    scene.gravity = {0, -9.81, -2};
    SheetSpec& sheet = scene.sheets[0];
    sheet.material.weave = Rows(40, std::string(40, '0'));
    sheet.material.weave[0][0] = '1';
    sheet.pins = {side(sheet, 1, 1)};
    World world(scene, {});
    run_until(world, 0.5);
    EXPECT_EQ(world.report().recoveries, 0);
    EXPECT_EQ(first_sheet(world).pieces, 1);
    EXPECT_NEAR(world.probe(0, {0, -0.02}).y, -0.02, 0.004);
}

TEST(Threads, ThickerOnesPullByTheirCrossSection) {
    Scene scene = strip(1, 0.02, 0.03, {row_along(1, 0.25, 0.0006)});
    const auto pull = [&] {
        World world(scene, {});
        run_until(world, 0.3);
        return first_sheet(world).clamps[1].reaction.y;
    };
    const double even = pull();
    scene.sheets[0].material.warp_threads.sizes = {1, 1, 2};
    EXPECT_NEAR(pull() / even, (1 + 1 + 4) / 3.0, 0.01);
}

TEST(Threads, EndOneAndPickOneLieAtTheFirstCorner) {
    SheetSpec sheet = swatch(0.0342, 0.0348).sheets[0];  // 10 spans each way
    MaterialSpec& material = sheet.material;
    material.weave = {"11000", "10100", "00111"};
    material.first_corner = "top-right";
    material.warp_threads.colors = {{255, 0, 0}, {0, 128, 0}};
    material.weft_threads.sizes = {2, 1, 1, 1};
    const Weave weave = lay_weave(material, Lattice::of(sheet));
    EXPECT_EQ(weave.ends(), 10);
    EXPECT_EQ(weave.picks(), 12);
    EXPECT_FALSE(weave.ring_dyed);
    // The last crossings on the sheet, past the 4 ends and 3 picks that overhang its first node.
    constexpr int right = 94;
    constexpr int top = 62;
    for (int k = 0; k < 400; ++k) {
        const int end = k % 20;
        const int pick = k / 20;
        ASSERT_EQ(weave.warp_on_top(right - end, top - pick),
                  material.weave[pick % 3][end % 5] == '1');
    }
    EXPECT_EQ(weave.warp_thread(right).color[0], 1);
    EXPECT_NEAR(weave.warp_thread(right - 1).color[1], 0.2159, 1e-4);  // sRGB 128
    EXPECT_EQ(weave.weft_thread(top).thickness, 2);
    EXPECT_EQ(weave.weft_thread(top - 1).thickness, 1);
}

TEST(Threads, TheSurfaceGetsTheShortestRepeat) {
    SheetSpec sheet;
    sheet.material.weave = stepped("111011101110", 1);
    EXPECT_EQ(lay_weave(sheet.material, Lattice::of(sheet)).rows, MaterialSpec().weave);
}

}  // namespace
}  // namespace tatter::test
