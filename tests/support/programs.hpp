// Running other programs from tests.
#pragma once

#include <fcntl.h>

#include <string>
#include <utility>
#include <vector>

#include "io/process.hpp"
#include "io/video.hpp"
#include "support/scratch.hpp"

namespace tatter::test {

struct Outcome : Process::Ending {
    std::string output;
};

// `meanwhile` is given the running process.
template <class Action>
Outcome run_program(const std::vector<std::string>& words, const Action& meanwhile) {
    const Scratch scratch;
    const std::filesystem::path output = scratch.write("output", "");
    Process process(words, Descriptor(open(output.c_str(), O_WRONLY | O_CLOEXEC)));
    meanwhile(process);
    Process::Ending ending = process.wait();
    return {std::move(ending), read_file(output)};
}

inline Outcome run_program(const std::vector<std::string>& words) {
    return run_program(words, [](const Process&) {});
}

// What ffprobe finds in the first stream of a picture or a video, as lines of NAME=VALUE.
inline std::string probe_video(const std::filesystem::path& file) {
    const auto ffprobe = std::filesystem::path(ffmpeg_program()).replace_filename("ffprobe");
    return run_program({ffprobe, "-v", "error", "-count_frames", "-show_streams", "-i", file})
        .output;
}

}  // namespace tatter::test
