// The real window, on an X server of the test's own, worked by xdotool.
#include <gtest/gtest.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <thread>

#include "paint/images/decoded.hpp"
#include "support/programs.hpp"

namespace tatter::test {
namespace {

using Words = std::vector<std::string>;
using namespace std::chrono_literals;

// Weak cloth in a frame, which fills the picture. Its own grab would tear it at the bottom right.
constexpr const char* framed_cloth = R"({
  "tatter": 1, "gravity": [0, 0, 0],
  "sheets": [{
    "size": [0.12, 0.08], "frame": {"collar": 1},
    "material": {"base": "denim", "warp": {"strength": 1}, "weft": {"strength": 1}},
    "grabs": [{"at": [0.025, -0.015], "path": [[0.1, 0, 0, 0.05]]}]
  }],
  "camera": {"position": [0, 0, 1], "target": [0, 0, 0], "fieldOfView": 4}
})";
constexpr int width = 180;  // logical pixels
constexpr int height = 120;

template <class Condition>
bool eventually(const Condition& holds) {
    const auto end = std::chrono::steady_clock::now() + 120s;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(20ms);
    }
    return true;
}

// A diagnostic view is black where there is no cloth.
struct Holes {
    double share = 0;
    double x = 0;  // their middle, as shares of the picture
    double y = 0;
    double right = 0;

    explicit Holes(const Bitmap& picture) {
        int count = 0;
        for (int i = 0; i < picture.width * picture.height; ++i) {
            const std::uint8_t* const pixel = &picture.pixels[4 * i];
            if (pixel[0] + pixel[1] + pixel[2] > 20) continue;
            ++count;
            x += static_cast<double>(i % picture.width) / picture.width;
            right = std::max(right, static_cast<double>(i % picture.width) / picture.width);
            const int row = i / picture.width;
            y += static_cast<double>(row) / picture.height;
        }
        share = static_cast<double>(count) / (picture.width * picture.height);
        x /= count;
        y /= count;
    }
};

std::string state_hash(const std::string& report) {
    const std::size_t at = report.find("\"stateHash\"");
    return report.substr(at, report.find(',', at) - at);
}

class Window : public testing::TestWithParam<int> {
protected:
    void SetUp() override {
        if (run_program({"sh", "-c", "command -v Xvfb && command -v xdotool"}).status != 0) {
            GTEST_SKIP() << "it needs Xvfb and xdotool";
        }
        folder.write("cloth.tatter", framed_cloth);
        server.emplace(Words{"Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten",
                             "tcp", "-noreset"},
                       output("display"));
        ASSERT_TRUE(eventually([&] { return read_file(folder / "display").ends_with('\n'); }));
        display = "DISPLAY=:" + std::to_string(std::stoi(read_file(folder / "display")));
    }

    // Only then does the server remove its socket.
    void TearDown() override {
        program.reset();
        if (!server) return;
        server->send_signal(SIGTERM);
        server->wait();
    }

    Descriptor output(const std::string& name) const {
        return Descriptor(open(folder.write(name, "").c_str(), O_WRONLY | O_CLOEXEC));
    }

    Words tatter(const Words& words) const {
        Words all = {"env",
                     "-i",
                     "-C",
                     folder.folder(),
                     display,
                     "HOME=" + folder.folder().string(),
                     "SDL_VIDEO_X11_SCALING_FACTOR=" + std::to_string(GetParam())};
        all.insert(all.end(), variables.begin(), variables.end());
        all.emplace_back(TATTER_PROGRAM);
        all.insert(all.end(), words.begin(), words.end());
        return all;
    }

    std::string xdotool(Words words) const {
        words.insert(words.begin(), {"env", display, "xdotool"});
        return run_program(words).output;
    }

    void open_window() {
        program.emplace(
            tatter({"view", "cloth.tatter", "--size", "180x120", "--show", "presence", "--backend",
                    "cpu", "--threads", "1", "--record", "drag.tatter", "--report", "-"}),
            output("report"));
        ASSERT_TRUE(eventually([&] {
            id = xdotool({"search", "--onlyvisible", "--name", "cloth.tatter"});
            return !id.empty();
        })) << program->wait().errors;
        id.pop_back();
        xdotool({"windowfocus", "--sync", id});
    }

    void move_to(double x, double y) const {
        xdotool({"mousemove", "--window", id, std::to_string(std::lround(x * width * GetParam())),
                 std::to_string(std::lround(y * height * GetParam()))});
    }

    Bitmap screenshot() {
        const auto file = folder / ("cloth-" + std::to_string(++screenshots) + ".png");
        xdotool({"key", "p"});
        EXPECT_TRUE(eventually([&] { return std::filesystem::exists(file); }));
        return images::decode_png(read_file(file)).bitmap;
    }

    Scratch folder;
    Words variables;
    std::optional<Process> server;
    std::optional<Process> program;
    std::string display;
    std::string id;
    int screenshots = 0;
};

TEST_P(Window, TearsWhereThePointerWasReloadsAndReplays) {
    ASSERT_NO_FATAL_FAILURE(open_window());
    const Bitmap whole = screenshot();
    EXPECT_EQ(whole.width, width * GetParam());
    EXPECT_EQ(whole.height, height * GetParam());
    EXPECT_EQ(Holes(whole).share, 0);

    // It plucks a piece out, and carries it off the picture.
    move_to(0.3, 0.35);
    xdotool({"mousedown", "1"});
    for (int i = 1; i <= 5; ++i) move_to(0.3 - (0.12 * i), 0.35);
    ASSERT_TRUE(eventually([&] { return Holes(screenshot()).share > 0.01; }));
    xdotool({"mouseup", "1", "key", "space"});
    const Holes torn(screenshot());
    EXPECT_GT(torn.right, 0.3);
    EXPECT_LT(torn.right, 0.5);
    EXPECT_NEAR(torn.y, 0.35, 0.12);

    // A bad save changes nothing. A good one, which turns the camera over, keeps the tear.
    folder.write("cloth.tatter", R"({"tatter": 1, "sheats": []})");
    screenshot();
    EXPECT_EQ(Holes(screenshot()).x, torn.x);
    std::string turned = framed_cloth;
    folder.write("cloth.tatter", turned.insert(turned.find("\"target"), R"("up": [0, -1, 0], )"));
    screenshot();
    EXPECT_NEAR(Holes(screenshot()).x, 1 - torn.x, 0.02);

    if (GetParam() == 1) {
        xdotool({"key", "q"});
    } else {
        program->send_signal(SIGTERM);
    }
    const Process::Ending ending = program->wait();
    ASSERT_TRUE(ending.succeeded()) << ending.errors;
    EXPECT_NE(ending.errors.find("sheats"), std::string::npos) << ending.errors;
    const Outcome replay = run_program(tatter({"run", "drag.tatter", "--backend", "cpu"}));
    ASSERT_TRUE(replay.succeeded()) << replay.errors;
    EXPECT_EQ(state_hash(replay.output), state_hash(read_file(folder / "report")));
}

INSTANTIATE_TEST_SUITE_P(PixelRatio, Window, testing::Values(1, 2));

class FailingWindow : public Window {};

TEST_P(FailingWindow, KeepsTheGesturesThroughALostDevice) {
    variables = {"LD_PRELOAD=" TATTER_LOST_DEVICE, "LOSE_DEVICE_AT=lose"};
    ASSERT_NO_FATAL_FAILURE(open_window());
    move_to(0.3, 0.35);
    xdotool({"mousedown", "1"});
    screenshot();
    move_to(0.1, 0.35);
    folder.write("lose", "");
    const Process::Ending ending = program->wait();
    EXPECT_EQ(ending.status, 1);
    EXPECT_NE(ending.errors.find("device was lost"), std::string::npos) << ending.errors;
    EXPECT_NE(read_file(folder / "drag.tatter").find("\"down\""), std::string::npos);
    for (const std::string& name : folder.names()) EXPECT_FALSE(name.ends_with(".part")) << name;
}

INSTANTIATE_TEST_SUITE_P(PixelRatio, FailingWindow, testing::Values(1));

}  // namespace
}  // namespace tatter::test
