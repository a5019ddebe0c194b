#include <sys/stat.h>

#include "paint/encoders.hpp"
#include "paint/images/read_image.hpp"
#include "paint/images/source.hpp"
#include "paint/pictures.hpp"
#include "scene/input_error.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

TEST(ImageSources, DataUrisAreReadInEverySpelling) {
    const std::string bytes = "foob\xfb\xff\xbf";
    for (const char* uri : {"data:image/png;base64,Zm9vYvv/vw==", "data:;base64,Zm9vYvv/vw",
                            "data:image/png;base64,Zm9vYvv_vw",
                            " DATA:image/png;charset=utf-8; BASE64 ,Zm9v\r\n Yvv/\tvw==\n",
                            "data:;base64,Zm9vYvv%2Fvw%3d%3D", "data:,fo%6Fb%fb%FF%bf"}) {
        EXPECT_EQ(images::source_bytes(uri, ""), bytes) << uri;
    }
    EXPECT_EQ(images::source_bytes("data:;base64,+-+-", ""), "\xfb\xef\xbe");
    EXPECT_EQ(images::source_bytes("data:,100%", ""), "100%");
}

TEST(ImageSources, PathsStartFromTheFolderAndTheExtensionIsIgnored) {
    const Scratch scratch;
    const std::string name = "día 1: 50%20.jpg";
    const std::string path = scratch.write(name, png_file(quarters()));
    EXPECT_EQ(read_image(name, scratch.folder()).pixels, quarters().pixels);
    EXPECT_EQ(read_image(path, "elsewhere").pixels, quarters().pixels);
}

TEST(ImageSources, RefusalsNameTheSourceAndTheCause) {
    const Scratch scratch;
    ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
    std::filesystem::create_directory(scratch / "album");
    std::filesystem::resize_file(scratch.write("vast.png", ""), limits::image_bytes + 1);
    const auto refusal = [&](const char* source) {
        return message_of<InputError>([&] { read_image(source, scratch.folder()); });
    };
    EXPECT_TRUE(mentions(refusal("absent.png"), {scratch / "absent.png", "No such file"}));
    EXPECT_TRUE(mentions(refusal("pipe"), {"not a regular file"}));
    EXPECT_TRUE(mentions(refusal("album"), {"folder"}));
    EXPECT_TRUE(mentions(refusal("vast.png"), {"256 MiB"}));
    EXPECT_TRUE(
        mentions(refusal("HTTPS://example.invalid/a.png"), {"example.invalid/a.png", "URL"}));
    EXPECT_TRUE(mentions(refusal("data:image/png;base64"), {"data URI", "comma"}));
    EXPECT_TRUE(mentions(refusal("data:image/png;base64,ab*d"), {"data URI", "base64"}));
}

}  // namespace
}  // namespace tatter::test
