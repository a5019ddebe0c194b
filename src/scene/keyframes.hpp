// Keyframes as plain data: the values that numeric keys of a file take as time passes.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "math/ease.hpp"
#include "scene/scene.hpp"

namespace tatter {

namespace limits {
constexpr std::size_t keyframes = 2000;
constexpr double slowest_time_scale = 0.01;
constexpr double fastest_time_scale = 100;
}  // namespace limits

// As a file gives it.
struct Keyframe {
    std::string key;
    double time = 0;  // simulated seconds
    std::vector<double> value;
    bool listed = false;  // or else `value` is one bare number
    std::string ease = "none";
};

// The keyframes of one key.
struct Track {
    struct Stop {
        double time = 0;
        std::vector<double> value;
        Ease ease = {};  // on the way to it
    };

    std::string key;
    bool listed = false;
    bool whole = false;
    double low = 0;  // an ease that overshoots stops at the key's range
    double high = 0;
    std::vector<Stop> stops;  // in order of time, and at least one

    std::vector<double> at(double time) const;
    // These two keys decide how long a step is, so they cannot wait for its end.
    bool sets_pace() const { return key == "timeScale" || key == "timestep"; }
};

struct Keyframes {
    std::vector<Keyframe> written;
    std::vector<Track> tracks;
    std::vector<std::string> implied;  // settings that hold throughout

    double end() const;
    // Each is PATH=JSON. The keys that set the pace are taken at `pace_time`.
    std::vector<std::string> settings(double time, double pace_time) const;
};

struct Pace {
    double timestep = 0;
    double time_scale = 1;
};

// For the step that starts at this time.
Pace pace_at(const Scene& scene, double time);

}  // namespace tatter
