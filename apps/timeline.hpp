// Which steps become frames, and how large a frame can be afforded.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "io/picture.hpp"

namespace tatter::cli {

// Frame 0 is the start and the last frame is the end. Frames never change the steps that are taken.
struct Timeline {
    double seconds = 0;
    double timestep = 0;
    double fps = 0;

    std::int64_t steps() const { return std::llround(seconds / timestep); }

    std::int64_t frames() const {
        constexpr double rounding = 1e-6;  // 0.1 s at 30 a second is 3 intervals, not 4
        const auto intervals = static_cast<std::int64_t>(std::ceil((seconds * fps) - rounding));
        return std::max<std::int64_t>(intervals, steps() > 0 ? 1 : 0) + 1;
    }

    // The step nearest to the frame's time.
    std::int64_t step_of(std::int64_t frame) const {
        const std::int64_t nearest = std::llround(static_cast<double>(frame) / fps / timestep);
        return frame + 1 == frames() ? steps() : std::min(nearest, steps());
    }
};

// Their sides are multiples of 16, so that every eighth of them is even.
constexpr PictureSize full_size = {1280, 720};
constexpr PictureSize upright_size = {896, 1120};
constexpr PictureSize square_size = {960, 960};

// A size of the same shape at which the software renderer draws a clip of a few seconds in about
// half a minute. It is a rule rather than a measurement, so that a machine always gives the same
// size. Below the smallest size the mesh and the shadows take most of the time, so fewer pixels
// would not help.
inline PictureSize preview_size(std::int64_t frames, int cores, PictureSize full = full_size) {
    constexpr double pixels_per_core = 48e6;
    constexpr int most_useful_cores = 16;
    const double affordable =
        pixels_per_core * std::min(cores, most_useful_cores) / static_cast<double>(frames);
    PictureSize size;
    for (const int eighths : {8, 6, 5, 4, 3}) {
        size = {full.width * eighths / 8, full.height * eighths / 8};
        if (static_cast<double>(size.pixels()) <= affordable) {
            break;
        }
    }
    return size;
}

}  // namespace tatter::cli
