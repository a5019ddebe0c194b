// What the command line does to a scene before it runs.
#pragma once

#include <optional>

#include "scene/load.hpp"

namespace tatter::cli {

// Writes the file's warnings to standard error.
SceneFile open_scene(const SceneChoice& choice);

// --scroll and --feed.
void feed_strips(Scene& scene, std::optional<double> scroll, std::optional<double> seconds);

}  // namespace tatter::cli
