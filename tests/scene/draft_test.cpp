// Scenes that name a draft or a picture of wear, and the scene that a draft stands for.
#include <gtest/gtest.h>

#include "paint/images/maps.hpp"
#include "scene/describe.hpp"
#include "scene/load.hpp"
#include "scene/wif_sample.hpp"
#include "support/dice.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"
#include "world/scenes.hpp"

namespace tatter::test {
namespace {

using Rows = std::vector<std::string>;

class Drafts : public testing::Test {
protected:
    std::string scene_file(const std::string& sheet) const {
        return scratch.write("scene.tatter", R"({"tatter": 1, "sheets": [{)" + sheet + "}]}");
    }

    MaterialSpec material_of(const std::string& wif, const std::string& more = "") const {
        scratch.write("my draft.wif", wif);
        return load_scene(scene_file(R"("material": {"draft": "my draft.wif")" + more + "}"))
            .sheets[0]
            .material;
    }

    std::string mistake_in(const std::string& sheet) const {
        return message_of<InputError>([&] {
            Scene scene = load_scene(scene_file(sheet));
            read_maps(scene);
        });
    }

    Scratch scratch;
};

TEST_F(Drafts, ASceneFindsItsDraftBesideItAndOverridesIt) {
    const MaterialSpec material =
        material_of(sample_wif(), R"(, "weft": {"colors": ["navy"], "strength": 2})");
    EXPECT_EQ(material.weave, (Rows{"11001", "01100", "00110"}));
    EXPECT_EQ(material.first_corner, "top-right");
    EXPECT_EQ(material.warp.spacing, 1.27e-3);
    EXPECT_EQ(material.warp_threads.colors, (std::vector<Dye>{{255, 0, 51}}));
    EXPECT_EQ(material.weft_threads.colors, (std::vector<Dye>{{0, 0, 128}}));
    EXPECT_EQ(material.weft.strength, 2);
    const MaterialSpec plain = material_of(sample_wif(), R"(, "weave": ["10", "01"])");
    EXPECT_EQ(plain.weave, (Rows{"10", "01"}));
    EXPECT_EQ(plain.first_corner, "bottom-left");
}

TEST_F(Drafts, DenimIsJustTheThreeOneDraft) {
    Scene drafted = load_scene(
        scene_file(R"("material": {"draft": "denim-twill", "firstCorner": "bottom-left"})"));
    drafted.sheets[0].material.draft.clear();
    EXPECT_EQ(scene_text(drafted), scene_text(load_scene(scene_file(""))));
}

TEST_F(Drafts, FiguresFollowTheSizeOfTheYarn) {
    const auto sized = [&](const std::string& centimetres) {
        return material_of(
            sample_wif("Inches\nSpacing=0.05", "Centimeters\nSpacing=" + centimetres));
    };
    const MaterialSpec fine = sized("0.07");  // denim's warp: 84 tex, 11 N and 4.5e-8 N m^2
    EXPECT_EQ(fine.weft.strength, 11);
    EXPECT_NEAR(fine.areal_density, 2 * 84e-6 / 0.7e-3, 1e-4);
    EXPECT_NEAR(fine.bending[0] * 0.7e-3, 4.5e-8, 1e-10);
    const MaterialSpec coarse = sized("0.14");
    EXPECT_EQ(coarse.warp.strength, 44);
    EXPECT_EQ(coarse.weft.straight_stiffness, 4 * fine.weft.straight_stiffness);
    EXPECT_NEAR(coarse.areal_density / fine.areal_density, 2, 0.002);
    EXPECT_NEAR(coarse.thickness / fine.thickness, 2, 0.002);
    EXPECT_NEAR(coarse.bending[1] / fine.bending[1], 4, 0.004);
}

TEST_F(Drafts, ThickAndThinThreadsKeepTheirWidths) {
    const MaterialSpec material = material_of(sample_wif() + "[WARP THICKNESS]\n2=0.1");
    ASSERT_EQ(material.warp_threads.sizes.size(), 5U);
    EXPECT_NEAR(material.warp.width * material.warp_threads.sizes[0], 1.27e-3, 2e-6);
    EXPECT_NEAR(material.warp.width * material.warp_threads.sizes[1], 2.54e-3, 2e-6);
}

TEST_F(Drafts, ADraftsSceneFitsTheSizeThatIsSet) {
    const SheetSpec sheet =
        load_scene("twill", {"sheets.0.size=[0.1,0.3]", "sheets.0.seed=4"}).sheets[0];
    EXPECT_EQ(sheet.size, (Pair{0.1, 0.3}));
    EXPECT_EQ(sheet.seed, 4);
    EXPECT_LT(sheet.pins.at(0).rect[1], 0.15);
    EXPECT_GT(sheet.pins.at(0).rect[3], 0.15);
}

// Whatever is read must give a scene that reads back from another folder; the rest must say where.
TEST_F(Drafts, AMangledFileIsWovenOrRefusedByLine) {
    const Rows scraps = {"=",
                         ",",
                         "\n",
                         "[",
                         "]",
                         ";",
                         "0",
                         "9",
                         "-",
                         ".",
                         "e9",
                         "e-3",
                         "\xe9",
                         "00",
                         "1e308",
                         "\n[LIFTPLAN]\n",
                         "\n[WEFT SPACING]\n",
                         "\n[WARP THICKNESS]\n",
                         "\n[WEFT COLORS]\n"};
    Dice dice(11);
    const auto below = [&](std::size_t count) {
        return static_cast<std::size_t>(dice.between(0, static_cast<double>(count)));
    };
    int woven = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::string text = sample_wif();
        for (int change = 0; change <= trial % 4; ++change)
            text.replace(below(text.size()), below(3), scraps[below(scraps.size())]);
        SCOPED_TRACE(text);
        std::string checked;
        try {
            checked = format_json(*load_file({scratch.write("mangled.wif", text)}).full);
        } catch (const InputError& error) {
            ASSERT_TRUE(mentions(error.what(), {"mangled.wif: [", "line "}));
            continue;
        }
        ASSERT_EQ(format_json(*parse_file(checked, {"again"}, "/").full), checked);
        ++woven;
    }
    EXPECT_GT(woven, 25);
    EXPECT_LT(woven, 175);
}

TEST_F(Drafts, TheirClothHangsWholeAndIsThenTornDownTheMiddle) {
    World world(load_scene("herringbone", {"sheets.0.yarnsPerSpan=[10,10]"}), on(Backend::cpu, 1));
    run_until(world, 1);
    EXPECT_EQ(first_sheet(world).broken_picks, 0);
    run_until(world, 2);
    const auto [width, height] = world.scene().sheets[0].size;
    EXPECT_GT(first_sheet(world).broken_picks, 0.1 * height / 1.1e-3);
    // Below the snip, points a tenth of the width apart have parted.
    const auto beside = [&](double side) { return world.probe(0, {side * width, 0.25 * height}); };
    EXPECT_GT(length(beside(-0.05) - beside(0.05)), 0.15 * width);
}

TEST_F(Drafts, APictureOfWearBecomesPlainLevels) {
    // A greyscale PNG of 2 x 2, with the rows 0, 255 and 128, 64.
    Scene scene = load_scene(scene_file(
        R"("wear": {"image": "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAADklEQVR4nGNg+M/Q4AAABUIBwHA2NtYAAAAASUVORK5CYII="})"));
    read_maps(scene);
    EXPECT_EQ(scene.sheets[0].wear.amount, 1);
    ASSERT_NE(scene.sheets[0].wear.map, nullptr);
    EXPECT_EQ(scene.sheets[0].wear.map->levels, (std::vector<std::uint8_t>{0, 255, 128, 64}));
}

TEST_F(Drafts, MistakesNameTheirKey) {
    scratch.write("bad.wif", sample_wif("5=1", "5=x"));
    const std::vector<std::pair<std::string, Rows>> cases = {
        {R"("material": {"draft": "bad.wif"})",
         {"material.draft", "bad.wif: [THREADING], line 26"}},
        {R"("material": {"draft": "gone.wif"})",
         {"material.draft", scratch / "gone.wif", "No such file"}},
        {R"("material": {"draft": "satn"})", {"material.draft", R"(mean "satin")"}},
        {R"("material": {"warp": {"colors": ["reddish"]}})", {"warp.colors.0", "CSS"}},
        {R"("wear": {"image": "knee.png"})", {"sheets.0.wear.image", "knee.png", "No such file"}},
        {R"("wear": {"rect": [0.1, 0, 0, 0.1]})", {"wear.rect", "x0 < x1"}},
        {R"("cuts": [{"from": [0, 0], "to": [0, 0]}])", {"cuts.0.to", "differ"}},
        {R"("cuts": [{"from": [0.2, 0.4], "to": [0.5, 0.1]}])", {"cuts.0", "must cross"}}};
    for (const auto& [sheet, parts] : cases) EXPECT_TRUE(mentions(mistake_in(sheet), parts));
}

}  // namespace
}  // namespace tatter::test
