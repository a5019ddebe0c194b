// Text made from the schema.
#pragma once

#include <string>

#include "scene/formats.hpp"
#include "scene/scene.hpp"

namespace tatter {

// A `.tatter` file with every key written out, which reads back as the same scene.
std::string scene_text(Scene scene);

// The format's JSON Schema (draft 2020-12), as published in schemas/.
std::string json_schema_text(Format format);
// The same, with the types that a host has registered.
std::string extended_schema_text(Format format,
                                 const std::shared_ptr<const Extensions>& extensions);

// docs/scene-reference.md or docs/paper-reference.md.
std::string reference_page(Format format);

}  // namespace tatter
