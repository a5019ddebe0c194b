// The figures that a mill or a laboratory gives for a sheet, and the material's own that follow.
// Each is for a strip cut along x, and then along y.
#pragma once

#include "scene/material.hpp"

namespace tatter {

// Peirce's, in m: half the overhang at which a strip dips 41.5 degrees.
Pair bending_length_of(const MaterialSpec& material);
void set_bending_length(MaterialSpec& material, const Pair& length);

// In N/m: the greatest force that a strip bears, over its width.
Pair strip_strength_of(const MaterialSpec& material);
// Stiffness changes with it, so that the strain at break stays as it was.
void set_strip_strength(MaterialSpec& material, const Pair& strength);

}  // namespace tatter
