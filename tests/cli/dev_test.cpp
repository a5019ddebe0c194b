// ./dev in a folder of its own, with stand-ins for the tools that it calls.
#include <gtest/gtest.h>

#include "support/messages.hpp"
#include "support/programs.hpp"

namespace tatter::test {
namespace {

namespace fs = std::filesystem;

class Dev : public testing::Test {
protected:
    Dev() {
        fs::copy(TATTER_SOURCE_DIR "/dev", clone / "dev");
        clone.write("environment.yml", "first");
        fs::create_directory(clone / "bin");
        for (const char* name : {"bash", "cat", "dirname", "head", "mkdir", "realpath", "uname"}) {
            const std::string found = run_program({"sh", "-c", "command -v \"$0\"", name}).output;
            fs::create_symlink(found.substr(0, found.find('\n')), clone / "bin" / name);
        }
    }

    void script(const std::string& name, const std::string& body) const {
        fs::create_directories((clone / name).parent_path());
        fs::permissions(clone.write(name, "#!/bin/sh\n" + body), fs::perms::owner_all);
    }

    Outcome dev() const {
        return run_program({"env", "-i", "-C", "/", "PATH=" + (clone / "bin").string(),
                            clone / "dev", "check", "two words"});
    }

    Scratch clone;
};

TEST_F(Dev, SaysHowToGetACondaTool) {
    const Outcome outcome = dev();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.errors, {"micromamba, mamba or conda", "https://"}));
}

TEST_F(Dev, SetsUpOnlyWhatIsStaleAndLeavesStandardOutputToTheProgram) {
    script("bin/conda", R"(echo "conda $1 $2"; mkdir -p "$4/conda-meta")");
    script(".env/bin/cmake", "echo configuring");
    script(".env/bin/ninja", "echo building");
    script("build/release/tatter", R"(echo "$(pwd)|$1|$2"; exit 2)");
    const Outcome first = dev();
    EXPECT_TRUE(mentions(first.errors, {"conda env create", "configuring", "building"}));
    EXPECT_EQ(first.output, "/|check|two words\n");
    EXPECT_EQ(first.status, 2);
    EXPECT_FALSE(mentions(dev().errors, {"conda"}));
    clone.write("environment.yml", "second");
    EXPECT_TRUE(mentions(dev().errors, {"conda env update"}));
}

TEST_F(Dev, TriesAgainAfterAFailedSetUp) {
    script("bin/mamba", "exit 1");
    for (int attempt = 0; attempt < 2; ++attempt) {
        const Outcome outcome = dev();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(mentions(outcome.errors, {"mamba could not create"}));
    }
}

}  // namespace
}  // namespace tatter::test
