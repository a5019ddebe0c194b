// The keys of simulated paper, and of the solids and the air around it.
#include "paint/images/maps.hpp"
#include "paper_support.hpp"
#include "scene/describe.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

using Mistakes = std::vector<std::pair<std::string, Words>>;

SceneFile kraft(const Words& overrides) {
    return parse_file(R"({"tatter": 1, "sheets": [{"material": "kraft", "size": [0.2, 0.3]}]})",
                      {.name = "a.tatter", .overrides = overrides});
}

void expect_refused(const Mistakes& mistakes) {
    for (const auto& mistake : mistakes) {
        EXPECT_TRUE(
            mentions(message_of<InputError>([&] { kraft({mistake.first}); }), mistake.second));
    }
}

void expect_to_read_back(const SceneFile& file) {
    EXPECT_EQ(file.warnings, Words());
    for (const Json& written : {*file.full, *file.minimal}) {
        const SceneFile again = parse_file(format_json(written), {"b.tatter"});
        EXPECT_EQ(scene_text(again.scene), scene_text(file.scene));
        EXPECT_EQ(again.warnings, Words());
    }
}

TEST(Colliders, APinnedSheetOverAFloorReads) {
    const SceneFile file = parse_file(R"({
      "tatter": 1,
      "seconds": 4,
      "timestep": 0.008333333,
      "gravity": [0, -9.81, 0],
      "air": { "density": 1.2, "wind": [0, 0, 0] },
      "damping": 0,
      "sheets": [{
        "size": [0.21, 0.297],
        "grid": [43, 60],
        "material": { "base": "office-paper", "arealDensity": 0.08, "bending": 4e-4, "poisson": 0.3 },
        "position": [0, 0, 0],
        "rotation": [0, 0, 0],
        "pins": [{ "rect": [-0.105, 0.14, 0.105, 0.149] }],
        "grabs": [{ "at": [0.1, -0.14], "start": 0.2, "path": [[1.0, 0.1, 0, 0.05]], "release": 1.5 }]
      }],
      "colliders": [{ "type": "plane", "point": [0, -0.3, 0], "normal": [0, 1, 0], "friction": 0.4 }]
    })",
                                      {"a.tatter"});
    EXPECT_EQ(file.scene.colliders.at(0).point, (Triple{0, -0.3, 0}));
    expect_to_read_back(file);
}

TEST(Colliders, EachTypeHasItsOwnKeys) {
    const SceneFile file = kraft({R"(colliders=[
        {"type": "sphere", "center": [1, 2, 3], "radius": 0.2, "path": [[1, 0, 1, 0]]},
        {"type": "capsule", "from": [0, 0, -1], "to": [0, 0, 2], "visible": false},
        {"type": "box", "size": [1, 2, 3], "rotation": [0, 45, 0], "color": "teal"},
        {"type": "plane", "normal": [0, 3, 4], "friction": 2}])"});
    const std::vector<ColliderSpec>& solids = file.scene.colliders;
    ASSERT_EQ(solids.size(), 4U);
    EXPECT_EQ(solids[0].type, ColliderType::sphere);
    EXPECT_EQ(solids[0].point, (Triple{1, 2, 3}));
    EXPECT_EQ(solids[0].radius, 0.2);
    EXPECT_EQ(solids[0].path.at(0), (PathRow{1, 0, 1, 0}));
    EXPECT_EQ(solids[1].type, ColliderType::capsule);
    EXPECT_EQ(solids[1].point, Triple());
    EXPECT_EQ(solids[1].from, (Triple{0, 0, -1}));
    EXPECT_EQ(solids[1].to, (Triple{0, 0, 2}));
    EXPECT_FALSE(solids[1].visible);
    EXPECT_EQ(solids[2].type, ColliderType::box);
    EXPECT_EQ(solids[2].size, (Triple{1, 2, 3}));
    EXPECT_EQ(solids[2].rotation, (Triple{0, 45, 0}));
    EXPECT_EQ(solids[2].color, "teal");
    EXPECT_EQ(solids[3].type, ColliderType::plane);
    EXPECT_EQ(solids[3].normal, (Triple{0, 3, 4}));
    EXPECT_EQ(solids[3].friction, 2);
    EXPECT_TRUE(same_json(file.full->at("colliders")[0], R"({"type": "sphere", "radius": 0.2,
        "point": [1, 2, 3], "friction": 0.4, "path": [[1, 0, 1, 0]], "visible": true,
        "color": "#8a8f98"})"));
    expect_to_read_back(file);
}

TEST(Colliders, EitherNameOfThePointOverridesTheOther) {
    for (const auto& [given, set] :
         {std::pair<std::string, std::string>{"point", "center"}, {"center", "point"}}) {
        const SceneFile file = kraft({"colliders.0=box", "colliders.0." + given + "=[1,2,3]",
                                      "colliders.0." + set + ".1=7"});
        EXPECT_EQ(file.scene.colliders.at(0).point, (Triple{1, 7, 3}));
    }
}

TEST(Colliders, MistakesNameTheirKey) {
    Json many = Json::array();
    while (many.size() < 16) many.push_back({{"type", "box"}});
    EXPECT_EQ(kraft({"colliders=" + many.dump()}).scene.colliders.size(), 16U);
    many.push_back({{"type", "box"}});
    expect_refused({
        {"colliders=" + many.dump(), {"colliders", "up to 16", "has 17"}},
        {R"(colliders.0={"point": [0, 0, 0]})", {"colliders.0.type", "missing", "capsule"}},
        {R"(colliders.0={"type": "plane", "radius": 1})", {"colliders.0.radius", "not a key"}},
        {R"(colliders.0={"type": "sphere", "size": [1, 1, 1]})", {"0.size", "not a key"}},
        {R"(colliders.0={"type": "plane", "normal": [0, 0, 0]})", {"0.normal", "not zero"}},
        {R"(colliders.0={"type": "capsule", "radius": 0})", {"0.radius", "not 0"}},
        {R"(colliders.0={"type": "box", "size": [1, 0, 1]})", {"0.size", "must be"}},
        {R"(colliders.0={"type": "box", "point": [0, 0, 0], "center": [0, 0, 0]})",
         {"colliders.0.center", "only one"}},
        {R"(colliders.0={"type": "box", "path": [[0, 1, 0, 0]]})", {"0.path.0", "after the start"}},
    });
}

TEST(SimulatedPaperKeys, LandInTheirFields) {
    const SceneFile file = kraft({
        R"(air={"wind": [1, 0, 0], "gusts": 0.7})",
        "solver.sheetContact=false",
        R"(sheets.0.material={"base": "kraft", "strength": 11, "toughness": 12, "yieldCurvature": 13, "scatter": 0})",
        R"(sheets.0.cuts.0={"from": [-1, 0], "to": [0, 0], "duration": 2})",
        R"(sheets.0.scores.0={"from": [0, -1], "to": [0, 1], "time": 1, "angle": -30})",
        R"(sheets.0.perforations.0={"from": [-1, 0.1], "to": [1, 0.1], "hold": 0.3, "pitch": 0.01})",
        "sheets.0.mask=/pictures/leaf.png",
    });
    EXPECT_EQ(file.scene.air.gusts, 0.7);
    EXPECT_FALSE(file.scene.solver.sheet_contact);
    const SheetSpec& sheet = file.scene.sheets[0];
    EXPECT_EQ(sheet.material.strength, (Pair{11, 11}));
    EXPECT_EQ(sheet.material.toughness, 12);
    EXPECT_EQ(sheet.material.yield_curvature, 13);
    EXPECT_EQ(sheet.cuts.at(0).duration, 2);
    EXPECT_EQ(sheet.scores.at(0).to, (Pair{0, 1}));
    EXPECT_EQ(sheet.scores.at(0).time, 1);
    EXPECT_EQ(sheet.scores.at(0).angle, -30);
    EXPECT_EQ(sheet.perforations.at(0).from, (Pair{-1, 0.1}));
    EXPECT_EQ(sheet.perforations.at(0).hold, 0.3);
    EXPECT_EQ(sheet.perforations.at(0).pitch, 0.01);
    EXPECT_EQ(sheet.mask.image, "/pictures/leaf.png");
    expect_to_read_back(file);
}

TEST(SimulatedPaperKeys, MistakesNameTheirKey) {
    for (const std::string key :
         {"sheets.0.cuts.0", "sheets.0.scores.0", "sheets.0.perforations.0"}) {
        expect_refused({
            {key + R"(={"from": [0, 0.1], "to": [0, 0.1]})", {key + ".to", "must differ"}},
            {key + R"(={"from": [0, 0.3], "to": [0.2, 0.1]})", {key, "must cross", "0.15"}},
            {key + R"(={"from": [0, 0]})", {key + ".to", "missing"}},
        });
        EXPECT_NO_THROW(kraft({key + R"(={"from": [0.3, 0.1], "to": [0.1, 0.15]})"}));
    }
    expect_refused({
        {"sheets.0.material.bending=[1e-4,0]", {"material.bending", "above 0"}},
        {"sheets.0.material.stretch=0", {"material.stretch", "above 0"}},
        {"sheets.0.material.toughness=0", {"material.toughness", "not 0"}},
        {"sheets.0.grid=[9,2]", {"sheets.0.grid", "at least 3", "9 x 2"}},
        {"air.gusts=3", {"air.gusts", "from 0 to 2"}},
    });
    EXPECT_NO_THROW(kraft({"sheets.0.grid=[3,3]"}));
    EXPECT_NO_THROW(kraft({"sheets.0.grid=[2,2]", "sheets.0.simulate=false"}));
    EXPECT_NO_THROW(kraft({"sheets.0.material=denim", "sheets.0.material.bending=0"}));
}

TEST(SimulatedPaperKeys, AreWarnedOfWhereTheyHaveNoEffect) {
    const std::string line = R"(=[{"from": [0, -1], "to": [0, 1]}])";
    const std::string hold = R"(=[{"rect": [0, 0, 1, 1]}])";
    for (const std::string& setting :
         Words{"sheets.0.cuts" + line, "sheets.0.scores" + line, "sheets.0.perforations" + line,
               "sheets.0.pins" + hold, "sheets.0.clamps" + hold, "sheets.0.mask=a.png",
               R"(sheets.0.grabs=[{"at": [0, 0]}])", "sheets.0.velocity=[0,1,0]",
               R"(colliders=[{"type": "box"}])"}) {
        const std::string key = setting.substr(0, setting.find('='));
        EXPECT_EQ(kraft({setting}).warnings, Words());
        const SceneFile posed = kraft({setting, "sheets.0.simulate=false"});
        ASSERT_EQ(posed.warnings.size(), 1U) << key;
        EXPECT_TRUE(mentions(posed.warnings[0], {key + ": has no effect", "simulate"}));
    }
    expect_to_read_back(kraft({"sheets.0.simulate=false"}));
    const auto warned = [](const Words& settings) { return joined(kraft(settings).warnings); };
    EXPECT_TRUE(mentions(warned({"sheets.0.strip={}", "sheets.0.scores" + line}), {"on a strip"}));
    EXPECT_EQ(warned({"sheets.0.strip={}", "sheets.0.grabs.0.at=[0,0]"}), "");
    EXPECT_EQ(warned({"sheets.0.simulate=false", "sheets.1={}", "colliders.0=box"}), "");
    EXPECT_TRUE(mentions(warned({"air.gusts=1"}), {"air.gusts: has no effect"}));
    EXPECT_TRUE(
        mentions(warned({"sheets.0.material=denim", "sheets.0.material.toughness=1",
                         "sheets.0.scores" + line}),
                 {"toughness: has no effect on a woven", "scores: has no effect on a woven"}));
}

TEST(SimulatedPaperKeys, AFoldInTheMaterialIsWrittenOnlyWhenItIsOne) {
    for (const bool in_material : {false, true}) {
        const std::string fold = R"(deformers=[{"type": "fold", "options": {"inMaterial": )" +
                                 Json(in_material).dump() + "}}]";
        for (const SceneFile& file : {paper("{}", {fold}), kraft({"sheets.0." + fold})}) {
            const shape::Deformer& read = file.scene.sheets[0].shape.deformers->at(0).deformer;
            EXPECT_EQ(std::get<shape::Fold>(read).in_material, in_material);
            for (const Json& written : {*file.full, *file.minimal}) {
                EXPECT_EQ(written.dump().find("inMaterial") != std::string::npos, in_material);
            }
        }
    }
}

std::vector<std::uint8_t> mask_levels(const std::string& source) {
    Scene scene = kraft({"sheets.0.mask=" + source}).scene;
    read_maps(scene);
    return scene.sheets[0].mask.map->levels;
}

// PNGs of two pixels, written by Pillow.
TEST(Masks, AreTheAlphaOrElseTheGreyLevel) {
    const std::string png = "data:image/png;base64,";
    // Black at an alpha of 255, and white at 40.
    EXPECT_EQ(mask_levels(png + "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAEUlEQVR4nGNgYGD4//"
                                "//fw0ADiMEJfmWPzwAAAAASUVORK5CYII="),
              (std::vector<std::uint8_t>{255, 40}));
    // Greys of 0 and 128, and of 0 and 127.
    EXPECT_EQ(mask_levels(png + "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAAAAADRSSBWAAAAC0lEQVR4nGNgaAAAAI"
                                "MAgYfP7KQAAAAASUVORK5CYII="),
              (std::vector<std::uint8_t>{0, 128}));
    EXPECT_TRUE(mentions(message_of<KeyError>([&] {
                             mask_levels(png +
                                         "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAAAAADRSSBWAAAAC0lEQVR4n"
                                         "GNgqAcAAIIAgCASGTYAAAAASUVORK5CYII=");
                         }),
                         {"sheets.0.mask", "leaves no paper"}));
}

TEST(Masks, StartFromTheScenesFolderAndMustBeThere) {
    const Scratch scratch;
    Scene scene = load_scene(scratch.write(
        "a.tatter", R"({"tatter": 1, "sheets": [{"material": "kraft", "mask": "leaf.png"}]})"));
    EXPECT_TRUE(mentions(message_of<KeyError>([&] { read_maps(scene); }),
                         {"sheets.0.mask", scratch / "leaf.png", "No such file"}));
}

}  // namespace
}  // namespace tatter::test
