// What stands between a rig's key light and its subject.
#pragma once

#include "render/bake/raster.hpp"

namespace tatter::render::bake {

// Red is the share of the light that passes. Each repeats, over eight times the subject's radius
// with the subject in the middle, and its rows run upward.
Raster blinds_pattern();
Raster leaves_pattern();

}  // namespace tatter::render::bake
