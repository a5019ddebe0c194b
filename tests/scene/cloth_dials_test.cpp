// The simulation that a `.paper` file's cloth dials stand for.
#include <cmath>

#include "paper_support.hpp"
#include "scene/describe.hpp"
#include "scene/papers.hpp"

namespace tatter::test {
namespace {

// 0.63 x 0.84 m, so the diagonal is 5 units. The bottom edge is at -2.
SceneFile cloth(const Words& overrides = {}) {
    return paper(R"({"sheet": {"width": 3, "height": 4}, "stock": "kraft",
                     "physics": {"type": "cloth", "floor": -5}})",
                 overrides);
}

TEST(ClothDials, BecomeSiQuantities) {
    const SceneFile file = cloth({"physics.wind=0.5", "physics.gravity=2"});
    const Scene& scene = file.scene;
    EXPECT_EQ(file.warnings, Words());
    EXPECT_TRUE(scene.sheets[0].simulate);
    EXPECT_FALSE(scene.sheets[0].grid);
    EXPECT_EQ(scene.gravity, (Triple{0, -19.62, 0}));
    EXPECT_NEAR(length(to_vec(scene.air.wind)), 0.55, 1e-12);
    EXPECT_GT(scene.air.wind[2], 0);
    EXPECT_DOUBLE_EQ(scene.air.wind[0], 2 * scene.air.wind[2]);
    EXPECT_EQ(scene.air.gusts, 0.85);
    ASSERT_EQ(scene.colliders.size(), 1U);
    EXPECT_EQ(scene.colliders[0].type, ColliderType::plane);
    EXPECT_EQ(scene.colliders[0].normal, (Triple{0, 1, 0}));
    EXPECT_DOUBLE_EQ(scene.colliders[0].point[1], -1.05);
    EXPECT_EQ(scene.colliders[0].friction, 0.5);
}

TEST(ClothDials, StiffnessSpansThreeDecadesBelowTheStock) {
    const Pair stock = paper_material("kraft")->bending;
    for (const auto& [dial, share] : {std::pair{"1", 1.0}, {"0.75", 0.0316228}, {"0", 0.001}}) {
        const Scene scene = cloth({std::string("physics.stiffness=") + dial}).scene;
        for (int axis = 0; axis < 2; ++axis) {
            EXPECT_NEAR(scene.sheets[0].material.bending[axis] / stock[axis], share, 1e-7);
        }
    }
}

TEST(ClothDials, PinsLieOnTheTopEdge) {
    const Rect left = {-0.315, 0.42, -0.315, 0.42};
    const std::vector<std::pair<std::string, std::vector<Rect>>> cases = {
        {"top-edge", {{-0.315, 0.42, 0.315, 0.42}}},
        {"top-corners", {left, {0.315, 0.42, 0.315, 0.42}}},
        {"corner", {left}},
        {"none", {}},
    };
    for (const auto& [name, expected] : cases) {
        const Scene scene = cloth({"physics.pins=" + name}).scene;
        std::vector<Rect> rects;
        for (const HoldSpec& pin : scene.sheets[0].pins) rects.push_back(pin.rect);
        EXPECT_EQ(rects, expected) << name;
    }
}

TEST(ClothDials, TheFloorShowsOnlyIfTheSheetCanReachIt) {
    const auto shows = [](const std::string& pins, const std::string& floor) {
        return cloth({"physics.pins=" + pins, "physics.floor=" + floor}).scene.colliders[0].visible;
    };
    EXPECT_TRUE(shows("none", "-5"));
    EXPECT_TRUE(shows("corner", "-2.9"));  // the far corner swings down to -3
    EXPECT_FALSE(shows("corner", "-3.1"));
    for (const std::string pins : {"top-edge", "top-corners"}) {
        EXPECT_TRUE(shows(pins, "-2"));
        EXPECT_FALSE(shows(pins, "-2.1"));
    }
}

TEST(ClothDials, AFloorThroughTheSheetIsLoweredToJustUnderIt) {
    const SceneFile file = cloth({"physics.floor=-1", "sheet.thickness=2"});
    EXPECT_TRUE(mentions(joined(file.warnings), {"physics.floor", "lowered to -2.01"}));
    const double gap = -0.42 - file.scene.colliders[0].point[1];
    EXPECT_GT(gap, 2e-3);
    EXPECT_LT(gap, 5e-3);
    EXPECT_EQ(file.full->at("physics")["floor"], -1);
    EXPECT_EQ(cloth({"physics.floor=-2"}).warnings, Words());
}

TEST(ClothDials, SegmentsGiveTheGridUpToACap) {
    const SceneFile most = cloth({"sheet.segments=64"});
    const SceneFile more = cloth({"sheet.segments=65"});
    EXPECT_EQ(most.warnings, Words());
    EXPECT_TRUE(mentions(joined(more.warnings), {"sheet.segments", "lowered to 64"}));
    EXPECT_EQ(most.scene.sheets[0].grid, (std::array{65, 65}));
    EXPECT_EQ(more.scene.sheets[0].grid, (std::array{65, 65}));
    EXPECT_EQ(cloth({"sheet.segments=2"}).scene.sheets[0].grid, (std::array{3, 3}));
}

TEST(ClothDials, AtTheirExtremesStayWithinWhatASceneAllows) {
    for (const Words& dials :
         {Words{"sheet.thickness=0", "physics.stiffness=0", "sheet.width=0.005",
                "physics.gravity=0"},
          Words{"sheet.height=20", "physics.wind=1", "physics.floor=0", "sheet.segments=256"}}) {
        const std::string text = scene_text(cloth(dials).scene);
        EXPECT_EQ(scene_text(parse_scene(text, "a.tatter")), text);
    }
    const SceneFile speck = cloth({"sheet.width=1e-6"});
    EXPECT_FALSE(speck.scene.sheets[0].simulate);
    EXPECT_TRUE(mentions(joined(speck.warnings), {"physics: has no effect"}));
}

}  // namespace
}  // namespace tatter::test
