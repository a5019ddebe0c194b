// How near two sheets are as a scene places them, flat.
#pragma once

#include "scene/scene.hpp"

namespace tatter {

// In m, square to either where they overlap: 0 if one passes through the other, and infinite if
// neither lies over the other. Paper must have been given its grid.
double start_gap(const SheetSpec& a, const SheetSpec& b);

}  // namespace tatter
