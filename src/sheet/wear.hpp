// The procedural wear zone.
#pragma once

#include "scene/scene.hpp"

namespace tatter {

struct Wear {
    double depth = 0;   // 0 to 1; weakens the yarns
    double fading = 0;  // 0 to 1; what the eye sees of the same rubbing
};

Wear wear_at(const WearSpec& zone, int seed, const Pair& point);

}  // namespace tatter
