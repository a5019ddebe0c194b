// Decodes the pictures that a simulation reads, so that it needs no decoder of its own.
#pragma once

#include "scene/scene.hpp"

namespace tatter {

// Fills in the map of each sheet's wear and mask. Throws a KeyError if a picture cannot be read,
// or a mask leaves no paper.
void read_maps(Scene& scene);

}  // namespace tatter
