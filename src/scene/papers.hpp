// The built-in paper materials.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/material.hpp"

namespace tatter {

// `office-paper`, then the stocks.
std::vector<std::string> paper_names();

// Nothing if `base` is not among `paper_names`.
std::optional<MaterialSpec> paper_material(std::string_view base);

}  // namespace tatter
