// The built-in woven materials.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/material.hpp"

namespace tatter {

// `denim`, then the plain weaves.
std::vector<std::string> fabric_names();

// Denim, unless `base` names another.
MaterialSpec fabric_material(std::string_view base);

}  // namespace tatter
