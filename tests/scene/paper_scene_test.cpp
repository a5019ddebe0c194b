// The Scene that a `.paper` file stands for, and paper in `.tatter` files.
#include "paper_support.hpp"
#include "scene/describe.hpp"
#include "scene/papers.hpp"
#include "shape/behaviors.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

SceneFile with_sheet(const std::string& keys, const Words& overrides = {}) {
    return parse_file(R"({"tatter": 1, "sheets": [{)" + keys + "}]}",
                      {.name = "a.tatter", .overrides = overrides});
}

TEST(PaperScene, IsOneSheetInMetres) {
    const Scene scene = paper(R"({
        "sheet": {"width": 2, "height": 0.5, "thickness": 0.3, "segments": 10}, "stock": "kraft",
        "physics": "float", "onTwos": true, "play": false, "scene": {"lighting": "nave"},
        "surface": {"perforation": {"state": {"left": "torn"}}},
        "camera": {"position": [0, 1, 10], "target": [2, -1, 0]}})")
                            .scene;
    ASSERT_EQ(scene.sheets.size(), 1U);
    const SheetSpec& sheet = scene.sheets[0];
    EXPECT_EQ(sheet.size, (Pair{0.42, 0.105}));
    EXPECT_EQ(sheet.unit, 0.21);
    EXPECT_EQ(scene.file_unit, 0.21);
    EXPECT_EQ(sheet.material.stock, Stock::kraft);
    EXPECT_DOUBLE_EQ(sheet.material.thickness, 0.3e-3);
    EXPECT_EQ(sheet.grid, (std::array{11, 11}));
    EXPECT_FALSE(sheet.simulate);
    EXPECT_EQ(sheet.shape.idle, shape::Idle::floating);
    EXPECT_TRUE(sheet.shape.on_twos);
    EXPECT_FALSE(sheet.shape.play);
    EXPECT_EQ(sheet.finish.perforation->torn[static_cast<int>(shape::Edge::left)], true);
    EXPECT_EQ(scene.staging->lighting, Rig::nave);
    EXPECT_EQ(scene.camera.position, (Triple{0, 0.21, 2.1}));
    EXPECT_EQ(scene.camera.target, (Triple{0.42, -0.21, 0}));
    EXPECT_FALSE(paper("{}").scene.camera.position);
}

TEST(PaperScene, PathsStartFromTheFilesFolder) {
    const Scratch scratch;
    EXPECT_EQ(load_scene(scratch.write("a.paper", "{}")).folder, scratch.folder());
    EXPECT_TRUE(load_scene(scratch.write("a.json", R"({"stock": "vellum"})")).sheets[0].is_paper());
}

TEST(PaperScene, HasNoLimitOfFourCreases) {
    const Scene scene =
        paper(R"({"memory": {"creases": [{}, {}, {}, {}, {}, {"depth": 7}]}})").scene;
    EXPECT_EQ(scene.sheets[0].shape.memory.creases.at(5).depth, 7);
}

TEST(PaperScene, AClipEndsAtTheFilesOwnProgress) {
    for (const std::string type : {"peel", "flip", "letter-fold", "hang", "fly", "fall", "carry",
                                   "flight", "crumple", "settle", "ribbon", "unroll"}) {
        const Json defaults = paper("{}", {"behavior=" + type}).full->at("behavior");
        const std::string first_option = std::next(defaults.begin()).key();
        for (const double progress : {0.0, 0.3, 0.55, 0.97, 1.0}) {
            const Scene scene = paper("{}", {"behavior=" + type, "behavior." + first_option + "=" +
                                                                     number_text(progress)})
                                    .scene;
            const shape::Behavior& behavior = *scene.sheets[0].shape.behavior;
            EXPECT_NEAR(shape::played_progress(behavior, scene.seconds, false), progress, 1e-9);
            EXPECT_GE(scene.seconds, 1.8) << type << progress;
            EXPECT_LE(scene.seconds, 12) << type << progress;
        }
    }
    EXPECT_EQ(load_scene("typed-note").seconds, 2);
    EXPECT_EQ(load_scene("typed-note", {"physics=breeze"}).seconds, 4);
    EXPECT_EQ(load_scene("typed-note", {"deformers.0=wave"}).seconds, 4);
    EXPECT_EQ(load_scene("page-flip", {"play=false"}).seconds, 2);
}

TEST(PaperScene, OnlyTheBuiltInRollPaysOutByItself) {
    const SceneFile preset = load_file({"toilet-roll"});
    EXPECT_FALSE(preset.scene.sheets[0].strip->feed.empty());
    const Scene copy = paper(format_json(*preset.full)).scene;
    EXPECT_TRUE(copy.sheets[0].strip->feed.empty());
    EXPECT_EQ(copy.sheets[0].strip->perforation, 0.6);
}

TEST(PaperScene, TheManualsExampleIsValid) {
    const std::string page = read_file(TATTER_SOURCE_DIR "/docs/paper-files.md");
    const std::string fence = "```json\n";
    const std::size_t start = page.find(fence) + fence.size();
    const SceneFile file = paper(page.substr(start, page.find("```", start) - start));
    EXPECT_EQ(file.warnings, Words());
    EXPECT_TRUE(file.scene.sheets[0].shape.behavior);
}

TEST(PaperSheets, TakeTheBlocksOfEveryPaperPreset) {
    for (const char* name : {"washed-letter", "postage-stamp", "photo-print", "receipt-unroll"}) {
        const SceneFile preset = load_file({name});
        Json blocks = Json::object();
        for (const char* block : {"content", "surface", "behavior", "deformers", "memory"}) {
            if (preset.full->contains(block)) {
                blocks[block] = preset.full->at(block);
            }
        }
        const SceneFile file =
            with_sheet("", {"sheets.0=" + blocks.dump(), "sheets.0.material=office-paper"});
        EXPECT_EQ(file.warnings, Words());
        for (const auto& block : blocks.items()) {
            EXPECT_EQ(file.full->at("sheets")[0][block.key()], block.value()) << name;
        }
    }
}

TEST(PaperSheets, EveryStockIsAMaterial) {
    for (const StockLook& look : stock_looks) {
        const MaterialSpec material =
            with_sheet("", {"sheets.0.material=" + std::string(look.name)})
                .scene.sheets[0]
                .material;
        EXPECT_EQ(look_of(*material.stock).name, look.name);
        // Papers lie between 500 and 1300 kg/m^3.
        EXPECT_NEAR(material.areal_density / material.thickness, 900, 400) << look.name;
    }
    EXPECT_EQ(paper_material("office-paper")->stock, Stock::printer);
    EXPECT_FALSE(paper_material("denim"));
}

TEST(PaperSheets, AreStagedUnlessTheFileChoosesLights) {
    const std::vector<std::pair<Words, bool>> cases = {
        {{}, true},
        {{"lights={}"}, false},
        {{"lights.fill=[1,1,1]"}, false},
        {{"staging=null"}, false},
        {{"staging.turn=5"}, true},
        {{"sheets.0.material=denim"}, false},
        {{"sheets.0.material=denim", "staging={}"}, true},
    };
    for (const auto& [overrides, staged] : cases) {
        const SceneFile file = with_sheet(R"("material": "kraft")", overrides);
        EXPECT_EQ(file.scene.staging.has_value(), staged) << joined(overrides);
        for (const Json& written : {*file.full, *file.minimal}) {
            const SceneFile again = parse_file(format_json(written), {"b.tatter"});
            EXPECT_EQ(scene_text(again.scene), scene_text(file.scene)) << joined(overrides);
            EXPECT_EQ(again.warnings, Words());
        }
    }
}

TEST(PaperSheets, AMinimalSceneKeepsWhatDiffersFromItsBase) {
    const SceneFile file = with_sheet(R"("seed": 1, "material":
        {"arealDensity": 0.3245, "thickness": 1e-4, "base": "office-paper"})");
    EXPECT_TRUE(same_json(*file.minimal, R"({"tatter": 1, "sheets": [
        {"material": {"base": "office-paper", "arealDensity": 0.3245}}]})"));
}

TEST(PaperSheets, KeysOfTheOtherKindOfSheetAreWarnedOfAndKept) {
    const SceneFile woven = with_sheet(R"("surface": {"grain": 1}, "content": {"type": "text"})");
    EXPECT_EQ(woven.warnings, Words{"a.tatter: sheets.0.surface: has no effect on a woven sheet"});
    EXPECT_EQ(woven.full->at("/sheets/0/surface/grain"_json_pointer), 1);
    const SceneFile sheet =
        with_sheet(R"("material": {"base": "kraft", "shearLock": 5}, "wear": {"amount": 1})");
    EXPECT_TRUE(mentions(joined(sheet.warnings), {"material.shearLock: has no effect on paper",
                                                  "sheets.0.wear: has no effect on paper"}));
}

TEST(PaperSheets, HaveLimitsOfTheirOwn) {
    const std::string kraft = R"("material": "kraft", )";
    EXPECT_NO_THROW(with_sheet(kraft + R"("size": [100, 100])"));
    EXPECT_NO_THROW(with_sheet(kraft + R"("size": [0.1, 500], "strip": {"feed": [[1, 5]]})"));
    const std::vector<std::pair<std::string, Words>> mistakes = {
        {R"("grid": [2000, 2000])", {"sheets.0.grid", "2,000,000", "coarser"}},
        {R"("grid": [1, 9])", {"sheets.0.grid", "from 2 to 16000"}},
        {R"("grid": [5, 5], "frame": {"collar": 3})", {"frame.collar", "at most 2"}},
        {R"("size": [0.1, 500])", {"sheets.0.size", "at most 100 m, not 500"}},
        {R"("size": [0.1, 500], "strip": {"perforation": 0.1})", {"size", "at most 100 units"}},
        {R"("strip": {}, "behavior": {"type": "fly"})", {"sheets.0.strip", "cannot have"}},
        {R"("strip": {}, "pins": [{"rect": [0, 0, 1, 1]}])", {"sheets.0.strip", "no pins"}},
        {R"("strip": {"feed": [[0, 1]]})", {"strip.feed.0", "[time, length]", "above 0"}},
        {R"("content": {"type": "text", "txet": ""})", {"is not a key", "mean \"text\""}},
    };
    for (const auto& mistake : mistakes) {
        EXPECT_TRUE(mentions(message_of<InputError>([&] { with_sheet(kraft + mistake.first); }),
                             mistake.second));
    }
}

}  // namespace
}  // namespace tatter::test
