// Figures that are plainly in millimetres or grams, where a `.tatter` file takes SI units.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "scene/value.hpp"

namespace tatter {

// The end of a message about a sheet's size, or nothing if that is likely enough in metres.
std::string size_advice(const SheetSpec& sheet);

// For those that are in range all the same.
void warn_of_wrong_units(const Scene& scene, std::vector<schema::Warning>& warnings);

}  // namespace tatter
