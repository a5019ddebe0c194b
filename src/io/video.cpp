#include "io/video.hpp"

#include <cstdlib>
#include <cstring>
#include <system_error>
#include <vector>

namespace tatter {
namespace {

using Words = std::vector<std::string>;

// Left alone, ffmpeg converts by BT.601 and tags nothing, and players guess. The pixels keep their
// sRGB curve, which ffmpeg names by its standard.
std::string to_tagged_yuv(const std::string& pixel_format) {
    return std::string("scale=out_color_matrix=bt709:out_range=tv:") +
           "flags=bicubic+accurate_rnd+full_chroma_inp,format=" + pixel_format +
           ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
}

// H.264 in 4:2:0 has only even sizes.
std::string to_even_size(PictureSize size) {
    const int right = size.width % 2;
    const int bottom = size.height % 2;
    if (right + bottom == 0) {
        return "";
    }
    return "pad=" + std::to_string(size.width + right) + ":" +
           std::to_string(size.height + bottom) +
           ",fillborders=mode=smear:right=" + std::to_string(right) +
           ":bottom=" + std::to_string(bottom) + ",";
}

std::string to_palette(const VideoSpec& spec) {
    // A GIF counts time in hundredths of a second, and browsers stretch a delay of 1 to 10.
    const std::string rate = spec.fps > 50 ? "fps=50:eof_action=pass," : "";
    // One palette for the clip does not flicker, but holds every frame in memory until the end.
    constexpr std::size_t most_pixels_held = std::size_t{1} << 28;
    const bool one_palette = spec.size.pixels() * spec.frames <= most_pixels_held;
    return rate + "split[a][b];[a]palettegen=stats_mode=" + (one_palette ? "full" : "single") +
           "[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:new=" + (one_palette ? "0" : "1");
}

Words encoding(const VideoSpec& spec) {
    // clang-format off
    switch (spec.format) {
        case VideoFormat::mp4:
            return {"-vf", to_even_size(spec.size) + to_tagged_yuv("yuv420p"), "-c:v", "libx264",
                    "-crf", "17", "-preset", "fast", "-movflags", "+faststart", "-f", "mp4"};
        case VideoFormat::webm:
            return {"-vf", to_tagged_yuv(spec.transparent ? "yuva420p" : "yuv420p"),
                    "-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "4",
                    "-row-mt", "1", "-f", "webm"};
        case VideoFormat::mov:
            return {"-vf", to_tagged_yuv(spec.transparent ? "yuva444p10le" : "yuv444p10le"),
                    "-c:v", "prores_ks", "-profile:v", "4444", "-vendor", "apl0", "-f", "mov"};
        case VideoFormat::gif:
            return {"-vf", to_palette(spec), "-loop", "0", "-f", "gif"};
    }
    // clang-format on
    throw std::invalid_argument("unknown video format");
}

// ffmpeg is handed the open file and never its name, so no name can be taken for an option or a
// protocol. As a file, rather than as "pipe:1", it can be sought in and read back.
Words command(const VideoSpec& spec) {
    const std::string size =
        std::to_string(spec.size.width) + "x" + std::to_string(spec.size.height);
    // clang-format off
    Words words = {ffmpeg_program(), "-nostdin", "-loglevel", "error", "-xerror", "-y",
                   "-f", "rawvideo", "-pixel_format", spec.transparent ? "rgba" : "rgb0",
                   "-video_size", size, "-framerate", std::to_string(spec.fps), "-i", "pipe:0"};
    // clang-format on
    const Words output = encoding(spec);
    words.insert(words.end(), output.begin(), output.end());
    words.emplace_back("file:/dev/fd/1");
    return words;
}

Process start_ffmpeg(const OutputFile& file, const VideoSpec& spec) {
    try {
        return {command(spec), file.open()};
    } catch (const std::system_error& error) {
        throw std::runtime_error(file.target().string() + ": video needs ffmpeg, and " +
                                 ffmpeg_program() + " cannot be started: " + error.what() +
                                 ". Install it, or name it in TATTER_FFMPEG");
    }
}

}  // namespace

std::string ffmpeg_program() {
    if (const char* const chosen = std::getenv("TATTER_FFMPEG");
        chosen != nullptr && *chosen != 0) {
        return chosen;
    }
    return access(TATTER_FFMPEG, X_OK) == 0 ? TATTER_FFMPEG : "ffmpeg";
}

VideoWriter::VideoWriter(const OutputFile& file, const VideoSpec& spec)
    : file_(file), size_(spec.size), ffmpeg_(start_ffmpeg(file, spec)) {}

void VideoWriter::add_frame(Pixels pixels) {
    check_fills(pixels, size_);
    if (!ffmpeg_.feed(pixels)) {
        fail(ffmpeg_.wait());
    }
}

void VideoWriter::finish() {
    if (const Process::Ending ending = ffmpeg_.wait(); !ending.succeeded() || file_.is_empty()) {
        fail(ending);
    }
}

// The first line that ffmpeg prints is the cause, and the rest are its consequences.
void VideoWriter::fail(const Process::Ending& ending) const {
    std::string how = "stopped with status " + std::to_string(ending.status);
    if (ending.succeeded()) how = "stopped before it had written the video";
    if (ending.signal != 0) {
        how = "was killed by signal " + std::to_string(ending.signal) + " (" +
              strsignal(ending.signal) + ")";
    }
    const std::string cause = ending.errors.substr(0, ending.errors.find_first_of("\r\n"));
    throw std::runtime_error(file_.target().string() + ": ffmpeg " + how +
                             (cause.empty() ? "" : ": " + cause));
}

}  // namespace tatter
