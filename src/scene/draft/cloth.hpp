// The material that a draft weaves.
#pragma once

#include "scene/draft/draft.hpp"

namespace tatter {

// Replaces the weave, the threads, and every figure that follows from the size of the yarns.
void weave_draft(const Draft& draft, MaterialSpec& material);

}  // namespace tatter
