// Decodes the pictures that a simulation reads, so that it needs no decoder of its own.
#pragma once

#include "scene/scene.hpp"

namespace tatter {

// Fills in the map of each sheet's wear and mask. Throws a KeyError if a picture cannot be read,
// or a mask leaves no paper.
// Gives the sheets of a field the proportions of their `images`, and leaves out those that cannot
// be read, unless that is all of them.
void read_maps(Scene& scene);

// A warning for each picture that read_maps has left out.
std::vector<std::string> unreadable_pictures(const Scene& scene);

}  // namespace tatter
