#include "scene/load.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "scene/limits.hpp"
#include "scene/presets.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

// Stops just past the limit, so that an endless file is refused too.
std::string read_file(const std::string& path) {
    constexpr std::size_t chunk = std::size_t{1} << 16;
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
    std::string bytes;
    for (std::size_t count = chunk; file && count == chunk && bytes.size() <= limits::file_bytes;) {
        const std::size_t start = bytes.size();
        bytes.resize(start + chunk);
        count = std::fread(&bytes[start], 1, chunk, file.get());
        bytes.resize(start + count);
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw InputError(path + ": cannot be read: " + std::generic_category().message(errno));
    }
    return bytes;
}

// A `.paper` file cannot say how its strip is scrolled, and a preset should show what it does.
void pay_out_strip(Scene& scene) {
    constexpr double length = 9;  // units
    constexpr double feed_seconds = 7;
    constexpr double settle_seconds = 2;
    if (std::optional<StripSpec>& strip = scene.sheets[0].strip) {
        strip->feed = {{feed_seconds, strip->scroll + length}};
        scene.seconds = feed_seconds + settle_seconds;
    }
}

}  // namespace

SceneFile load_file(const SceneChoice& choice) {
    if (const std::optional<Preset> preset = find_preset(choice.name)) {
        SceneFile file = parse_file(preset->text, choice);
        if (preset->format == Format::paper) {
            pay_out_strip(file.scene);
        }
        return file;
    }
    const std::filesystem::path path = choice.name;
    std::error_code ignored;
    if (!path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
        throw InputError(choice.name + ": is neither a file nor a preset. " +
                         preset_advice(path.stem().string()));
    }
    if (lower_case(path.extension().string()) == ".wif") {
        throw InputError(choice.name + ": this version reads .tatter and .paper files, not .wif");
    }
    const std::string bytes = read_file(choice.name);
    return parse_file(bytes, choice, std::filesystem::absolute(path).parent_path().string());
}

Scene load_scene(const std::string& name_or_path, const std::vector<std::string>& overrides) {
    return load_file({.name = name_or_path, .overrides = overrides}).scene;
}

Scene parse_scene(std::string_view text, const std::string& name,
                  const std::vector<std::string>& overrides) {
    return parse_file(text, {.name = name, .overrides = overrides}).scene;
}

}  // namespace tatter
