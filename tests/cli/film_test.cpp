// Slow motion, checkpoints and clip caches, through the program.
#include <gtest/gtest.h>

#include <set>

#include "support/messages.hpp"
#include "support/programs.hpp"

namespace tatter::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

class Film : public testing::Test {
protected:
    Film() {
        folder.write("note.tatter", R"({"tatter": 1, "seconds": 0.2, "sheets": [{
            "size": [0.08, 0.1], "grid": [5, 7], "material": "printer",
            "pins": [{"rect": [-1, 0.05, 1, 1]}]}],
            "keyframes": [{"key": "air.wind", "time": 0.1, "value": [0, 0, 2], "ease": "sine.in"},
                          {"key": "timeScale", "time": 0.05, "value": 2},
                          {"key": "timeScale", "time": 0.1, "value": 0.25}]})");
    }

    Outcome run(const Words& options, const char* scene = "note.tatter") const {
        Words words = {"env", "-C",        folder.folder(), TATTER_PROGRAM, "run",
                       scene, "--backend", "cpu",           "--threads",    "1",
                       "-q"};
        words.insert(words.end(), options.begin(), options.end());
        return run_program(words);
    }

    void succeed(const Words& options, const char* scene = "note.tatter") const {
        const Outcome outcome = run(options, scene);
        ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
    }

    std::string state_hash(const Words& options) const {
        const Outcome outcome = run(options);
        EXPECT_TRUE(outcome.succeeded()) << outcome.errors;
        return outcome.output.substr(outcome.output.find("stateHash"), 30);
    }

    std::string frame(const std::string& stem, int number, const char* extension) const {
        return read_file(folder / (stem + std::to_string(number) + extension));
    }

    Scratch folder;
};

TEST_F(Film, SlowMotionRepeatsNoFrameAndOwesNothingToTheRate) {
    succeed({"--set", "keyframes.2=null", "--set", "keyframes.1=null", "--set", "timeScale=0.1",
             "--seconds", "0.1", "--fps", "120", "--set", "sheets.0.pins=[]", "-o", "a%d.obj"});
    std::set<std::string> frames;
    for (int number = 0; number <= 120; ++number) frames.insert(frame("a", number, ".obj"));
    EXPECT_EQ(frames.size(), 121U);
    EXPECT_FALSE(fs::exists(folder / "a121.obj"));
    EXPECT_EQ(state_hash({"--fps", "7"}), state_hash({"--fps", "100"}));
}

// The clip lasts the integral of dt / scale: 0.05 ln 2 + 0.05 ln 8 / 1.75 + 0.1 / 0.25 = 0.494 s.
TEST_F(Film, AKeyframedTimeScaleSetsTheClipsLength) {
    succeed({"--fps", "20", "-o", "a%d.obj"});
    EXPECT_TRUE(fs::exists(folder / "a10.obj"));
    EXPECT_FALSE(fs::exists(folder / "a11.obj"));
}

TEST_F(Film, AResumedRunIsTheUnbrokenOne) {
    succeed({"--seconds", "0.08", "--save", "a.state"});
    EXPECT_EQ(state_hash({"--resume", "a.state"}), state_hash({}));
    const std::string saved = read_file(folder / "a.state");
    folder.write("b.state", saved.substr(0, saved.size() / 2));
    for (const auto& [options, parts] : std::initializer_list<std::pair<Words, Words>>{
             {{"--resume", "b.state"}, {"b.state", "cut short"}},
             {{"--resume", "note.tatter"}, {"note.tatter", "not a Tatter checkpoint"}},
             {{"--resume", "none"}, {"none", "cannot be read"}},
             {{"--resume", "a.state", "--set", "sheets.0.grid.0=6"}, {"a.state", "sheets.0.grid"}},
             {{"--resume", "a.state", "--seconds", "0.01"}, {"a.state", "--seconds"}},
         }) {
        Words saving = options;
        saving.insert(saving.end(), {"--save", "a.state"});
        const Outcome outcome = run(saving);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(mentions(outcome.errors, parts));
    }
    EXPECT_EQ(read_file(folder / "a.state"), saved);
}

TEST_F(Film, AnyPartComesFromACacheAsFromTheRun) {
    succeed({"-o", "a%d.obj", "--save-cache", "a.cache"});
    // Other air would give other frames, if anything were simulated.
    succeed({"--from-cache", "a.cache", "--frames", "12:99", "--set", "air.density=0", "-o",
             "b%d.obj"});
    succeed({"--frames", "3:3", "-o", "c3.obj"});
    for (int number = 12; number <= 15; ++number)
        EXPECT_EQ(frame("b", number, ".obj"), frame("a", number, ".obj"));
    EXPECT_EQ(frame("c", 3, ".obj"), frame("a", 3, ".obj"));
    EXPECT_FALSE(fs::exists(folder / "b11.obj") || fs::exists(folder / "b16.obj"));

    const std::string cache = read_file(folder / "a.cache");
    folder.write("b.cache", cache.substr(0, cache.size() - 10));
    for (const auto& [options, parts] : std::initializer_list<std::pair<Words, Words>>{
             {{"--from-cache", "b.cache"}, {"b.cache", "cut short"}},
             {{"--from-cache", "note.tatter"}, {"not a Tatter clip cache"}},
             {{"--from-cache", "a.cache", "--fps", "24"}, {"16 frames at 30", "--fps"}},
             {{"--from-cache", "a.cache", "--set", "sheets.0.size.0=0.1"}, {"sheets.0.size"}},
             {{"--from-cache", "a.cache", "--save", "d"}, {"--save", "--from-cache"}},
             {{"--frames", "16:20"}, {"last frame is 15"}},
             {{"--frames", "5:2"}, {"--frames must be A:B"}},
         }) {
        Words writing = options;
        writing.insert(writing.end(), {"-o", "d.obj"});
        const Outcome outcome = run(writing);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(mentions(outcome.errors, parts));
    }
    EXPECT_FALSE(fs::exists(folder / "d.obj"));
}

#if TATTER_GPU
// The camera frames the cloth by itself, and the torn threads are still swinging.
TEST_F(Film, PicturesFromACacheAreThoseOfTheRun) {
    folder.write("rip.tatter", R"({"tatter": 1, "seconds": 0.5, "sheets": [{
        "size": [0.08, 0.06], "wear": {"amount": 1}, "frame": {"collar": 2},
        "grabs": [{"at": [0.005, 0], "path": [[0.3, -0.06, 0, 0.04]], "release": 0.32}]}]})");
    const Words look = {"--size",
                        "96x64",
                        "--fps",
                        "10",
                        "--set",
                        R"(keyframes=[{"key": "lights.key.irradiance", "time": 0, "value": 0},
                                      {"key": "lights.key.irradiance", "time": 0.4, "value": 8}])"};
    for (Words options : {Words{"-o", "a%d.png", "--save-cache", "a.cache"},
                          Words{"-o", "b%d.png", "--from-cache", "a.cache", "--frames", "4:5"}}) {
        options.insert(options.end(), look.begin(), look.end());
        succeed(options, "rip.tatter");
    }
    for (const int number : {4, 5})
        EXPECT_TRUE(frame("b", number, ".png") == frame("a", number, ".png")) << number;
    const auto brightness = [&](const char* name) {
        double sum = 0;
        for (const unsigned char grey :
             run_program({ffmpeg_program(), "-v", "error", "-i", folder / name, "-pix_fmt", "gray",
                          "-f", "rawvideo", "-"})
                 .output)
            sum += grey;
        return sum;
    };
    EXPECT_GT(brightness("a4.png"), 1.5 * brightness("a0.png"));
}
#endif

}  // namespace
}  // namespace tatter::test
