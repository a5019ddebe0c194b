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

// Reads one byte past the limit, so that an endless file is refused too.
std::string read_file(const std::string& path) {
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
    std::string bytes(limits::file_bytes + 1, '\0');
    if (file) {
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw InputError(path + ": cannot be read: " + std::generic_category().message(errno));
    }
    return bytes;
}

}  // namespace

Scene load_scene(const std::string& name_or_path, const std::vector<std::string>& overrides) {
    std::vector<std::string> names;
    for (const Preset& preset : presets()) {
        if (preset.name == name_or_path) {
            return parse_scene(preset.text, name_or_path, overrides);
        }
        names.emplace_back(preset.name);
    }
    const std::filesystem::path path = name_or_path;
    std::error_code ignored;
    if (!path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
        throw InputError(name_or_path + ": is neither a file nor a preset. " +
                         suggestion(path.stem().string(), names) + "The presets are " +
                         joined(names));
    }
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".paper" || extension == ".wif") {
        throw InputError(name_or_path + ": this version reads .tatter files, not " + extension);
    }
    return parse_scene(read_file(name_or_path), name_or_path, overrides);
}

}  // namespace tatter
