// The scenes in presets/, which are built into the program.
#pragma once

#include <string_view>
#include <vector>

namespace tatter {

struct Preset {
    std::string_view name;
    std::string_view text;  // a `.tatter` file

    // The comment on the file's first line.
    std::string_view summary() const {
        return text.starts_with("// ") ? text.substr(3, text.find('\n') - 3) : std::string_view();
    }
};

std::vector<Preset> presets();

}  // namespace tatter
