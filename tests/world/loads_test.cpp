// Loads and round outlines, against Newton's laws, the beam and the circular plate.
#include <gtest/gtest.h>

#include <numbers>

#include "scene/load.hpp"
#include "support/messages.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

// The keys of one sheet, with no gravity and no air.
Scene lone(const std::string& keys, const std::vector<std::string>& overrides = {}) {
    return parse_scene(
        R"({"tatter": 1, "gravity": [0, 0, 0], "air": {"density": 0}, "sheets": [{)" + keys + "}]}",
        "lone.tatter", overrides);
}

TEST(Loads, GiveTheirImpulseAndWakeASheet) {
    World world(lone(R"("size": [0.03, 0.03], "loads": [
        {"rect": [-1, -1, 1, 1], "force": [0, 0, 0.001], "start": 0.6, "ramp": 0.2, "release": 1},
        {"rect": [-1, -1, 1, 1], "force": [0.001, 0, 0], "start": 0.7, "ramp": 0.1, "release": 1}])"),
                on(Backend::cpu, 1));
    run_until(world, 0.55);
    EXPECT_TRUE(world.asleep());
    run_until(world, 1.1);
    const Vec3d impulse = velocity_of(world, 0) * first_sheet(world).mass;
    EXPECT_NEAR(impulse.z, 0.3e-3, 1e-5);
    EXPECT_NEAR(impulse.x, 0.25e-3, 1e-5);
}

TEST(Loads, BendABeamAndLeaveAHandItsHold) {
    const std::string beam = R"("size": [0.1, 0.02], "grid": [33, 4],
        "material": {"base": "office-paper", "poisson": 0}, "clamps": [{"rect": [-0.05, -1, -0.05, 1]}],
        "loads": [{"rect": [0.05, -1, 0.05, 1], "force": [0, 0, 1e-4]}])";
    World free(lone(beam, {"damping=40"}), on(Backend::cpu, 1));
    run_until(free, 0.6);
    EXPECT_NEAR(free.probe(0, {0.05, 0}).z / (1e-4 * 1e-3 / (3 * 4e-4 * 0.02)), 1, 0.02);

    World held(lone(beam + R"(, "grabs": [{"at": [0.05, 0]}])"), on(Backend::cpu, 1));
    run_until(held, 0.2);
    EXPECT_LT(length(held.probe(0, {0.05, 0}) - Vec3d{0.05, 0, 0}), 1e-5);
}

TEST(Loads, AreRefusedOffTheSheetOrReleasedBeforeTheyStart) {
    const auto refusal = [](const std::string& load) {
        return message_of<InputError>(
            [&] { lone(R"("loads": [{"force": [1, 0, 0], )" + load + "}]"); });
    };
    EXPECT_TRUE(mentions(refusal(R"("rect": [2, 2, 3, 3])"), {"loads.0.rect", "must touch"}));
    EXPECT_TRUE(mentions(refusal(R"("rect": [0, 0, 0, 0], "start": 1, "release": 1)"),
                         {"loads.0.release"}));
}

TEST(RoundSheets, AreOnePieceWithTheMassOfAnEllipse) {
    for (const char* const keys :
         {R"("size": [0.12, 0.08], "material": "card")", R"("size": [0.12, 0.08])",
          R"("size": [0.02, 0.016], "yarnsPerSpan": [1, 1])"}) {
        World world(lone(std::string(keys) + R"(, "round": true)"), on(Backend::cpu, 1));
        world.step();
        const SheetSpec& sheet = world.scene().sheets[0];
        const double area = std::numbers::pi / 4 * sheet.size[0] * sheet.size[1];
        EXPECT_NEAR(first_sheet(world).mass / (sheet.material.areal_density * area), 1, 0.02)
            << keys;
        EXPECT_EQ(first_sheet(world).pieces, 1) << keys;
    }
}

// Kirchhoff's plate of radius a, clamped at a / 2 and with no Poisson effect, sags at 0.95 a by
// 0.008369 q a^4 / D.
TEST(RoundSheets, SagEvenlyFromARoundClamp) {
    World world(lone(R"("size": [0.16, 0.16], "round": true, "grid": [41, 41],
        "material": {"base": "office-paper", "poisson": 0},
        "clamps": [{"rect": [-0.04, -0.04, 0.04, 0.04], "round": true}])",
                     {"gravity=[0,0,-1]", "damping=150"}),
                on(Backend::cpu, 1));
    run_until(world, 0.15);
    for (const double angle : {0.0, 0.4, 0.785, 2.0})
        EXPECT_NEAR(-world.probe(0, {0.076 * std::cos(angle), 0.076 * std::sin(angle)}).z /
                        (0.08 * std::pow(0.08, 4) / 4e-4) / 0.008369,
                    1, 0.08)
            << angle;
}

}  // namespace
}  // namespace tatter::test
