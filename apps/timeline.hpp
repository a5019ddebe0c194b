// Which steps become frames, and how large a frame can be afforded.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "io/picture.hpp"

namespace tatter {
struct Scene;
}

namespace tatter::cli {

// Frame 0 is the start and the last frame is the end. Frames never change the steps that are taken.
// Its times are the clip's, which a time scale parts from the simulation's.
struct Timeline {
    double seconds = 0;
    double timestep = 0;
    double fps = 0;
    std::vector<double> clock = {};  // if steps differ in length, the time after 0, 1, 2... of them

    std::int64_t steps() const {
        return clock.empty() ? std::llround(seconds / timestep) : std::ssize(clock) - 1;
    }

    std::int64_t frames() const {
        constexpr double rounding = 1e-6;  // 0.1 s at 30 a second is 3 intervals, not 4
        const auto intervals = static_cast<std::int64_t>(std::ceil((seconds * fps) - rounding));
        return std::max<std::int64_t>(intervals, steps() > 0 ? 1 : 0) + 1;
    }

    // The step nearest to the frame's time.
    std::int64_t step_of(std::int64_t frame) const {
        if (frame + 1 == frames()) return steps();
        const double time = static_cast<double>(frame) / fps;
        if (clock.empty()) return std::min<std::int64_t>(std::llround(time / timestep), steps());
        const auto after = std::lower_bound(clock.begin(), clock.end() - 1, time);
        const bool before = after != clock.begin() && time - *(after - 1) < *after - time;
        return after - clock.begin() - (before ? 1 : 0);
    }
};

// From this simulated time to the scene's end. Throws InputError if that takes too many steps.
Timeline timeline_of(const Scene& scene, double fps, double from = 0);

// Both ends are in it.
struct FrameRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    std::int64_t count() const { return last - first + 1; }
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
