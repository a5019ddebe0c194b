// Small files that ask for too much, and large ones that do not.
#include <gtest/gtest.h>

#include "scene/draft/wif.hpp"
#include "scene/files.hpp"
#include "scene/load.hpp"
#include "scene/wif_sample.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

// Each # becomes the number of its item.
std::string numbered(const std::string& item, int count) {
    std::string items;
    const std::size_t mark = item.find('#');
    for (int i = 0; i < count; ++i) {
        items += mark == std::string::npos ? item
                                           : std::string(item).replace(mark, 1, std::to_string(i));
        items += ',';
    }
    return items;
}

std::string why_not(const std::string& name, const std::string& text) {
    return message_of<InputError>([&] { parse_file(text, {name}); });
}

std::string scene_with(const std::string& sheets, const std::string& rest = "") {
    return R"({"tatter": 1, "sheets": [)" + sheets + "]," + rest + "}";
}

std::string states_block(int count, const std::string& overrides = "{}") {
    return R"("states": {"states": {)" +
           numbered(R"("custom:#": {"overrides": )" + overrides + "}", count) + "}}";
}

TEST(Limits, AMillionNodesAreAllowed) {
    const Scene scene =
        parse_scene(scene_with(R"({"size": [0.62, 0.4], "yarnsPerSpan": [1, 1]})"), "a");
    const auto [across, up] = node_counts(scene.sheets[0]);
    EXPECT_EQ(across * up, 1'126'080);
}

TEST(Limits, AFileThatIsTooLargeIsNotRead) {
    const Scratch folder;
    for (const std::string name : {"a.tatter", "a.paper", "a.field", "a.stage", "a.wif"}) {
        std::filesystem::resize_file(folder.write(name, ""), std::uintmax_t{1} << 36);  // sparse
        EXPECT_TRUE(mentions(message_of<InputError>([&] { load_file({folder / name}); }),
                             {name, name == "a.wif" ? "16 MiB" : "64 MiB"}));
    }
    // Reading this one would take all the memory that there is.
    EXPECT_THROW(tatter::read_file(folder / "a.wif", std::size_t{1} << 35), InputError);
}

TEST(Limits, ValuesAndLinesAreCountedBeforeTheyAreBuilt) {
    EXPECT_TRUE(mentions(
        why_not("a.paper",
                "{oops, \"a\": [" + numbered("[" + numbered("0", 1000) + "]", 3000) + "]}"),
        {"3,000,000 values"}));
    EXPECT_TRUE(
        mentions(why_not("a.wif", "[oops" + std::string(200'001, '\n')), {"200,000 lines"}));
    EXPECT_TRUE(mentions(why_not("a.paper", "{oops,\n\"a\": [" + numbered("0", 100'001) + "]}"),
                         {"line 2, column 6", "100,000 items"}));
    EXPECT_TRUE(
        mentions(why_not("a.field", "{oops," + numbered("\"#\": 0", 257) + "}"), {"256 keys"}));
    EXPECT_TRUE(mentions(why_not("a.stage", "{oops, \"" + std::string(700'000, 'a') + "\"}"),
                         {"100,000 bytes"}));
    const std::string row = '"' + std::string(4000, '1') + '"';
    EXPECT_TRUE(mentions(
        why_not("a", scene_with(R"({"material": {"weave": [)" + numbered(row, 1001) + "]}}")),
        {"sheets.0.material.weave", "4,000,000"}));
}

TEST(Limits, StatesCountTogether) {
    EXPECT_TRUE(mentions(why_not("a", scene_with(numbered("{" + states_block(205) + "}", 5))),
                         {"1,024 states"}));
    const std::string grows =
        R"({"material": "card", )" + states_block(1, R"({"grid": [1200, 1200]})") + "}";
    EXPECT_EQ(parse_scene(scene_with(numbered(grows, 2)), "a").sheets.size(), 2U);
    EXPECT_TRUE(mentions(why_not("a", scene_with(numbered(grows, 3))),
                         {"4,320,000 nodes", "largest state"}));
}

TEST(Limits, WhatIsCopiedCountsEachTime) {
    const auto picture = [](std::size_t mebibytes) {
        return R"({"type": "image", "src": "data:)" + std::string(mebibytes << 20, 'A') + "\"}";
    };
    const auto paper = [&](std::size_t mebibytes) {
        return R"("paper": {"content": {"type": "blank", "back": )" + picture(mebibytes) + "}}}";
    };
    EXPECT_TRUE(
        mentions(why_not("a.paper", "{\"content\": " + picture(5) + "," + states_block(250) + "}"),
                 {"states", "1 GiB"}));
    EXPECT_TRUE(
        mentions(why_not("a.field", R"({"count": 1100, "images": ["builtin:prints"], )" + paper(1)),
                 {"images", "1 GiB"}));
    EXPECT_TRUE(mentions(why_not("a.stage", R"({"count": 200, "text": "a", )" + paper(6)),
                         {"paper.content.back", "1 GiB"}));
}

TEST(Limits, TheMostExtremeKeyframeIsTriedFirst) {
    const std::string rising =
        numbered(R"({"key": "sheets.0.grid.0", "time": #, "value": 3000})", 9);
    EXPECT_TRUE(mentions(
        why_not("a", scene_with(R"({"material": "card", "grid": [9, 1000]})",
                                R"("keyframes": [)" + rising +
                                    R"({"key": "sheets.0.grid.0", "time": 9, "value": 4000}])")),
        {"keyframes.9", "4,000,000 nodes"}));
}

TEST(Doubts, MillimetresAndGramsAreNamed) {
    EXPECT_TRUE(mentions(why_not("a", scene_with(R"({"size": [210, 297]})")),
                         {"sheets.0.size", "millimetres, write [0.21, 0.297]"}));
    EXPECT_TRUE(mentions(why_not("a", scene_with(R"({"size": [62, 40]})")),
                         {"sheets.0.size", "millimetres, write [0.062, 0.04]"}));
    const SceneFile card = parse_file(scene_with(R"({"size": [85, 55],
        "material": {"base": "card", "thickness": 0.1, "arealDensity": 80}})"),
                                      {"a"});
    ASSERT_EQ(card.warnings.size(), 3U);
    EXPECT_TRUE(mentions(card.warnings[0], {"sheets.0.size", "[0.085, 0.055]"}));
    EXPECT_TRUE(mentions(card.warnings[1], {"thickness", "millimetres, write 0.0001"}));
    EXPECT_TRUE(mentions(card.warnings[2], {"arealDensity", "grams, write 0.08"}));
}

TEST(Doubts, AKeyThatADraftGivesTwiceIsWarnedOf) {
    const Scratch folder;
    const std::string twice = sample_wif("Threads=5", "threads=9\nThreads=5");
    for (const SceneFile& file :
         {load_file({folder.write("a.wif", twice)}), parse_file(twice, {"a.wif"})}) {
        ASSERT_EQ(file.warnings.size(), 1U);
        EXPECT_TRUE(mentions(file.warnings[0], {"[WARP], line 9", "twice", "9 on line 8"}));
    }
    EXPECT_TRUE(parse_wif(sample_wif("Threads=5", "Threads=5\nThreads=5")).warnings.empty());
}

TEST(Doubts, TextFromWindowsIsExplained) {
    EXPECT_TRUE(mentions(why_not("a.paper", "{\"meta\": {\"name\": \"caf\xe9\"}}"),
                         {"line 1", "save the file as UTF-8"}));
    EXPECT_TRUE(mentions(why_not("a.field", "{\"\u00e9\": [\"art\\mine.png\"]}"),
                         {"column 13", "in a path, use /"}));
    EXPECT_TRUE(mentions(
        message_of<InputError>([] { load_scene("field-ring", {"paper.meta.name=caf\xe9"}); }),
        {"paper", "not UTF-8"}));
}

}  // namespace
}  // namespace tatter::test
