// From the JSON of each format to a checked Scene.
#pragma once

#include <nlohmann/json.hpp>

#include "scene/formats.hpp"
#include "scene/scene.hpp"
#include "scene/value.hpp"

namespace tatter {

struct Parsed {
    Scene scene;
    Json full;     // the file with every default
    Json minimal;  // and with none
    std::vector<schema::Warning> warnings;
};

// Each throws a KeyError. `folder` is where the file's paths start from.
Parsed read_tatter(Json document, const std::string& folder,
                   const std::shared_ptr<const Extensions>& extensions = {});
Parsed read_paper(Json document, const std::string& folder,
                  const std::shared_ptr<const Extensions>& extensions = {});
Parsed read_field(Json document, const std::string& folder,
                  const std::shared_ptr<const Extensions>& extensions = {});  // field_file.cpp
Parsed read_stage(Json document, const std::string& folder,
                  const std::shared_ptr<const Extensions>& extensions = {});  // stage_file.cpp

}  // namespace tatter
