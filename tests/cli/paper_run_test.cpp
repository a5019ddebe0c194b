// The built program on `.paper` files.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "scene/json_text.hpp"
#include "support/messages.hpp"
#include "support/programs.hpp"

namespace tatter::test {
namespace {

using Words = std::vector<std::string>;

class PaperRun : public testing::Test {
protected:
    Outcome tatter(Words words) const {
        words.insert(words.begin(), {"env", "-i", "-C", folder.folder(), TATTER_PROGRAM});
        return run_program(words);
    }

    Json report(Words options) const {
        options.insert(options.begin(), {"run", "--report", "-"});
        const Outcome outcome = tatter(options);
        EXPECT_TRUE(outcome.succeeded()) << outcome.errors;
        return Json::parse(outcome.output);
    }

    Scratch folder;
};

// Between them, these vectors hold six of the seven deformers.
TEST_F(PaperRun, ProbesMeetTheVectorsInTheFilesUnitOnAnyGrid) {
    const Json file =
        Json::parse(std::ifstream(TATTER_SOURCE_DIR "/tests/shape/deformer-vectors.json"));
    Words backends = {"scalar", "cpu"};
#if TATTER_GPU
    backends.emplace_back("gpu");
#endif
    int checked = 0;
    for (const Json& vector : file["vectors"]) {
        const std::string id = vector["id"];
        if (id != "stack-02" && id != "stack-04" && id != "stack-05" && id != "stack-06") {
            continue;
        }
        Json paper = {{"sheet", vector["sheet"]}, {"deformers", vector["stack"]}};
        paper["sheet"]["segments"] = 2;
        // The steps of a `.paper` file would miss a time given in hundredths.
        Json scene = {{"tatter", 1}, {"timestep", 0.01}, {"sheets", Json::array()}};
        scene["sheets"].push_back({{"material", "office-paper"},
                                   {"simulate", false},
                                   {"size", {vector["sheet"]["width"], vector["sheet"]["height"]}},
                                   {"deformers", vector["stack"]}});
        const std::string name = vector["t"] == 0 ? folder.write("a.paper", paper.dump())
                                                  : folder.write("a.tatter", scene.dump());
        for (const std::string& backend : backends) {
            const Json found =
                report({name, "--seconds", vector["t"].dump(), "--backend", backend, "--probe",
                        vector["point"][0].dump() + "," + vector["point"][1].dump()});
            EXPECT_EQ(found["backend"], backend);
            for (int axis = 0; axis < 3; ++axis) {
                EXPECT_NEAR(found["probes"][0][axis], vector["expected"][axis],
                            backend == "gpu" ? 1e-5 : 1e-7)
                    << id << " on " << backend;
            }
            ++checked;
        }
    }
    EXPECT_EQ(checked, 4 * backends.size());
}

TEST_F(PaperRun, ACornerIsOnTheSheetAndAHairBeyondIsNot) {
    folder.write("a.paper", R"({"sheet": {"width": 1.1, "height": 14.7}})");
    const Json found = report({"a.paper", "--probe", "-0.55,7.35", "-o", "a.obj"});
    EXPECT_NEAR(found["probes"][0][1], 7.35, 1e-12);
    EXPECT_TRUE(mentions(read_file(folder / "a.obj"), {"\nv -0.55", "\nvt 0 1\nvn 0 0 1\n"}));
    const Outcome outcome = tatter({"run", "a.paper", "--probe", "0.5501,0"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"--probe", "-0.55 to 0.55", "-7.35 to 7.35"}));
}

// No frame falls on the moment at which the letter is shut.
TEST_F(PaperRun, TheCreasesOfAFoldedLetterDoNotDependOnTheFrameRate) {
    const auto run_at = [&](const std::string& fps) {
        return report({"letter-fold", "--set", "behavior.progress=0", "--set", "sheet.segments=2",
                       "--seconds", "5.2", "--fps", fps, "-o", fps + "-%d.obj", "--probe",
                       "0,0.7"});
    };
    const Json slow = run_at("0.2");
    EXPECT_EQ(slow["stateHash"], run_at("7")["stateHash"]);
    EXPECT_GT(slow["probes"][0][2], 0.1);
}

TEST_F(PaperRun, AMissingImageIsAWarningEvenWithoutPictures) {
    const Outcome outcome =
        tatter({"run", "blank-sheet", "--set", R"(content={"type": "image", "src": "none.png"})"});
    EXPECT_TRUE(outcome.succeeded());
    EXPECT_TRUE(mentions(outcome.errors, {"warning", "none.png"}));
}

TEST_F(PaperRun, Mp4CannotBeTransparent) {
    const Outcome outcome = tatter({"run", "blank-sheet", "--transparent", "-o", "a.mp4"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"a.mp4", "no alpha", ".webm"}));
    EXPECT_TRUE(folder.names().empty());
}

TEST_F(PaperRun, BenchTimesTheDeformersAlone) {
    const Json found =
        Json::parse(tatter({"bench", "--only", "shapes", "--rounds", "1", "--json"}).output);
    EXPECT_FALSE(found.contains("backends"));
    const Json& shapes = found.at("shapes");
    EXPECT_EQ(shapes["stack"].size(), 3U);
    EXPECT_EQ(shapes["grid"], Json({256, 256}));
    EXPECT_DOUBLE_EQ(shapes["speedup"].get<double>() * shapes["simdMs"].get<double>(),
                     shapes["scalarMs"].get<double>());
}

#if TATTER_GPU

// The sheet flies several times its own width, and a still is framed as the clip is.
TEST_F(PaperRun, TheCameraHoldsTheWholeClip) {
    folder.write("a.paper", R"({"behavior": {"type": "flight", "wind": [2, 0, 0]}})");
    for (const char* name : {"%d.png", "last.png"}) {
        report({"a.paper", "--seconds", "2", "--fps", "1", "--size", "96x54", "--transparent", "-o",
                name});
    }
    EXPECT_TRUE(read_file(folder / "2.png") == read_file(folder / "last.png"));
    for (const char* name : {"0.png", "2.png"}) {
        const std::string rgba = run_program({ffmpeg_program(), "-v", "error", "-i", folder / name,
                                              "-pix_fmt", "rgba", "-f", "rawvideo", "-"})
                                     .output;
        ASSERT_EQ(rgba.size(), 4U * 96 * 54);
        int inside = 0;
        int on_border = 0;
        for (int i = 0; i < 96 * 54; ++i) {
            const bool border = (i + 1) % 96 < 2 || i < 96 || i >= 96 * 53;
            (border ? on_border : inside) += rgba[(4 * i) + 3] == '\xff' ? 1 : 0;
        }
        EXPECT_GT(inside, 150) << name;
        EXPECT_EQ(on_border, 0) << name;
    }
}

#endif

}  // namespace
}  // namespace tatter::test
