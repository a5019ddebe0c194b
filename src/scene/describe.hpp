// Text made from the schema.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace tatter {

// A `.tatter` file with every key written out, which reads back as the same scene.
std::string scene_text(Scene scene);

// The JSON Schema (draft 2020-12) of `.tatter` files.
std::string json_schema_text();

// docs/scene-reference.md.
std::string reference_page();

}  // namespace tatter
