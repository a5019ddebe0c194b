// The scene that a draft stands for by itself.
#pragma once

#include <string>
#include <vector>

#include "scene/draft/draft.hpp"

namespace tatter {

// A `.tatter` file in which the cloth hangs gathered from clips, is snipped at the top, and is
// torn. It is made to fit the size and the material that `overrides` will give the sheet.
std::string hanging_scene(const std::string& draft, const std::vector<std::string>& overrides);

// The same for a draft that has no file to name, so that the material is written out.
std::string hanging_scene(const Draft& draft, const std::string& name,
                          const std::vector<std::string>& overrides);

}  // namespace tatter
