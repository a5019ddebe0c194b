// The built-in cloths, and those that a user enters. The lab gives them their physical tests.
#include "scene/fabrics.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace tatter::test
