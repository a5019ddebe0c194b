// How long a step is.
#pragma once

#include <algorithm>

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

}  // namespace tatter
