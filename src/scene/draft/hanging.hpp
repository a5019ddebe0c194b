// The scene that a draft stands for by itself.
#pragma once

#include <string>
#include <vector>

namespace tatter {

// A `.tatter` file in which the cloth hangs gathered from clips, is snipped at the top, and is
// torn. It is made to fit the size and the material that `overrides` will give the sheet.
std::string hanging_scene(const std::string& draft, const std::vector<std::string>& overrides);

}  // namespace tatter
