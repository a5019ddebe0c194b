// The material that a draft weaves.
#pragma once

#include "scene/draft/draft.hpp"

namespace tatter {

// Replaces the weave, the threads, and every figure that follows from the size of the yarns.
void weave_draft(const Draft& draft, MaterialSpec& material);

// The shear at which these yarns jam, in degrees.
double locking_angle(const YarnSpec& warp, const YarnSpec& weft);

// To four significant digits, which is more than a draft means and keeps a scene legible.
double tidy(double value);

}  // namespace tatter
