// The built program, run from another folder with an empty environment.
#include <gtest/gtest.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "scene/json_text.hpp"
#include "scene/wif_sample.hpp"
#include "support/messages.hpp"
#include "support/programs.hpp"

namespace tatter::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Hangs by its top edge, while a hand pulls at its bottom.
constexpr const char* swatch = R"({
  "tatter": 1, "seconds": 0.1,
  "sheets": [{
    "size": [0.04, 0.03],
    "pins": [{"rect": [-1, 0.014, 1, 1]}],
    "grabs": [{"at": [0, -0.012], "path": [[0.1, 0, 0, 0.005]]}]
  }]
})";
constexpr double swatch_mass = 0.04 * 0.03 * 0.3245;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

// A test that waited for this run would time out.
const Words endless_run = {"run", "swatch.tatter", "--seconds",          "3600",  "--fps",
                           "10",  "--set",         "solver.sleep=false", "--set", "timestep=4e-4"};

class Program : public testing::Test {
protected:
    Program() { folder.write("swatch.tatter", swatch); }

    Words command(const Words& words) const {
        return Words{"env", "-i", "-C", folder.folder()} + variables + Words{TATTER_PROGRAM} +
               words;
    }

    Outcome tatter(const Words& words) const { return run_program(command(words)); }

    Json json_from(const Words& words) const {
        const Outcome outcome = tatter(words);
        EXPECT_TRUE(outcome.succeeded()) << outcome.errors;
        return Json::parse(outcome.output);
    }

    Json report(const Words& options) const {
        return json_from(Words{"run", "swatch.tatter", "--backend", "cpu", "--report", "-"} +
                         options);
    }

    Scratch folder;
    Words variables;
};

TEST_F(Program, ListsPresetsByName) {
    const Outcome outcome = tatter({"presets"});
    EXPECT_TRUE(outcome.succeeded());
    EXPECT_TRUE(mentions("\n" + outcome.output, {"\ndenim ", "\ndenim-maul "}));
}

TEST_F(Program, ChecksADraftAndItsPictureOfWear) {
    folder.write("a.WIF", sample_wif());
    EXPECT_EQ(Json::parse(tatter({"check", "a.WIF"}).output)["sheets"][0]["material"]["drawdown"],
              Json({"11001", "01100", "00110"}));
    const Outcome unworn = tatter({"check", "a.WIF", "--set", "sheets.0.wear.image=knee.png"});
    EXPECT_EQ(unworn.status, 2);
    EXPECT_TRUE(mentions(unworn.errors, {"wear.image", "knee.png"}));
    folder.write("b.wif", sample_wif("5=1", "5=9"));
    const Outcome unwoven = tatter({"run", "b.wif"});
    EXPECT_EQ(unwoven.status, 2);
    EXPECT_TRUE(mentions(unwoven.errors, {"b.wif: [THREADING], line 26"}));
}

TEST_F(Program, CheckPrintsAFullSceneThatChecksToItself) {
    const Outcome first = tatter({"check", "denim", "--set", "seconds=2"});
    const Json scene = Json::parse(first.output);
    EXPECT_EQ(scene["seconds"], 2);
    EXPECT_EQ(scene["sheets"][0]["yarnsPerSpan"], Json({9, 6}));
    folder.write("full.tatter", first.output);
    EXPECT_EQ(tatter({"check", "full.tatter"}).output, first.output);
}

TEST_F(Program, DescribesItself) {
    EXPECT_EQ(json_from({"schema"})["required"], Json::array({"tatter"}));
    const Outcome help = tatter({"run", "--help"});
    EXPECT_TRUE(help.succeeded());
    EXPECT_TRUE(mentions(help.output, {"--probe", "--backend"}));
}

TEST_F(Program, BadInputExitsWithTwoAndOneLineBeforeSimulating) {
    folder.write("bad.tatter", R"({"tatter": 1, "sheets": [{"size": [0, 1]}]})");
    const std::vector<std::pair<Words, Words>> mistakes = {
        {{}, {"no command"}},
        {{"rnu"}, {"Did you mean \"run\""}},
        {{"run"}, {"SCENE"}},
        {{"run", "bad.tatter"}, {"bad.tatter", "sheets.0.size", "0.001 to 100"}},
        {{"check", "none.tatter"}, {"none.tatter"}},
        {{"bench", "blank-sheet", "--only", "drawing"}, {"woven"}},
        {{"bench", "--backends", "cpu,tpu"}, {"--backends", "tpu"}},
        {endless_run + Words{"--fsp", "3"}, {"--fsp"}},
        {endless_run + Words{"--fps", "0"}, {"--fps", "0.1 to 1000"}},
        {endless_run + Words{"--seconds", "nan"}, {"--seconds"}},
        {endless_run + Words{"--threads", "1.5"}, {"--threads", "whole number"}},
        {endless_run + Words{"--size", "640"}, {"--size", "WxH"}},
        {endless_run + Words{"--size", "9000x10"}, {"--size", "8192"}},
        {endless_run + Words{"--backend", "cuda"}, {"auto, scalar, cpu, gpu"}},
        {endless_run + Words{"--show", "holes"}, {"--show", "presence"}},
        {endless_run + Words{"--probe", "10,-6"}, {"--probe", "-0.02 to 0.02 m"}},
        {endless_run + Words{"-o", "a.jpg"}, {"a.jpg", ".png, .obj"}},
        {endless_run + Words{"-o", "a%04d.mp4"}, {"no frame number"}},
        {endless_run + Words{"-o", "a%d-%d.obj"}, {"one frame number"}},
        {endless_run + Words{"-o", "a.obj", "-o", "./a.obj"}, {"two outputs"}},
        {endless_run + Words{"-o", "a.obj", "-o", "none/b.obj"}, {"none", "does not exist"}},
        {endless_run + Words{"-o", "a.gif", "--fps", "30"}, {"108,001 frames", "100,000"}},
        {endless_run + Words{"--report", "swatch.tatter"}, {"the scene itself"}},
    };
    for (const auto& [words, message] : mistakes) {
        const Outcome outcome = tatter(words);
        EXPECT_EQ(outcome.status, 2) << outcome.errors;
        EXPECT_TRUE(mentions(outcome.errors, message));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_EQ(outcome.output, "");
    }
    EXPECT_EQ(folder.names(), (Words{"bad.tatter", "swatch.tatter"}));
}

TEST_F(Program, ReportsAFreeFall) {
    const Json fall =
        report({"--set", R"(sheets.0={"size": [0.04, 0.03]})", "--set", "air.density=0",
                "--seconds", "0.25", "--probe", "-0.02,0", "--probe", "0.01,0.015"});
    EXPECT_EQ(fall["backend"], "cpu");
    EXPECT_EQ(fall["steps"], 30);
    EXPECT_EQ(fall["recoveries"], 0);
    EXPECT_GT(fall["solverBytes"], 0);
    EXPECT_GT(fall["stepMs"]["median"], 0);
    EXPECT_GE(fall["stepMs"]["p95"], fall["stepMs"]["median"]);
    const auto hash = fall["stateHash"].get<std::string>();
    EXPECT_EQ(hash.size(), 16U);
    EXPECT_EQ(hash.find_first_not_of("0123456789abcdef"), std::string::npos);
    const Json& sheet = fall["sheets"][0];
    EXPECT_EQ(sheet["nodes"], 12 * 9);
    EXPECT_NEAR(sheet["mass"].get<double>(), swatch_mass, 0.01 * swatch_mass);
    EXPECT_EQ(sheet["pieces"], 1);
    EXPECT_EQ(sheet["brokenWarps"], 0);
    EXPECT_EQ(sheet["brokenPicks"], 0);
    EXPECT_LT(sheet["stretchP99"].get<double>(), 1e-3);
    EXPECT_EQ(sheet["asleep"], false);
    const double drop = 0.5 * 9.81 * 0.25 * 0.25;
    EXPECT_NEAR(fall["probes"][0][0].get<double>(), -0.02, 1e-4);
    EXPECT_NEAR(fall["probes"][0][1].get<double>(), -drop, 0.04 * drop);
    EXPECT_NEAR(fall["probes"][1][1].get<double>(), 0.015 - drop, 0.04 * drop);
}

TEST_F(Program, ReportsWhatHoldsTheSheet) {
    const Json held = report({})["sheets"][0];
    EXPECT_EQ(held["grabs"][0]["caught"], true);
    EXPECT_GT(held["grabs"][0]["peakForce"], 0);
    EXPECT_EQ(held["clamps"], Json::array());
    const Json hung = report({"--set", "sheets.0.grabs=[]", "--seconds", "0.5"})["sheets"][0];
    const double weight = swatch_mass * 9.81;
    EXPECT_NEAR(hung["pins"][0]["reaction"][1].get<double>(), weight, 0.1 * weight);
}

TEST_F(Program, TheFrameRateDoesNotChangeTheResult) {
    const Json plain = report({"-o", "last.obj"});
    const Json slow = report({"--fps", "7", "-o", "slow%d.obj"});
    const Json fast = report({"--fps", "200", "-o", "100%-%03d.OBJ"});
    EXPECT_EQ(slow["stateHash"], plain["stateHash"]);
    EXPECT_EQ(fast["stateHash"], plain["stateHash"]);
    EXPECT_NE(report({"--seconds", "0"})["stateHash"], plain["stateHash"]);
    const std::string last = read_file(folder / "last.obj");
    EXPECT_EQ(read_file(folder / "slow1.obj"), last);
    EXPECT_EQ(read_file(folder / "100%-020.OBJ"), last);
    EXPECT_NE(read_file(folder / "100%-000.OBJ"), last);
    EXPECT_EQ(folder.names().size(), 1U + 1 + 2 + 21);
}

TEST_F(Program, NeedsNoVulkanForAReport) {
    variables = {"VK_DRIVER_FILES=" + (folder / "none.json").string()};
    EXPECT_EQ(json_from({"run", "swatch.tatter"})["backend"], "cpu");
    const Outcome outcome = tatter({"run", "swatch.tatter", "--report", "report.json"});
    EXPECT_EQ(outcome.output + outcome.errors, "");
    EXPECT_EQ(Json::parse(read_file(folder / "report.json"))["steps"], 12);
}

TEST_F(Program, AnInterruptLeavesTheFolderAsItWas) {
    folder.write("a.obj", "earlier");
    const Words before = folder.names();
    for (const int signal : {SIGINT, SIGTERM}) {
        const Words words = endless_run + Words{"-o", "a.obj", "-o", "%d.obj", "--backend", "cpu"};
        const Outcome outcome = run_program(command(words), [&](const Process& process) {
            for (int waits = 0; waits < 6000 && folder.names().size() < before.size() + 3;
                 ++waits) {
                std::this_thread::sleep_for(std::chrono::milliseconds(10));
            }
            process.send_signal(signal);
        });
        EXPECT_EQ(outcome.signal, signal) << outcome.errors;
        EXPECT_EQ(folder.names(), before);
        EXPECT_EQ(read_file(folder / "a.obj"), "earlier");
    }
}

TEST_F(Program, CachesTheDrapeWhereItIsToldTo) {
    const std::vector<std::array<std::string, 3>> settings = {
        {"HOME", "home", "home/.cache/tatter"},
        {"XDG_CACHE_HOME", "xdg", "xdg/tatter"},
        {"TATTER_CACHE_DIR", "own", "own"}};
    for (const auto& [variable, value, cache] : settings) {
        variables.push_back(variable + "=" + (folder / value).string());
        report({"--set", "sheets.0.settle=true", "--seconds", "0"});
        EXPECT_FALSE(fs::is_empty(folder / cache)) << variable;
    }
}

TEST_F(Program, BenchTimesTheSameGestureOnEachBackEnd) {
    const Words words = {"bench",      "swatch.tatter",
                         "--only",     "solver",
                         "--backends", "cpu,scalar",
                         "--rounds",   "2",
                         "--threads",  "2",
                         "--set",      "sheets.0.grabs.0.start=0.025"};
    const Json rows = json_from(words + Words{"--json"})["backends"];
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0]["backend"], "scalar");
    EXPECT_EQ(rows[1]["threads"], 2);
    EXPECT_EQ(rows[0]["steps"], 2 * 9);
    EXPECT_EQ(rows[1]["steps"], 2 * 9);
    EXPECT_DOUBLE_EQ(rows[1]["speedup"].get<double>() * rows[1]["stepMs"]["median"].get<double>(),
                     rows[0]["stepMs"]["median"].get<double>());
    EXPECT_TRUE(mentions(tatter(words).output, {"108 nodes", "\nscalar ", "1.0x", "2 threads"}));
}

#if TATTER_GPU

TEST_F(Program, OneRunWritesEveryKindOfPicture) {
    report({"--size", "97x54", "-o", "last.png", "-o", "f%02d.png", "-o", "a.MP4", "-o", "a.gif"});
    EXPECT_TRUE(mentions(probe_video(folder / "last.png"), {"width=97", "height=54"}));
    EXPECT_TRUE(mentions(probe_video(folder / "a.MP4"), {"h264", "nb_read_frames=4"}));
    EXPECT_TRUE(mentions(probe_video(folder / "a.gif"), {"gif", "nb_read_frames=4"}));
    EXPECT_TRUE(read_file(folder / "f03.png") == read_file(folder / "last.png"));
    EXPECT_FALSE(read_file(folder / "f00.png") == read_file(folder / "last.png"));
    EXPECT_EQ(folder.names().size(), 8U);
}

TEST_F(Program, AStillIsFullSizeAndShowChoosesItsView) {
    report({"--seconds", "0", "-o", "final.png"});
    report({"--seconds", "0", "-o", "normals.png", "--show", "normals"});
    EXPECT_TRUE(mentions(probe_video(folder / "final.png"), {"width=1280", "height=720"}));
    EXPECT_FALSE(read_file(folder / "final.png") == read_file(folder / "normals.png"));
}

TEST_F(Program, AFailureExitsWithOneAndWritesNothing) {
    for (const char* setting : {"TATTER_FFMPEG=/bin/false", "VK_DRIVER_FILES=none.json"}) {
        variables = {setting};
        const Outcome outcome =
            tatter({"run", "swatch.tatter", "--size", "32x32", "-o", "a.png", "-o", "a.mp4"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_EQ(folder.names(), Words{"swatch.tatter"});
    }
}

#else

TEST_F(Program, SaysThatThisBuildMakesNoPictures) {
    const Outcome outcome = tatter({"run", "swatch.tatter", "-o", "a.png"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"TATTER_GPU=OFF"}));
    EXPECT_EQ(folder.names(), Words{"swatch.tatter"});
}

#endif

}  // namespace
}  // namespace tatter::test
