// The scenes in presets/, which are built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/formats.hpp"

namespace tatter {

struct Preset {
    std::string_view name;
    Format format;
    std::string_view text;
    std::string_view caption;      // for a `.paper` file, which as strict JSON has no comments
    std::string_view folder = {};  // where its paths start from

    // The comment on the file's first line, or else the caption.
    std::string_view summary() const {
        return text.starts_with("// ") ? text.substr(3, text.find('\n') - 3) : caption;
    }
};

std::vector<Preset> presets();
std::optional<Preset> find_preset(std::string_view name);

// For a name that is not a preset's: the nearest one, and all of them.
std::string preset_advice(std::string_view name);

}  // namespace tatter
