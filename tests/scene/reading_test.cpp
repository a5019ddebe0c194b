// Files and overrides as people write them, right and wrong.
#include <gtest/gtest.h>

#include <random>

#include "scene/describe.hpp"
#include "scene/load.hpp"
#include "scene/presets.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

constexpr const char* minimal = R"({"tatter": 1, "sheets": [{}]})";
constexpr const char* clean = "{\n\"tatter\": 1,\n\"sheets\": [{\"size\": [0.1, 0.2]}]\n}\n";

std::string with_sheet(const std::string& keys) {
    return R"({"tatter": 1, "sheets": [{)" + keys + "}]}";
}

std::string refusal(const std::string& text, const std::vector<std::string>& overrides = {}) {
    return message_of<InputError>([&] { parse_scene(text, "a.tatter", overrides); });
}

SheetSpec sheet_after(const std::string& keys, const std::vector<std::string>& overrides = {}) {
    return parse_scene(with_sheet(keys), "a.tatter", overrides).sheets.at(0);
}

std::string widened(std::u16string_view text, bool big_endian, int width = 2) {
    std::string bytes;
    for (const char32_t unit : text) {
        for (int i = 0; i < width; ++i) {
            bytes += static_cast<char>(unit >> (8 * (big_endian ? width - 1 - i : i)));
        }
    }
    return bytes;
}

std::string repeated(const std::string& item, int count) {
    std::string list = item;
    for (int i = 1; i < count; ++i) {
        list += "," + item;
    }
    return "[" + list + "]";
}

struct Mistake {
    std::string text;
    std::vector<std::string> message;
};

TEST(Reading, FilesAsEditorsSaveThemReadLikeCleanOnes) {
    const std::u16string wide = u"{\"tatter\": 1,\r\n\"sheets\": [{\"size\": [0.1, 0.2]}]}";
    const std::vector<std::string> variants = {
        "\xef\xbb\xbf" + std::string(clean),
        std::string(clean) + "\x1a",
        widened(u"\ufeff" + wide, false),
        widened(u"\ufeff" + wide, true),
        widened(u"\ufeff" + wide, false, 4),
        "// old Mac\r{\"tatter\": 1,\r\"sheets\": [{\"size\": [0.1, 0.2]}]}\r",
        "# caf\xe9 \"\n{\"tatter\": 1, /* \" ] */ \"sheets\": [{\"size\": [0.1, 0.2]}]} // end",
        "{\"tatter\": 1.0,\u00a0\"sheets\": [{\"size\": [1e-1, 0.2,],}, /* more */ ],}",
        R"({"sheets": [{"size": [0.1, 0.2]}], "$schema": "a//b\",]", "tatter": 1})",
    };
    const std::string expected = scene_text(parse_scene(clean, "clean"));
    for (const std::string& variant : variants) {
        EXPECT_EQ(scene_text(parse_scene(variant, "variant")), expected) << variant;
    }
}

TEST(Reading, WideTextKeepsItsCharacters) {
    const std::string bytes = widened(u"\ufeff{\"gr\u00f6\u20ac\U0001f456\": 1}", false);
    EXPECT_TRUE(mentions(refusal(bytes), {"gr\u00f6\u20ac\U0001f456: is not a key"}));
}

TEST(Reading, BrokenTextGetsItsLineAndCause) {
    const std::vector<Mistake> mistakes = {
        {" \n// nothing\n", {"is empty"}},
        {"[1, 2]", {"a scene is an object"}},
        {std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16), {"not a text file"}},
        {minimal + std::string(1, '\0') + "more", {"not a text file"}},
        {widened(u"{}", false) + "x", {"UTF-16", "byte order mark"}},
        {"{\n\"tatter\": 1\n\"sheets\": []}", {"line 3", "comma"}},
        {"{\r\n\r\n'tatter': 1}", {"line 3, column 1", "straight double quotes"}},
        {"{\u201ctatter\u201d: 1}", {"straight double quotes"}},
        {"{seconds: 1}", {"need double quotes"}},
        {R"({"seconds": NaN})", {"line 1", "finite"}},
        {"```json\n{}\n```", {"Markdown fence"}},
        {R"({"seconds": 1e999})", {"too large"}},
        {R"({"tatter": 1, "sheets": [{)", {"ends too soon"}},
        {R"({"tatter": 1, "sheets": [,]})", {"line 1, column 26"}},
        {"{}\n/* open", {"line 2", "never closed"}},
        {std::string(minimal) + minimal, {"end of input"}},
        {with_sheet(R"("seed": 1, "seed": 2)"), {"sheets.0.seed", "twice"}},
        {std::string(100000, '['), {"nested more than 16"}},
        {minimal + std::string(64 << 20, ' '), {"64 MiB"}},
    };
    for (const auto& [text, message] : mistakes) {
        EXPECT_TRUE(mentions(refusal(text), message));
        EXPECT_TRUE(refusal(text).starts_with("a.tatter: "));
    }
}

TEST(Reading, TheVersionComesBeforeAnyOtherComplaint) {
    EXPECT_TRUE(mentions(refusal(R"({"novelty": 1, "tatter": 2})"), {"version 2", "newer"}));
    EXPECT_TRUE(mentions(refusal(R"({"tatter": 0})"), {"tatter: must be the number 1"}));
    EXPECT_TRUE(mentions(refusal(R"({"sheets": [{}]})"), {"tatter: is missing"}));
    EXPECT_TRUE(mentions(refusal(R"({"tatter": 1})"), {"sheets: is missing"}));
}

TEST(Reading, ABadSheetNamesTheKeyAndWhatIsAllowed) {
    const std::vector<Mistake> mistakes = {
        {R"("szie": [1, 1])", {"sheets.0.szie", "Did you mean \"size\"", "yarnsPerSpan"}},
        {R"("yarns_per_span": [1, 1])", {"Did you mean \"yarnsPerSpan\""}},
        {R"("grid": [4, 4])", {"sheets.0.grid", "set yarnsPerSpan", "office-paper"}},
        {R"("size": [0.1, -1])", {"sheets.0.size", "from 0.001 to 1000", "not [0.1, -1]"}},
        {R"("size": [0.1])", {"sheets.0.size", "a list of 2 numbers"}},
        {R"("size": ["0.1", 0.1])", {"sheets.0.size", "in quotes"}},
        {R"("settle": "true")", {"true or false", "in quotes"}},
        {R"("seed": null)", {"sheets.0.seed", "whole number"}},
        {R"("yarnsPerSpan": [9, 25])", {"whole numbers from 1 to 24"}},
        {R"("yarnsPerSpan": [4.5, 3])", {"whole numbers from 1 to 24"}},
        {R"("material": "Denim")", {"sheets.0.material.base", "Did you mean \"denim\""}},
        {R"("material": {"weave": ["10", "011"]})", {"material.weave", "equally long"}},
        {R"("material": {"weave": ["10", "10"]})", {"material.weave", "warp 0 never"}},
        {R"("pins": [{}])", {"sheets.0.pins.0.rect: is missing"}},
        {R"("pins": [{"rect": [0.32, 0, 1, 1]}])", {"pins.0.rect", "touch", "-0.31 to 0.31"}},
        {R"("clamps": [{"rect": [0, 0.1, 0.1, 0]}])", {"clamps.0.rect", "y0 <= y1"}},
        {R"("grabs": [{"at": [0, 0.21]}])", {"grabs.0.at", "lie on the sheet"}},
        {R"("grabs": [{"at": [0, 0], "start": 1, "release": 1}])", {"grabs.0.release", "after"}},
        {R"("grabs": [{"at": [0, 0], "start": 1, "path": [[1, 0, 0, 0]]}])", {"path.0", "after"}},
        {R"("grabs": [{"at": [0, 0], "path": [[2, 0, 0, 0], [2, 1, 0, 0]]}])",
         {"grabs.0.path.1", "increase"}},
        {R"("grabs": [{"at": [0, 0], "path": [[2, 0, 0]]}])", {"path.0", "[time, x, y, z]"}},
        {R"("size": [0.01, 0.1], "frame": {"collar": 2})", {"frame.collar", "at most 1"}},
        {R"("settle": true)", {"sheets.0.settle", "a pin, a clamp or a frame"}},
        {R"("size": [7, 0.01], "yarnsPerSpan": [1, 1])", {"along a side", "16,000"}},
        {R"("size": [1, 1], "yarnsPerSpan": [1, 1])", {"sheets.0.size", "2,000,000"}},
        {R"("size": [5, 5], "yarnsPerSpan": [24, 24])", {"crossings", "64,000,000"}},
        {"\"pins\": " + repeated(R"({"rect": [0, 0, 1, 1]})", 65), {"up to 64", "has 65"}},
    };
    for (const auto& [keys, message] : mistakes) {
        EXPECT_TRUE(mentions(refusal(with_sheet(keys)), message));
    }
}

TEST(Reading, TheSceneAsAWholeHasRules) {
    const std::string fine = R"({"size": [0.6, 0.6], "yarnsPerSpan": [1, 1]})";
    EXPECT_TRUE(mentions(refusal(minimal, {"sheets=" + repeated(fine, 3)}), {"4,000,000"}));
    EXPECT_TRUE(mentions(refusal(minimal, {"sheets=[]"}), {"1 to 64"}));
    EXPECT_TRUE(mentions(refusal(minimal, {"seconds=100", "timestep=1e-6"}), {"10,000,000"}));
    EXPECT_TRUE(mentions(refusal(minimal, {"camera.position=[0,1,0]", "camera.target=[0,0,0]"}),
                         {"camera.up"}));
    EXPECT_TRUE(mentions(refusal(minimal, {"lights.key.position=[0,0,0]"}), {"origin"}));
}

TEST(Reading, AFifthHandMustWaitForARelease) {
    const std::string four = "\"grabs\": " + repeated(R"({"at": [0.31, -0.2], "release": 1})", 4);
    EXPECT_EQ(sheet_after(four, {R"(sheets.0.grabs.4={"at": [0, 0], "start": 1})"}).grabs.size(),
              5U);
    EXPECT_TRUE(
        mentions(refusal(with_sheet(four), {R"(sheets.0.grabs.4={"at": [0, 0], "start": 0.9})"}),
                 {"5 grabs", "at 0.9 s", "at most 4"}));
}

TEST(Reading, ShortFormsStandForLongOnes) {
    EXPECT_EQ(sheet_after(R"("material": "denim")").material.areal_density, 0.3245);
    const MaterialSpec stiff =
        sheet_after(R"("material": {"bending": 4e-4, "base": "denim"})").material;
    EXPECT_EQ(stiff.bending, (Pair{4e-4, 4e-4}));
    EXPECT_EQ(sheet_after(R"("yarnsPerSpan": [3.0, 2])").yarns_per_span[0], 3);
}

TEST(Overrides, ReachKeysThatTheFileLeavesOut) {
    EXPECT_EQ(sheet_after("", {"sheets.0.size.1=0.25"}).size, (Pair{0.62, 0.25}));
    EXPECT_EQ(sheet_after("", {"sheets[0].seed=7", "sheets.0.seed=8"}).seed, 8);
    EXPECT_EQ(sheet_after("", {"sheets.0.material=denim"}).material.base, "denim");
    EXPECT_EQ(sheet_after("", {"sheets.0.grabs.0.at=[0.1,0]"}).grabs.at(0).at[0], 0.1);
    const MaterialSpec weak =
        sheet_after(R"("material": "denim")", {"sheets.0.material.weft.strength=2"}).material;
    EXPECT_EQ(weak.weft.strength, 2);
    EXPECT_EQ(weak.weft.spacing, 0.58e-3);
    EXPECT_EQ(weak.warp.strength, 11);
}

TEST(Overrides, NullRemovesAKeyOrAnItem) {
    EXPECT_EQ(sheet_after(R"("seed": 5)", {"sheets.0.seed=null"}).seed, 1);
    const SheetSpec sheet =
        sheet_after(R"("grabs": [{"at": [0, 0]}, {"at": [0.1, 0]}])", {"sheets.0.grabs.0=null"});
    ASSERT_EQ(sheet.grabs.size(), 1U);
    EXPECT_EQ(sheet.grabs[0].at[0], 0.1);
}

TEST(Overrides, ABadOneIsNamed) {
    const std::vector<Mistake> mistakes = {
        {"seconds", {"PATH=JSON"}},
        {"seconds=[1", {"ends too soon"}},
        {"gravity=0,0,1", {"needs brackets"}},
        {"seconds=-1", {"from 0 to 3600"}},
        {"secnods=null", {"Did you mean \"seconds\""}},
        {"seconds.0=1", {"set it as a whole"}},
        {"sheets.size=[1,1]", {"a number from 0 to 1"}},
        {"sheets.5.seed=1", {"a number from 0 to 1"}},
        {"sheets.0.grid=[64,90]", {"yarnsPerSpan"}},
        {"air.nothing.0.deep=1", {"air.nothing: is not a key"}},
    };
    for (const auto& [setting, message] : mistakes) {
        EXPECT_TRUE(mentions(refusal(minimal, {setting, "damping=1"}), message));
        EXPECT_TRUE(mentions(refusal(minimal, {setting, "damping=1"}), {"--set " + setting}));
    }
}

TEST(Reading, DamagedFilesAreReadOrRefusedButNothingElse) {
    std::mt19937 random(1);
    const std::string letters = "{}[],:\"\\/*#-.e019 \n\xff\xc2";
    int refused = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text(find_preset("denim-maul")->text);
        for (unsigned edits = 1 + (random() % 3); edits > 0; --edits) {
            text.replace(random() % text.size(), random() % 3, random() % 2,
                         letters[random() % letters.size()]);
        }
        refused += refusal(text).starts_with("a.tatter: ") ? 1 : 0;
    }
    EXPECT_GT(refused, 1500);
    EXPECT_LT(refused, 3000);
}

TEST(Loading, FindsPresetsAndFiles) {
    const Scratch scratch;
    EXPECT_EQ(load_scene(scratch.write("My Scene.TATTER", clean)).sheets[0].size[1], 0.2);
    const auto failure = [](const std::string& name) {
        return message_of<InputError>([&] { load_scene(name); });
    };
    EXPECT_TRUE(mentions(failure("denin"), {"Did you mean \"denim\"", "denim-maul"}));
    EXPECT_TRUE(mentions(failure(scratch / "none.tatter"), {"none.tatter", "No such file"}));
    EXPECT_TRUE(mentions(failure(scratch.folder()), {"directory"}));
    EXPECT_TRUE(load_scene(scratch.write("a.PAPER", "{}")).sheets[0].is_paper());
}

TEST(Loading, EveryFileInPresetsIsBuiltInAndValid) {
    const std::filesystem::path folder = TATTER_SOURCE_DIR "/presets";
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        const SceneChoice built_in = {file.path().stem()};
        if (file.path().extension() == ".wif") {  // whose scene names where it came from
            EXPECT_EQ(find_preset(built_in.name).value_or(Preset()).text, read_file(file));
            continue;
        }
        EXPECT_EQ(format_json(*load_file(built_in).full),
                  format_json(*load_file({file.path()}).full));
    }
    for (const Preset& preset : presets()) {
        EXPECT_FALSE(preset.summary().empty()) << preset.name;
    }
}

}  // namespace
}  // namespace tatter::test
