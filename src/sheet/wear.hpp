// How hard each point of a sheet has been rubbed.
#pragma once

#include "scene/scene.hpp"

namespace tatter {

struct Wear {
    double depth = 0;   // 0 to 1; weakens the yarns
    double fading = 0;  // 0 to 1; what the eye sees of the same rubbing
};

// From the sheet's picture of wear, or else its procedural zone. Throws std::invalid_argument if
// the picture has been named but not decoded.
Wear wear_at(const SheetSpec& sheet, const Pair& point);

}  // namespace tatter
