// The one declaration of every key of a scene file.
#pragma once

#include "scene/key.hpp"
#include "scene/scene.hpp"

namespace tatter::schema {

// Reads into and writes from `scene`, which must outlive it.
Key scene_key(Scene& scene);

// The same for one sheet, which need not be in the scene.
Key sheet_key(SheetSpec& sheet, const Scene& scene);

// Holds the format's version.
Key version_key();

// Where a file names its JSON Schema for an editor. Tatter ignores it.
constexpr const char* editor_key = "$schema";

}  // namespace tatter::schema
