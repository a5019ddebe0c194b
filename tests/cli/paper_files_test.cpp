// `.paper` files, and those of the other formats, through the built program.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/programs.hpp"
#include "support/saved_files.hpp"

namespace tatter::test {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

class PaperFiles : public testing::Test {
protected:
    Outcome tatter(Words words) const {
        words.insert(words.begin(), {"env", "-i", "-C", folder.folder(), TATTER_PROGRAM});
        return run_program(words);
    }

    Json json_from(const Words& words) const {
        const Outcome outcome = tatter(words);
        EXPECT_TRUE(outcome.succeeded()) << outcome.errors;
        return Json::parse(outcome.output);
    }

    Scratch folder;
};

TEST_F(PaperFiles, CheckWritesAFileBackWithAndWithoutDefaults) {
    const std::string text = R"({"stock": "kraft", "content": {"type": "text", "size": 50}})";
    folder.write("Note.PAPER", "\xef\xbb\xbf" + text + "\r\n");
    const Outcome full = tatter({"check", "Note.PAPER"});
    EXPECT_EQ(full.errors, "");
    EXPECT_EQ(Json::parse(full.output)["content"]["lineHeight"], 1.45);
    folder.write("full.paper", full.output);
    EXPECT_EQ(json_from({"check", "full.paper", "--minimal"}), Json::parse(text));
    EXPECT_FALSE(json_from({"check", "denim", "--minimal"}).contains("solver"));
}

TEST_F(PaperFiles, EveryFormatAsPeopleSaveItReadsLikeACleanFile) {
    const auto scene_in = [&](const SavedFile& file) {
        folder.write(file.name, file.bytes);
        Json scene = json_from({"check", file.name}).flatten();
        scene.erase("/sheets/0/material/draft");
        return scene;
    };
    for (const SavedFile& clean : clean_files()) {
        const Json expected = scene_in(clean);
        for (const SavedFile& file : savings_of(clean)) EXPECT_EQ(scene_in(file), expected);
    }
}

TEST_F(PaperFiles, PathsInEveryFormatStartFromItsOwnFolder) {
    const std::string home = "mes sc\u00e8nes/";
    std::filesystem::create_directories(folder / (home + "art"));
    std::filesystem::copy(TATTER_SOURCE_DIR "/docs/denim.jpg",
                          folder / (home + "art/\u00e9 1.JPG"));
    folder.write(home + "\u00e9 2.WIF", sample_wif());
    for (const auto& [name, text] : std::vector<SavedFile>{
             {"a.tatter", R"({"tatter": 1, "sheets": [{"size": [0.05, 0.05],
                 "material": {"draft": "\u00e9 2.WIF"}, "wear": {"image": "art/\u00e9 1.JPG"}}]})"},
             {"a.paper", R"({"content": {"type": "image", "src": "art/\u00e9 1.JPG"}})"},
             {"a.field", R"({"images": ["art"]})"},
             {"a.stage", R"({"images": ["art/\u00e9 1.JPG"]})"}}) {
        folder.write(home + name, text);
        // Only an output shows whether a printed picture was found.
        const Outcome outcome =
            tatter(name == "a.paper" ? Words{"run", home + name, "--seconds", "0", "--backend",
                                             "cpu", "--quiet", "-o", "a.glb"}
                                     : Words{"check", home + name});
        EXPECT_TRUE(outcome.succeeded()) << name;
        EXPECT_EQ(outcome.errors, "");
    }
}

TEST_F(PaperFiles, WarningsReachStandardErrorEvenWhenQuiet) {
    folder.write("a.paper", R"({"sheet": {"hieght": 2}})");
    for (const Words& words : {Words{"check", "a.paper"}, Words{"run", "a.paper", "--quiet"}}) {
        const Outcome outcome = tatter(words);
        EXPECT_TRUE(outcome.succeeded());
        EXPECT_TRUE(mentions(outcome.errors, {"warning: a.paper: sheet.hieght", "\"height\"?"}));
        EXPECT_TRUE(Json::accept(outcome.output));
    }
}

TEST_F(PaperFiles, ThePresetComesFirstThenTheImageThenEachSet) {
    folder.write("a.paper", R"({"sheet": {"width": 2}, "stock": "kraft"})");
    const Json file =
        json_from({"check", "a.paper", "--set", "content.fit=contain", "--set", "stock=vellum",
                   "--image", "my photo.png", "--preset", "washed-letter"});
    EXPECT_EQ(file["sheet"]["width"], 2);
    EXPECT_EQ(file["sheet"]["height"], 1.45);
    EXPECT_EQ(file["stock"], "vellum");
    EXPECT_EQ(file["content"]["src"],
              (std::filesystem::canonical(folder.folder()) / "my photo.png").string());
    EXPECT_EQ(file["content"]["fit"], "contain");
    EXPECT_EQ(file["content"]["wash"]["seed"], 3);
}

TEST_F(PaperFiles, EveryPresetIsListedAndRuns) {
    const std::string list = "\n" + tatter({"presets"}).output;
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(TATTER_SOURCE_DIR "/presets")) {
        if (file.path().extension() == ".paper") {
            const std::string name = file.path().stem();
            EXPECT_TRUE(mentions(list, {"\n" + name + "  "}));
            const Json report = json_from({"run", name, "--seconds", "0.05", "--backend", "cpu"});
            EXPECT_GT(report["sheets"][0]["nodes"], 0) << name;
            ++count;
        }
    }
    EXPECT_EQ(count, 18);
}

TEST_F(PaperFiles, ScrollPaysAStripOutOverTheFeedsTime) {
    folder.write("roll.paper",
                 R"({"sheet": {"height": 6}, "physics": {"type": "strip", "floor": 20}})");
    const auto tip = [&](const char* scroll, const char* feed) {
        const Json report = json_from({"run", "roll.paper", "--seconds", "3", "--probe", "0,-3",
                                       "--scroll", scroll, "--feed", feed});
        return report["probes"][0][1].get<double>();
    };
    const double still = tip("0", "1");
    // A partly used roll gives less for a turn than a full one, and the tail sways a little.
    const double whole = still - tip("1", "0.5");
    EXPECT_NEAR(whole, 0.9, 0.1);
    EXPECT_NEAR((still - tip("1", "6")) / whole, 0.5, 0.1);
}

TEST_F(PaperFiles, SchemaPrintsEitherFormat) {
    EXPECT_TRUE(json_from({"schema", "paper"})["properties"].contains("stock"));
    EXPECT_EQ(json_from({"schema", "tatter"}), json_from({"schema"}));
}

TEST_F(PaperFiles, BadInputExitsWithTwoAndOneLine) {
    folder.write("bad.paper", R"({"colour": 1, "behavior": {"type": "peel", "progress": 1.5}})");
    const std::vector<std::pair<Words, Words>> mistakes = {
        {{"run", "bad.paper", "-o", "a.obj"}, {"bad.paper", "behavior.progress", "0 to 1", "1.5"}},
        {{"check", "page-flip", "--set", "sheet.width=21"}, {"--set sheet.width=21", "most 20"}},
        {{"check", "toilet-roll", "--set", "sheet.height=17"}, {"sheet.height", "16.44"}},
        {{"check", "bad.paper", "--preset", "nothing"}, {"--preset nothing", "letter-fold"}},
        {{"check", "page-flip", "--image", ""}, {"--image"}},
        {{"run", "page-flip", "--scroll", "2"}, {"--scroll", "strip"}},
        {{"run", "toilet-roll", "--feed", "2"}, {"--feed", "--scroll"}},
        {{"schema", "meadow"}, {"tatter, paper, field, stage", "meadow"}},
    };
    for (const auto& [words, message] : mistakes) {
        const Outcome outcome = tatter(words);
        EXPECT_EQ(outcome.status, 2) << outcome.errors;
        EXPECT_TRUE(mentions(outcome.errors, message));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_EQ(outcome.output, "");
    }
    EXPECT_EQ(folder.names(), Words{"bad.paper"});
}

}  // namespace
}  // namespace tatter::test
