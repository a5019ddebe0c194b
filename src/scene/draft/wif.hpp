// Reads the Weaving Information File format, version 1.1.
#pragma once

#include <string_view>

#include "scene/draft/draft.hpp"

namespace tatter {

// Throws an InputError that names the section and the line, if the draft cannot be woven.
Draft parse_wif(std::string_view bytes);

}  // namespace tatter
