// Whole-or-nothing files, and PNG.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <png.h>
#include <sys/stat.h>

#include <array>
#include <random>

#include "io/output_file.hpp"
#include "io/png.hpp"
#include "scene/input_error.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

void save(const fs::path& target, std::string_view bytes) {
    const std::array files = {std::make_unique<OutputFile>(target)};
    files[0]->write(bytes);
    OutputFile::commit(files);
}

TEST(OutputFile, LeavesTheEarlierFileAloneUntilCommitted) {
    const Scratch scratch;
    const fs::path target = scratch.write("a.txt", "earlier");
    fs::permissions(target, fs::perms{0640});
    OutputFile(target).write("abandoned");
    EXPECT_EQ(read_file(target), "earlier");
    EXPECT_EQ(scratch.names(), Names{"a.txt"});

    save(target, "new");
    EXPECT_EQ(read_file(target), "new");
    EXPECT_EQ(fs::status(target).permissions(), fs::perms{0640});
    EXPECT_EQ(scratch.names(), Names{"a.txt"});
}

TEST(OutputFile, IfOneCannotTakeItsNameNoneDoes) {
    const Scratch scratch;
    {
        const std::array files = {std::make_unique<OutputFile>(scratch.write("a", "earlier")),
                                  std::make_unique<OutputFile>(scratch / "b"),
                                  std::make_unique<OutputFile>(scratch / "c")};
        for (const auto& file : files) file->write("new");
        fs::create_directory(scratch / "c");
        EXPECT_TRUE(mentions(message_of<std::runtime_error>([&] { OutputFile::commit(files); }),
                             {"c: cannot be written"}));
    }
    EXPECT_EQ(read_file(scratch / "a"), "earlier");
    EXPECT_EQ(scratch.names(), (Names{"a", "c"}));
}

TEST(OutputFile, RefusesAnUnwritableTargetAtOnce) {
    const Scratch scratch;
    const auto refusal = [](const fs::path& target) {
        return message_of<InputError>([&] { const OutputFile file(target); });
    };
    EXPECT_TRUE(mentions(refusal(scratch / "none/a.png"), {"none/a.png", "does not exist"}));
    EXPECT_TRUE(mentions(refusal(scratch.folder()), {"a folder"}));
    EXPECT_TRUE(mentions(refusal(scratch.write("file", "") / "a.png"), {"Not a directory"}));
    EXPECT_TRUE(mentions(refusal(scratch / std::string(300, 'a')), {"too long"}));
    EXPECT_EQ(scratch.names(), Names{"file"});
}

TEST(OutputFile, TakesTheLongestNameThatAFolderDoes) {
    const Scratch scratch;
    save(scratch / std::string(255, 'a'), "fits");
    EXPECT_EQ(read_file(scratch / std::string(255, 'a')), "fits");
}

TEST(OutputFile, WritesThroughALink) {
    const Scratch scratch;
    fs::create_symlink("real", scratch / "link");
    save(scratch / "link", "through");
    EXPECT_TRUE(fs::is_symlink(scratch / "link"));
    EXPECT_EQ(read_file(scratch / "real"), "through");
}

TEST(OutputFile, WritesIntoAPipeInsteadOfReplacingIt) {
    const Scratch scratch;
    const fs::path pipe = scratch / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const Descriptor reader(open(pipe.c_str(), O_RDONLY | O_NONBLOCK));
    save(pipe, "flow");
    std::string received(4, ' ');
    EXPECT_EQ(read(reader.number(), received.data(), received.size()), 4);
    EXPECT_EQ(received, "flow");
    EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST(OutputFile, AddsToAFileThatIsOpenAsAStream) {
    const Scratch scratch;
    const Descriptor log(open(scratch.write("log", "one ").c_str(), O_WRONLY | O_APPEND));
    save("/dev/fd/" + std::to_string(log.number()), "two");
    EXPECT_EQ(read_file(scratch / "log"), "one two");
}

TEST(Png, HasTheHeaderOfAnSrgbPicture) {
    const std::string bytes = encode_png(std::vector<std::uint8_t>(4UL * 258 * 3, 255), {258, 3});
    // The signature, then IHDR: width, height, 8 bits, colour type 2.
    const std::string start("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\2\0\0\0\3\x08\2", 26);
    EXPECT_EQ(bytes.substr(0, start.size()), start);
    EXPECT_TRUE(mentions(bytes, {"sRGB", "IEND"}));
    EXPECT_THROW(encode_png(std::vector<std::uint8_t>(4), {2, 1}), std::invalid_argument);
}

// Noise does not compress, so it also tests the bound on the file's length.
TEST(Png, NoiseOfAnySizeDecodesExactly) {
    std::mt19937 random(3);
    std::uniform_int_distribution side(1, 150);
    for (int trial = 0; trial < 20; ++trial) {
        const PictureSize size = {trial == 0 ? 1 : side(random), side(random)};
        std::vector<std::uint8_t> pixels(4 * size.pixels());
        const bool transparent = trial % 2 == 1;
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            pixels[i] = i % 4 == 3 && !transparent ? 255 : random();
        }
        const std::string bytes = encode_png(pixels, size, transparent);
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        ASSERT_NE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()), 0);
        image.format = PNG_FORMAT_RGBA;
        std::vector<std::uint8_t> decoded(4UL * image.width * image.height);
        ASSERT_NE(png_image_finish_read(&image, nullptr, decoded.data(), 0, nullptr), 0);
        EXPECT_EQ(decoded, pixels);
    }
}

}  // namespace
}  // namespace tatter::test
