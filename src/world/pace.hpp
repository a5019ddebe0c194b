// How long a step is.
#pragma once

#include <algorithm>
#include <cmath>

#include "scene/scene.hpp"

namespace tatter {

// In simulated seconds. Slow motion shortens the step, so that a second of the clip always has at
// least as many steps as at full speed, whatever its frame rate.
inline double step_length(double timestep, double time_scale) {
    return timestep * std::min(time_scale, 1.0);
}

inline double step_length(const Scene& scene) {
    return step_length(scene.timestep, scene.time_scale);
}

// Adds live time to the `backlog`, and takes from it the steps that are due. Beyond five of them,
// the backlog is dropped.
inline int steps_due(const Scene& scene, double seconds, double& backlog) {
    constexpr double most = 5;
    const double each = step_length(scene) / scene.time_scale;
    if (seconds > 0) backlog += seconds;
    const double due = std::floor((backlog / each) + 1e-6);
    backlog = due > most ? 0 : backlog - (due * each);
    return static_cast<int>(std::min(due, most));
}

}  // namespace tatter
