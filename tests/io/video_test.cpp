// Video is checked by what ffprobe and a decoder make of it.
#include "io/video.hpp"

#include <gtest/gtest.h>

#include <array>

#include "support/messages.hpp"
#include "support/programs.hpp"

namespace tatter::test {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::uint8_t, 4> orange = {200, 100, 30, 255};
constexpr std::array<std::uint8_t, 4> indigo = {30, 50, 140, 255};

// Orange above indigo. A long clip is cut short at ten frames.
void record(const fs::path& target, const VideoSpec& spec, std::uint8_t lower_alpha = 255) {
    std::vector<std::uint8_t> pixels;
    for (std::size_t i = 0; i < spec.size.pixels(); ++i) {
        const bool upper = 2 * (i / spec.size.width) < static_cast<std::size_t>(spec.size.height);
        const auto& color = upper ? orange : indigo;
        pixels.insert(pixels.end(), color.begin(), color.end());
        pixels.back() = upper ? 255 : lower_alpha;
    }
    const std::array files = {std::make_unique<OutputFile>(target)};
    VideoWriter video(*files[0], spec);
    for (std::int64_t frame = 0; frame < std::min<std::int64_t>(spec.frames, 10); ++frame) {
        video.add_frame(pixels);
    }
    video.finish();
    OutputFile::commit(files);
}

std::string first_frame(const fs::path& file, const char* pixel_format) {
    return run_program({ffmpeg_program(), "-v", "error", "-i", file, "-frames:v", "1", "-pix_fmt",
                        pixel_format, "-f", "rawvideo", "-"})
        .output;
}

void expect_corner_colors(const fs::path& file, int tolerance) {
    const std::string rgb = first_frame(file, "rgb24");
    ASSERT_FALSE(rgb.empty());
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_NEAR(static_cast<std::uint8_t>(rgb[i]), orange[i], tolerance);
        EXPECT_NEAR(static_cast<std::uint8_t>(rgb[rgb.size() - 3 + i]), indigo[i], tolerance);
    }
}

TEST(Video, Mp4IsTaggedH264ThatStartsPlayingAtOnce) {
    const Scratch scratch;
    const fs::path file = scratch / "a.mp4";
    record(file, {VideoFormat::mp4, {64, 48}, 24, 5});
    EXPECT_TRUE(
        mentions(probe_video(file),
                 {"codec_name=h264", "pix_fmt=yuv420p", "width=64", "height=48",
                  "r_frame_rate=24/1", "nb_read_frames=5", "color_space=bt709", "color_range=tv",
                  "color_primaries=bt709", "color_transfer=iec61966-2-1"}));
    const std::string bytes = read_file(file);
    EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
    // The luma of BT.709; that of BT.601 would be 121.
    const double luma = 16 + (219.0 / 255 * ((0.2126 * 200) + (0.7152 * 100) + (0.0722 * 30)));
    EXPECT_NEAR(static_cast<std::uint8_t>(first_frame(file, "yuv420p").at(0)), luma, 1.5);
}

TEST(Video, AnOddMp4GrowsByItsOwnEdge) {
    const Scratch scratch;
    record(scratch / "a.mp4", {VideoFormat::mp4, {63, 47}, 29.97, 2});
    EXPECT_TRUE(mentions(probe_video(scratch / "a.mp4"), {"width=64", "height=48"}));
    expect_corner_colors(scratch / "a.mp4", 5);
}

TEST(Video, WebmIsTaggedVp9OfAnySize) {
    const Scratch scratch;
    record(scratch / "a.webm", {VideoFormat::webm, {63, 47}, 30, 3});
    EXPECT_TRUE(mentions(probe_video(scratch / "a.webm"),
                         {"codec_name=vp9", "width=63", "nb_read_frames=3", "color_space=bt709"}));
    expect_corner_colors(scratch / "a.webm", 5);
}

TEST(Video, MovIsTaggedProRes4444OfAnySize) {
    const Scratch scratch;
    record(scratch / "a.mov", {VideoFormat::mov, {63, 47}, 24, 3, true});
    EXPECT_TRUE(mentions(probe_video(scratch / "a.mov"),
                         {"codec_name=prores", "profile=4444", "pix_fmt=yuva444p", "width=63",
                          "height=47", "nb_read_frames=3", "color_space=bt709"}));
    expect_corner_colors(scratch / "a.mov", 2);
}

TEST(Video, AGifHasItsOwnPaletteAndARateThatBrowsersPlay) {
    const Scratch scratch;
    record(scratch / "a.gif", {VideoFormat::gif, {33, 20}, 100, 10});
    EXPECT_TRUE(mentions(probe_video(scratch / "a.gif"),
                         {"codec_name=gif", "width=33", "nb_read_frames=5", "duration=0.100"}));
    expect_corner_colors(scratch / "a.gif", 2);
}

TEST(Video, AGifTooLongToHoldInMemoryKeepsItsColors) {
    const Scratch scratch;
    record(scratch / "a.gif", {VideoFormat::gif, {64, 64}, 25, 100'000});
    EXPECT_TRUE(mentions(probe_video(scratch / "a.gif"), {"nb_read_frames=10"}));
    expect_corner_colors(scratch / "a.gif", 2);
}

TEST(Video, WebmMovAndGifKeepAlphaOnlyWhenAsked) {
    const Scratch scratch;
    const auto last_pixel = [&](VideoFormat format, std::uint8_t alpha, bool transparent) {
        record(scratch / "a", {format, {32, 32}, 25, 3, transparent}, alpha);
        // ffmpeg's own VP9 decoder drops alpha.
        const char* const decoder = format == VideoFormat::webm  ? "libvpx-vp9"
                                    : format == VideoFormat::mov ? "prores"
                                                                 : "gif";
        const std::string rgba =
            run_program({ffmpeg_program(), "-v", "error", "-c:v", decoder, "-i", scratch / "a",
                         "-pix_fmt", "rgba", "-f", "rawvideo", "-"})
                .output;
        EXPECT_EQ(rgba.size(), 3U * 32 * 32 * 4);
        EXPECT_GE(static_cast<std::uint8_t>(rgba.at(3)), 253);
        return std::vector<std::uint8_t>(rgba.end() - 4, rgba.end());
    };
    for (const VideoFormat format : {VideoFormat::webm, VideoFormat::mov}) {
        const std::vector<std::uint8_t> veiled = last_pixel(format, 90, true);
        EXPECT_NEAR(veiled[2], indigo[2], 5);  // not multiplied by alpha
        EXPECT_NEAR(veiled[3], 90, 2);
        EXPECT_EQ(last_pixel(format, 90, false)[3], 255);
    }
    EXPECT_EQ(last_pixel(VideoFormat::gif, 0, true)[3], 0);
    EXPECT_EQ(last_pixel(VideoFormat::gif, 0, false)[3], 255);
}

TEST(Video, OneFrameOfOnePixelIsStillAVideo) {
    const Scratch scratch;
    for (const VideoFormat format : {VideoFormat::mp4, VideoFormat::webm, VideoFormat::gif}) {
        record(scratch / "a", {format, {1, 1}, 120, 1});
        EXPECT_TRUE(mentions(probe_video(scratch / "a"), {"nb_read_frames=1"}));
    }
}

TEST(Video, ANameIsOnlyAName) {
    const Scratch scratch;
    const fs::path before = fs::current_path();
    fs::current_path(scratch.folder());
    const std::vector<std::string> names = {"-i a $(b) 'c' %d.mp4", "pipe:1.mp4"};
    for (const std::string& name : names) {
        record(name, {VideoFormat::mp4, {16, 16}, 30, 1});
        EXPECT_TRUE(mentions(read_file(name), {"ftyp"}));
    }
    fs::current_path(before);
    EXPECT_EQ(scratch.names(), names);
}

TEST(Video, AMissingOrDyingFfmpegIsOneLineAndKeepsTheEarlierFile) {
    const Scratch scratch;
    const Scratch programs;
    const std::string real = ffmpeg_program();
    const auto failure = [&](const std::string& script) {
        const fs::path program = programs / "ffmpeg";
        if (!script.empty()) {
            fs::permissions(programs.write("ffmpeg", "#!/bin/sh\n" + script), fs::perms::owner_all);
        }
        setenv("TATTER_FFMPEG", program.c_str(), 1);
        std::string message = message_of<std::runtime_error>([&] {
            record(scratch.write("a.mp4", "earlier"), {VideoFormat::mp4, {512, 512}, 30, 2});
        });
        unsetenv("TATTER_FFMPEG");
        EXPECT_EQ(message.find('\n'), std::string::npos);
        EXPECT_EQ(read_file(scratch / "a.mp4"), "earlier");
        EXPECT_EQ(scratch.names().size(), 1U);
        return message;
    };
    EXPECT_TRUE(mentions(failure(""), {"a.mp4", "needs ffmpeg", "No such file"}));
    EXPECT_TRUE(mentions(failure("echo 'no encoder' >&2; echo more >&2; exit 8"),
                         {"a.mp4", "status 8: no encoder"}));
    EXPECT_TRUE(mentions(failure("cat >/dev/null; echo half; kill -9 $$"), {"signal 9"}));
    EXPECT_TRUE(mentions(failure("cat >/dev/null"), {"before it had written"}));
    EXPECT_TRUE(mentions(failure("ulimit -f 1; exec '" + real + "' \"$@\""), {"File size limit"}));
}

}  // namespace
}  // namespace tatter::test
