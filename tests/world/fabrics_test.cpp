// The built-in cloths, and those that a user enters. The lab gives them their physical tests.
#include "scene/fabrics.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "scene/datasheet.hpp"
#include "scene/load.hpp"

namespace tatter::test {
namespace {

TEST(Fabrics, AreReadByNameAndWeighWhatTheirKindDoes) {
    for (const auto& [name, grams] :
         {std::pair<std::string, double>{"cotton", 120}, {"silk", 45}}) {
        const SheetSpec sheet = load_scene("denim", {"sheets.0.material=" + name}).sheets[0];
        EXPECT_FALSE(sheet.is_paper());
        EXPECT_NEAR(1000 * sheet.material.areal_density, grams, 1);
        EXPECT_LT(sheet.material.warp.width, sheet.material.warp.spacing);
        EXPECT_LT(sheet.material.weft.width, sheet.material.weft.spacing);
        const auto [across, up] = node_counts(sheet);
        EXPECT_LT(across * up, 65'000) << name;
    }
}

TEST(Fabrics, TakeABendingLengthAndAStripStrengthAfterTheirOtherKeys) {
    const MaterialSpec cloth =
        load_scene("denim", {R"(sheets.0.material={"stripStrength": [5000, 8000],
        "bendingLength": [0.02, 0.03], "arealDensity": 0.2, "scatter": 0, "warp": {"spacing": 0.0005}})"})
            .sheets[0]
            .material;
    EXPECT_NEAR(cloth.bending[0], 0.2 * 9.81 * 8e-6, 1e-8);
    EXPECT_NEAR(cloth.bending[1], 0.2 * 9.81 * 27e-6, 1e-8);
    EXPECT_NEAR(cloth.warp.strength, 4, 1e-3);
    EXPECT_NEAR(cloth.weft.strength, 2.9, 1e-3);
    EXPECT_NEAR(cloth.warp.strength / cloth.warp.straight_stiffness, 11.0 / 180, 1e-4);
    EXPECT_NEAR(strip_strength_of(cloth)[1], 8000, 2);
}

TEST(Fabrics, TheDenimPanelHasItsPublishedFigures) {
    const Scene scene = load_scene("denim");
    const SheetSpec& sheet = scene.sheets[0];
    const MaterialSpec& denim = sheet.material;
    const auto figures = [](const YarnSpec& yarn) {
        return std::array{yarn.strength, yarn.opening, yarn.width, yarn.height, yarn.wear_loss};
    };
    EXPECT_EQ(figures(denim.warp), (std::array{11.0, 0.4e-3, 0.7e-3, 0.26e-3, 0.9}));
    EXPECT_EQ(figures(denim.weft), (std::array{8.5, 0.4e-3, 0.4e-3, 0.16e-3, 0.45}));
    EXPECT_EQ((Pair{denim.thickness, denim.friction}), (Pair{0.7e-3, 0.45}));
    EXPECT_EQ(denim.weave, (std::vector<std::string>{"1110", "0111", "1011", "1101"}));
    EXPECT_EQ(scene.gravity, (Triple{0, 0, -9.81}));
    EXPECT_NEAR(sheet.rotation[2] * std::numbers::pi / 180, 0.06, 1e-5);
    EXPECT_EQ(sheet.frame.collar, 2);
    EXPECT_EQ(sheet.frame.compression, (Pair{0.025, -0.002}));
    EXPECT_EQ((Pair{sheet.frame.shear, sheet.frame.perturbation}), (Pair{0.06, 0.0025}));
}

}  // namespace
}  // namespace tatter::test
