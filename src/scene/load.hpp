// From a file, a preset or text to a Scene.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/input_error.hpp"
#include "scene/scene.hpp"

namespace tatter {

// A preset's name wins over a file of the same name. Each override is PATH=JSON, such as
// `sheets.0.size=[0.1,0.1]`. Throws an InputError that names the file, the key and what is allowed.
Scene load_scene(const std::string& name_or_path, const std::vector<std::string>& overrides = {});

// The same for the bytes of a `.tatter` file; `name` stands for it in messages.
Scene parse_scene(std::string_view text, const std::string& name,
                  const std::vector<std::string>& overrides = {});

}  // namespace tatter
