// How far along its path the walker is: by the clock, the host or the viewer.
#pragma once

#include <optional>

#include "math/ground_path.hpp"
#include "scene/stage_spec.hpp"

namespace tatter::stage {

// Plain data. Its path and its spec are given to each call.
struct Walker {
    double distance = 0;  // m; on a closed path it counts the laps too
    double speed = 0;     // m/s along the path
    double stepped = 0;   // `distance` as the last step left it
    bool looped = false;
    // Once the viewer has steered, the clock no longer moves the walker.
    std::optional<double> goal;
    double pace = 0;  // of a held key

    static Walker at_start(const StageSpec& spec, const GroundPath& path);

    // Goes at once to where the host has put it, if it has.
    void obey(const StageSpec& spec, const GroundPath& path);
    // `to` is a distance. On a closed path it takes the shorter way.
    void head_for(double to, const GroundPath& path);
    void head_on(double by, const GroundPath& path);
    void set_pace(double held, const GroundPath& path);
    void step(const StageSpec& spec, const GroundPath& path, double seconds);

    bool still(const StageSpec& spec, const GroundPath& path) const;
    double progress(const GroundPath& path) const;
    // From 0 to 1. A walk that loops dips to black between its end and its start.
    double daylight(const StageSpec& spec, const GroundPath& path) const;
};

}  // namespace tatter::stage
