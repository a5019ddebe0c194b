// Warnings for keys that other keys leave with no effect.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "scene/value.hpp"

namespace tatter {

// `path` is that of the object that holds the behavior.
void warn_of_unused_behavior(const shape::ShapeSpec& shape, const std::string& path,
                             std::vector<schema::Warning>& warnings);

// Before the level is applied.
void warn_of_unused_quality(const Scene& scene, std::vector<schema::Warning>& warnings);

// For the scene of a `.tatter` file. A key that is left at its default earns no warning.
void warn_of_unused_keys(const Scene& scene, std::vector<schema::Warning>& warnings);

}  // namespace tatter
