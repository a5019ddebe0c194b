// Whatever goes wrong around the program, it says so in one line and leaves its folder as it was.
#include <gtest/gtest.h>
#include <linux/capability.h>
#include <sys/prctl.h>

#include <csignal>
#include <map>
#include <thread>

#include "support/messages.hpp"
#include "support/programs.hpp"

namespace tatter::test {

class Faults : public testing::Test {
protected:
    using Line = std::vector<std::string>;
    using Path = std::filesystem::path;

    Faults() {
        folder.write("s.tatter", R"({"tatter": 1, "seconds": 0.1, "sheets": [{"size": [0.03, 0.02],
            "pins": [{"rect": [-1, 0.009, 1, 1]}], "grabs": [{"at": [0, 0]}, {"at": [0.01, 0]}]}]})");
    }

    // Each kind of file that a run writes, as its option and a name.
    static std::vector<Line> outputs() {
        std::vector<Line> all = {{"-o", "a.obj"},
                                 {"-o", "a.glb"},
                                 {"--report", "a.json"},
                                 {"--save", "a.state"},
                                 {"--save-cache", "a.cache"}};
        if (TATTER_GPU) all.insert(all.end(), {{"-o", "a.png"}, {"-o", "a.mp4"}});
        return all;
    }

    // `launcher` is variables, and then any program that is to start it.
    Line command(const Line& options) const {
        Line line = {"env", "-i", "-C", folder.folder()};
        for (const Line& part :
             {launcher,
              Line{TATTER_PROGRAM, "run", "s.tatter", "-q", "--size", "48x48", "--threads", "1"},
              options})
            line.insert(line.end(), part.begin(), part.end());
        return line;
    }

    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> files;
        for (const std::string& name : folder.names())
            files[name] = is_regular_file(folder / name) ? read_file(folder / name) : "";
        return files;
    }

    template <class Action>
    Outcome fails_cleanly(const Line& options, const Line& words, const Action& meanwhile) const {
        const auto before = contents();
        Outcome outcome = run_program(command(options), meanwhile);
        EXPECT_TRUE(mentions(outcome.errors, words));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_TRUE(contents() == before) << testing::PrintToString(folder.names());
        return outcome;
    }

    // Returns the exit status.
    int fails_cleanly(const Line& options, const Line& words) const {
        return fails_cleanly(options, words, [](const Process&) {}).status;
    }

    template <class Condition>
    static bool comes_true(const Condition& holds) {
        for (int waits = 0; waits < 12'000 && !holds(); ++waits)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return holds();
    }

    std::string script(const std::string& text) const {
        const Path file = tools.write("script", "#!/bin/sh\n" + text);
        permissions(file, std::filesystem::perms::owner_all);
        return file;
    }

    Scratch folder;
    Scratch tools;
    Line launcher;
};

TEST_F(Faults, AFullDiskUnderOneOutputKeepsTheEarlierFilesOfAll) {
    folder.write("other.obj", "earlier");
    for (const Line& output : outputs()) {
        std::filesystem::create_symlink("/dev/full", folder / output[1]);
        EXPECT_EQ(
            fails_cleanly({"-o", "other.obj", output[0], output[1]}, {output[1], "No space left"}),
            1);
    }
}

TEST_F(Faults, AFileThatOutgrowsItsRoomIsNotLeftHalfWritten) {
    launcher = {script("ulimit -f 1; exec \"$@\"")};
    for (const Line& output : outputs()) {
        // The software driver's memory is a file too, and counts against the limit.
        if (output[1] == "a.png" || output[1] == "a.mp4") continue;
        folder.write(output[1], "earlier");
        EXPECT_EQ(fails_cleanly(output, {output[1], "File too large"}), 1);
    }
}

TEST_F(Faults, AnUnwritableFolderIsRefusedBeforeSimulating) {
    // Root may write anywhere, so the programs that this one starts give up that right.
    if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0) GTEST_SKIP() << "as root";
    using std::filesystem::perms;
    for (const Line& output : outputs()) folder.write(output[1], "earlier");
    permissions(folder.folder(), perms::owner_read | perms::owner_exec);
    for (const Line& output : outputs()) {
        EXPECT_EQ(fails_cleanly({output[0], output[1], "--seconds", "3000"},
                                {output[1], "Permission denied"}),
                  2);
    }
    permissions(folder.folder(), perms::owner_all);
}

TEST_F(Faults, NoOutputReplacesWhatTheRunReads) {
    ASSERT_TRUE(
        run_program(command({"--save", "a.state", "--save-cache", "cache.obj"})).succeeded());
    folder.write("photo.png", "precious");
    EXPECT_EQ(fails_cleanly({"--image", "photo.png", "-o", "./photo.png"}, {"photo.png", "reads"}),
              2);
    EXPECT_EQ(fails_cleanly({"--resume", "a.state", "--report", "a.state"}, {"a.state", "reads"}),
              2);
    EXPECT_EQ(fails_cleanly({"--from-cache", "cache.obj", "-o", "cache.obj"}, {"reads"}), 2);
    const std::string saved = read_file(folder / "a.state");
    EXPECT_TRUE(
        run_program(command({"--resume", "a.state", "--save", "a.state", "--seconds", "0.2"}))
            .succeeded());
    EXPECT_NE(read_file(folder / "a.state"), saved);
}

TEST_F(Faults, ANameIsOnlyAName) {
    const std::string odd = "-y $(touch x) `touch y`; 'a' \"b\" \xc3\xa9\n|concat:";
    Line options;
    Line expected = {"s.tatter"};
    for (const Line& output : outputs()) {
        options.push_back((output[0] == "-o" ? "--output" : output[0]) + "=" + odd + output[1]);
        expected.push_back(odd + output[1]);
    }
    const Outcome outcome = run_program(command(options));
    ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
    std::ranges::sort(expected);
    EXPECT_EQ(folder.names(), expected);
    EXPECT_EQ(fails_cleanly({"--output=" + odd + "/a.obj"}, {"does not exist"}), 2);
}

TEST_F(Faults, RunsShareACacheAndDoWithoutABadOne) {
    const Line settling = {"--set", "sheets.0.settle=true", "--backend", "cpu", "-o", "a.obj"};
    const auto mesh_with = [&](const Path& cache) {
        launcher = {"TATTER_CACHE_DIR=" + cache.string()};
        const Outcome outcome = run_program(command(settling));
        EXPECT_TRUE(outcome.succeeded() && outcome.errors.empty()) << outcome.errors;
        return read_file(folder / "a.obj");
    };
    const std::string alone = mesh_with(folder / "s.tatter/no-folder");
    const Scratch cache;
    launcher = {"TATTER_CACHE_DIR=" + cache.folder().string()};
    std::vector<std::unique_ptr<Process>> runs(4);
    for (auto& run : runs) {
        run = std::make_unique<Process>(command(settling), Descriptor(open("/dev/null", O_WRONLY)));
    }
    for (auto& run : runs) EXPECT_TRUE(run->wait().succeeded());
    EXPECT_EQ(read_file(folder / "a.obj"), alone);
    ASSERT_EQ(cache.names().size(), 1U);

    const std::string name = cache.names()[0];
    const std::string drape = read_file(cache / name);
    cache.write(name, drape.substr(0, drape.size() / 2));
    launcher.push_back(script("ulimit -f 1; exec \"$@\""));
    EXPECT_TRUE(
        run_program(command({settling[0], settling[1], "--report", "/dev/null"})).succeeded());
    EXPECT_EQ(cache.names(), Line{name});
    EXPECT_EQ(mesh_with(cache.folder()), alone);
    EXPECT_EQ(read_file(cache / name), drape);
}

TEST_F(Faults, AnInterruptSaysSoAndStopsTheEncoder) {
    const Path started = tools / "started";
    launcher = {"TATTER_FFMPEG=" +
                script("echo $$ >" + started.string() + "; exec /bin/sleep 600")};
    Line options = {"--seconds", "3000", "--set", "solver.sleep=false"};
    for (const Line& output : outputs()) {
        folder.write(output[1], "earlier");
        options.insert(options.end(), output.begin(), output.end());
    }
    const std::size_t files = folder.names().size() + outputs().size();
    const auto interrupt = [&](const Process& process) {
        EXPECT_TRUE(comes_true([&] {
            return folder.names().size() == files &&
                   (!TATTER_GPU || (exists(started) && !is_empty(started)));
        }));
        process.send_signal(SIGINT);
    };
    EXPECT_EQ(fails_cleanly(options, {"interrupted; no file was written"}, interrupt).signal,
              SIGINT);
    if (!TATTER_GPU) return;
    // A process that has died has no program, even before it has been waited for.
    const Path program = Path("/proc") / std::to_string(std::stoi(read_file(started))) / "exe";
    std::error_code error;
    EXPECT_TRUE(comes_true([&] { return !exists(program, error); }));
}

#if TATTER_GPU

TEST_F(Faults, AnEncoderThatFailsAtTheVeryEndIsNoticed) {
    folder.write("a.mp4", "earlier");
    launcher = {"--ignore-signal=CHLD",
                "TATTER_FFMPEG=" + script("/bin/cat; echo 'disk on fire' >&2; exit 3")};
    EXPECT_EQ(fails_cleanly({"-o", "a.png", "-o", "a.mp4"}, {"a.mp4", "disk on fire"}), 1);
}

TEST_F(Faults, WithNoDriverOnlyWhatNeedsOneFails) {
    launcher = {"VK_DRIVER_FILES=none.json"};
    EXPECT_EQ(fails_cleanly({"-o", "a.obj", "-o", "a.png"}, {"install a Vulkan driver"}), 1);
    EXPECT_EQ(fails_cleanly({"-o", "a.obj", "--backend", "gpu"}, {"install a Vulkan driver"}), 1);
    EXPECT_TRUE(run_program(command({"-o", "a.obj", "-o", "a.glb"})).succeeded());
}

TEST_F(Faults, ALostDeviceIsOneLine) {
    folder.write("a.mp4", "earlier");
    for (const char* const submit : {"1", "3"}) {
        launcher = {"LD_PRELOAD=" TATTER_LOST_DEVICE, std::string("LOSE_DEVICE_AT=") + submit};
        EXPECT_EQ(fails_cleanly({"-o", "%d.png", "-o", "a.mp4"}, {"device was lost"}), 1);
    }
}

#endif

}  // namespace tatter::test
