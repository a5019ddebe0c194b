#include "scene/draft/library.hpp"

#include <filesystem>

#include "scene/draft/wif.hpp"
#include "scene/files.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/presets.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

std::optional<Preset> built_in(const std::string& name) {
    const std::optional<Preset> preset = find_preset(name);
    return preset && preset->format == Format::wif ? preset : std::nullopt;
}

void refuse_unknown_name(const std::filesystem::path& path) {
    if (path.has_extension() || file_exists(path.string())) return;
    std::vector<std::string> names;
    for (const Preset& preset : presets()) {
        if (preset.format == Format::wif) names.emplace_back(preset.name);
    }
    throw InputError(path.string() + ": is neither a file nor a built-in draft. " +
                     suggestion(path.filename().string(), names) + "Those are " + joined(names));
}

}  // namespace

std::string locate_draft(const std::string& name, const std::string& folder) {
    return built_in(name) ? name : absolute_path(name, folder);
}

Draft load_draft(const std::string& location) {
    if (const std::optional<Preset> preset = built_in(location)) return parse_wif(preset->text);
    refuse_unknown_name(location);
    return read_draft(read_file(location, limits::draft_bytes), location);
}

Draft read_draft(std::string_view bytes, const std::string& location) {
    try {
        check_file_size(bytes.size(), limits::draft_bytes);
        Draft draft = parse_wif(bytes);
        for (std::string& warning : draft.warnings) warning.insert(0, location + ": ");
        return draft;
    } catch (const InputError& error) {
        throw InputError(location + ": " + error.what());
    }
}

}  // namespace tatter
