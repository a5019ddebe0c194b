#include "scene/load.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "scene/draft/hanging.hpp"
#include "scene/extensions.hpp"
#include "scene/files.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

// A preset should show what it does, but keeps to Paperlab's keys, which cannot scroll a strip.
void pay_out_strip(Scene& scene) {
    constexpr double length = 9;  // units
    constexpr double feed_seconds = 7;
    constexpr double settle_seconds = 2;
    if (std::optional<StripSpec>& strip = scene.sheets[0].strip) {
        strip->feed = {{feed_seconds, strip->scroll + length}};
        scene.seconds = feed_seconds + settle_seconds;
    }
}

SceneFile load_draft_file(SceneChoice choice) {
    const auto sets = [&](std::string_view key) {
        return std::ranges::any_of(choice.overrides, [&](const std::string& setting) {
            return setting.substr(0, setting.find('=')).find(key) != std::string::npos;
        });
    };
    // The scene's yarnsPerSpan is fitted to the draft, and is no choice of the user's.
    if (sets("quality") && !sets("rescale") && !sets("yarnsPerSpan"))
        choice.overrides.emplace_back("quality.rescale=true");
    return parse_file(hanging_scene(choice.name, choice.overrides), choice);
}

}  // namespace

SceneFile load_file(const SceneChoice& choice) {
    if (const std::optional<Preset> preset = find_preset(choice.name, choice.extensions.get())) {
        if (preset->format == Format::wif) {
            return load_draft_file(choice);
        }
        SceneFile file = parse_file(preset->text, choice, std::string(preset->folder));
        if (preset->format == Format::paper) {
            file.amend(pay_out_strip);
        }
        return file;
    }
    const std::filesystem::path path = choice.name;
    if (!path.has_parent_path() && !file_exists(choice.name)) {
        throw InputError(choice.name + ": is neither a file nor a preset. " +
                         preset_advice(path.stem().string()));
    }
    if (lower_case(path.extension().string()) == ".wif") {
        return load_draft_file(choice);
    }
    const std::string bytes = read_file(choice.name, limits::file_bytes);
    return parse_file(bytes, choice,
                      std::filesystem::path(absolute_path(choice.name)).parent_path().string());
}

Scene load_scene(const std::string& name_or_path, const std::vector<std::string>& overrides) {
    return load_file({.name = name_or_path, .overrides = overrides}).scene;
}

Scene parse_scene(std::string_view text, const std::string& name,
                  const std::vector<std::string>& overrides) {
    return parse_file(text, {.name = name, .overrides = overrides}).scene;
}

}  // namespace tatter
