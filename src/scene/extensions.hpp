// What a host has added to the words that files may use. A scene keeps those it was read with.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/presets.hpp"

namespace tatter {

namespace shape {
struct BehaviorType;
struct DeformerType;
}  // namespace shape

struct LayoutType;

struct HostPreset {
    std::string name;
    Format format = Format::tatter;
    std::string text;
    std::string caption;
    std::string folder;  // where its paths start from
};

struct Extensions {
    std::vector<std::shared_ptr<const shape::DeformerType>> deformers;
    std::vector<std::shared_ptr<const shape::BehaviorType>> behaviors;
    std::vector<std::shared_ptr<const LayoutType>> layouts;
    std::vector<std::shared_ptr<const HostPreset>> presets;
};

// The host's, or else a built-in one. `extensions` may be null.
inline std::optional<Preset> find_preset(std::string_view name, const Extensions* extensions) {
    if (extensions != nullptr) {
        for (const auto& own : extensions->presets) {
            if (own->name == name) {
                return Preset{own->name, own->format, own->text, own->caption, own->folder};
            }
        }
    }
    return find_preset(name);
}

}  // namespace tatter
