// The keys of a `.stage` file.
#pragma once

#include "scene/field_spec.hpp"
#include "scene/key.hpp"
#include "scene/share_text.hpp"
#include "scene/stage_spec.hpp"

namespace tatter {

struct StageFile : Scene {
    StageFile();

    StageSpec own;
    std::string paper;  // JSON
    std::optional<int> count;
    std::string text;
    std::vector<std::string> images;
    Lettering lettering = Lettering::automatic;
    TextContent type;
    layout::Colonnade layout;
    Staging rig;
};

namespace schema {

Key stage_version_key();
Key stage_file_key(StageFile& file);

}  // namespace schema
}  // namespace tatter
