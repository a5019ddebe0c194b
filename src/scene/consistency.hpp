// Rules that tie several keys of a scene together.
#pragma once

#include "scene/scene.hpp"

namespace tatter {

// Throws a KeyError for the first rule broken. Each key must already be within its own range.
void check_consistency(const Scene& scene);

// Whether a point in sheet coordinates lies on the sheet, edges included.
bool lies_on(const SheetSpec& sheet, const Pair& at);

// "x from -0.31 to 0.31 m and y from -0.2 to 0.2 m".
std::string extent_text(const SheetSpec& sheet);

}  // namespace tatter
