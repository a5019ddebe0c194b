// The keys of a sheet's material, and of what weakens or removes its yarns.
#pragma once

#include <string>

#include "scene/key.hpp"

namespace tatter::schema {

// Paths start from `folder`, which must be set before the keys are read, and outlive them.
Keys material_keys(MaterialSpec& material, const std::string& folder);
Keys wear_keys(WearSpec& wear, const std::string& folder);

Keys cutout_keys(CutoutSpec& cutout);

}  // namespace tatter::schema
