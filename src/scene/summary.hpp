// A scene in one line of prose, for a caption or a screen reader.
#pragma once

#include <string>

#include "scene/load.hpp"

namespace tatter {

// "A sheet of kraft paper, 210 x 294 mm, showing text (Dear reader,), playing peel."
std::string summary_of(const SceneFile& file);

}  // namespace tatter
