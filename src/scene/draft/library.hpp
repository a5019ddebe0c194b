// Finds a draft by its built-in name or its path.
#pragma once

#include <string>
#include <string_view>

#include "scene/draft/draft.hpp"

namespace tatter {

// A built-in name as it is, which wins over a file; or else an absolute path.
std::string locate_draft(const std::string& name, const std::string& folder);

// Errors and warnings start with `location`.
Draft load_draft(const std::string& location);
Draft read_draft(std::string_view bytes, const std::string& location);

}  // namespace tatter
