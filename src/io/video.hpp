// Video, encoded by the ffmpeg program.
#pragma once

#include <cstdint>
#include <string>

#include "io/output_file.hpp"
#include "io/picture.hpp"
#include "io/process.hpp"

namespace tatter {

enum class VideoFormat : std::uint8_t {
    mp4,   // H.264; an odd width or height grows by one repeated row of pixels
    webm,  // VP9
    gif,   // at most 50 frames a second
    mov,   // ProRes 4444
};

struct VideoSpec {
    VideoFormat format = VideoFormat::mp4;
    PictureSize size;
    double fps = 30;
    std::int64_t frames = 1;   // how many to expect
    bool transparent = false;  // not for mp4; a GIF's pixels are clear or opaque
};

// $TATTER_FFMPEG, else the ffmpeg that the build found if it is still there, else the one on PATH.
std::string ffmpeg_program();

// Every failure is a std::runtime_error of one line.
class VideoWriter {
public:
    // `file` must outlive it.
    VideoWriter(const OutputFile& file, const VideoSpec& spec);

    void add_frame(Pixels pixels);
    // After this the file can be committed.
    void finish();

private:
    [[noreturn]] void fail(const Process::Ending& ending) const;

    const OutputFile& file_;
    PictureSize size_;
    Process ffmpeg_;
};

}  // namespace tatter
