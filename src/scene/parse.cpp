// From a file's bytes, and the changes asked for, to a checked Scene.
#include <algorithm>
#include <filesystem>

#include "scene/documents.hpp"
#include "scene/draft/hanging.hpp"
#include "scene/draft/library.hpp"
#include "scene/encoding.hpp"
#include "scene/extensions.hpp"
#include "scene/field_spec.hpp"
#include "scene/file_formats.hpp"
#include "scene/files.hpp"
#include "scene/keyed.hpp"
#include "scene/keyframe_keys.hpp"
#include "scene/load.hpp"
#include "scene/paper_keys.hpp"
#include "scene/readers.hpp"
#include "scene/schema.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

Json parse_document(std::string_view bytes) {
    check_file_size(bytes.size(), limits::file_bytes);
    Json document = parse_json(decode_text(bytes));
    if (!document.is_object()) {
        throw InputError(R"(a scene is an object, such as {"tatter": 1, "sheets": [{}]} or, in a )"
                         R"(.paper file, {"stock": "kraft"}, not )" +
                         brief_json(document));
    }
    return document;
}

std::string extension_of(Format format) {
    return format == Format::wif ? ".wif" : std::string(".") + file_format(format).name;
}

// By its name, or else, as for a pipe or a .json file, by its keys.
Format format_of(const SceneChoice& choice, const Json& document, std::optional<Format> expected) {
    const std::string& name = choice.name;
    if (const std::optional<Preset> preset = find_preset(name, choice.extensions.get())) {
        return preset->format == Format::wif ? Format::tatter : preset->format;  // made from it
    }
    const bool has_sheets = document.contains("tatter") && document.contains("sheets");
    const std::string extension = lower_case(std::filesystem::path(name).extension().string());
    if (extension == ".paper" && has_sheets) {
        throw InputError(R"(has the keys "tatter" and "sheets", so name it .tatter, not .paper)");
    }
    // A recording of any format may be named .tatter, and says which it has.
    const auto says = [&](const FileFormat& one) {
        return document.contains(one.name) && document[one.name].is_number();
    };
    const bool is_recording = extension == ".tatter" && document.contains("pointers") &&
                              std::ranges::any_of(file_formats(), says);
    for (const FileFormat& one : file_formats()) {
        if (is_recording ? says(one) : extension == extension_of(one.format)) {
            return one.format;
        }
    }
    if (has_sheets) {
        return Format::tatter;
    }
    for (const FileFormat& one : file_formats()) {
        if (says(one) && !(expected && one.format == Format::tatter)) {
            return one.format;
        }
    }
    PaperFile paper;
    const bool has_paper_key =
        std::ranges::any_of(schema::paper_key(paper).value->keys(), [&](const schema::Key& key) {
            return key.name != "camera" && document.contains(key.name);
        });
    return expected.value_or(has_paper_key ? Format::paper : Format::tatter);
}

// Before all else, since a newer file will have keys that are unknown here.
void check_version(const Json& document, Format format) {
    const schema::Key key = file_format(format).version_key();
    if (schema::Reading reading; document.contains(key.name)) {
        key.value->read(document[key.name], key.name, reading);
    }
}

std::optional<Preset> base_of(const SceneChoice& choice) {
    std::optional<Preset> base =
        choice.preset ? find_preset(*choice.preset, choice.extensions.get()) : std::nullopt;
    if (choice.preset && !base) {
        throw InputError("--preset " + excerpt(*choice.preset) + ": is not a preset. " +
                         preset_advice(*choice.preset));
    }
    return base;
}

Json merged_over(const Preset& base, const Json& document, Format format,
                 const std::shared_ptr<const Extensions>& extensions) {
    if (base.format != format) {
        throw InputError("is a " + extension_of(format) + " file, so it cannot be merged over " +
                         std::string(base.name) + ", which is a " + extension_of(base.format) +
                         " preset");
    }
    Json merged = parse_document(base.text);
    if (format == Format::paper) {
        // So that a default's `type` is there to merge with.
        merged = read_paper(merged, "", extensions).full;
    }
    merge_over(merged, document, NullKey::removes);
    return merged;
}

// A path from the working folder must hold wherever the file is. A URI is left alone.
std::string image_source(const std::string& name, const char* need) {
    if (name.empty()) {
        throw InputError(need);
    }
    const bool is_uri = name.starts_with("data:") || name.starts_with("builtin:") ||
                        name.find("://") != std::string::npos;
    return is_uri ? name : absolute_path(name);
}

// Says whether the file or an override gave a key.
class Sources {
public:
    explicit Sources(std::string name, const char* with = "with --set")
        : name_(std::move(name)), with_(with) {}

    const std::string& name() const { return name_; }

    void apply(Json& document, Format format, const std::string& setting,
               const std::shared_ptr<const Extensions>& extensions) {
        if (!root_.value) {
            root_ = file_format(format).defaults(extensions);
        }
        pending_ = name_ + ", " + with_ + " " + excerpt(setting);
        overrides_.emplace_back(apply_override(document, *root_.value, setting), pending_);
        pending_.clear();
    }

    // Of a mistake at no particular key.
    const std::string& latest() const { return pending_.empty() ? name_ : pending_; }

    const std::string& of(const std::string& path) const {
        const auto overlaps = [&](const auto& entry) {
            return (entry.first + ".").starts_with(path + ".") ||
                   (path + ".").starts_with(entry.first + ".");
        };
        const auto last = std::find_if(overrides_.rbegin(), overrides_.rend(), overlaps);
        return pending_.empty() && last != overrides_.rend() ? last->second : latest();
    }

private:
    std::string name_;
    const char* with_;
    schema::Key root_;     // the format's keys, once a setting has needed them
    std::string pending_;  // the override under way
    std::vector<std::pair<std::string, std::string>> overrides_;  // path, source
};

SceneFile read_document(Json document, Format format, const std::string& folder,
                        const std::shared_ptr<const Extensions>& extensions,
                        const Sources& sources) {
    SceneFile file;
    file.given = std::make_shared<Json>(document);
    file.name = sources.name();
    file.format = format;
    Json for_editor = Json::object();
    if (document.contains(schema::editor_key)) {
        for_editor[schema::editor_key] = document[schema::editor_key];
        document.erase(schema::editor_key);
    }
    Parsed parsed = file_format(format).read(std::move(document), folder, extensions);
    if (parsed.scene.keyframes) {
        lay_tracks(parsed.scene, *file_format(format).defaults(extensions).value, *file.given,
                   parsed.full, parsed.warnings);
    }
    restore_keys(parsed.full, for_editor);
    restore_keys(parsed.minimal, for_editor);
    file.scene = std::move(parsed.scene);
    for (const auto& [path, problem] : parsed.warnings) {
        file.warnings.push_back(sources.of(path) + ": " + path + ": " + problem);
    }
    file.full = std::make_shared<Json>(std::move(parsed.full));
    file.minimal = std::make_shared<Json>(std::move(parsed.minimal));
    return file;
}

SceneFile read_changed(std::string_view bytes, const SceneChoice& choice,
                       const std::optional<Preset>& base, const std::string& folder,
                       Sources& sources) {
    Json document = parse_document(bytes);
    const Format format =
        format_of(choice, document, base ? std::optional(base->format) : std::nullopt);
    check_version(document, format);
    if (base) {
        document = merged_over(*base, document, format, choice.extensions);
    }
    if (choice.image) {
        put_image(document, format, image_source(*choice.image, "--image needs a file's name"));
    }
    if (choice.images) {
        put_images(document, format, image_source(*choice.images, "--images needs a folder"));
    }
    for (const std::string& setting : choice.overrides) {
        sources.apply(document, format, setting, choice.extensions);
    }
    SceneFile file = read_document(std::move(document), format, folder, choice.extensions, sources);
    try_keyframes(file);
    return file;
}

// Pictures that have been decoded once need not be again.
void keep_maps(Scene& scene, const Scene& before) {
    if (scene.field && before.field && before.field->source.measures) {
        FieldSpec field = *scene.field;
        field.source.measures = before.field->source.measures;
        scene.field = std::make_shared<const FieldSpec>(std::move(field));
    }
    for (std::size_t i = 0; i < std::min(scene.sheets.size(), before.sheets.size()); ++i) {
        SheetSpec& sheet = scene.sheets[i];
        const SheetSpec& old = before.sheets[i];
        if (!old.wear.image.empty() && sheet.wear.image == old.wear.image) {
            sheet.wear.map = old.wear.map;
        }
        if (!old.mask.image.empty() && sheet.mask.image == old.mask.image) {
            sheet.mask.map = old.mask.map;
        }
    }
}

SceneFile read_again(const SceneFile& before, Json document, const Sources& sources) {
    SceneFile file = read_document(std::move(document), before.format, before.scene.folder,
                                   before.scene.extensions, sources);
    if (file.scene.keyframes &&
        before.given->value("keyframes", Json()) != file.given->at("keyframes")) {
        try_keyframes(file);
    }
    keep_maps(file.scene, before.scene);
    for (const auto& amendment : before.amendments) {
        file.amend(amendment);
    }
    return file;
}

// The JSON that a draft has been turned into may keep the draft's name.
bool is_draft(std::string_view bytes, const std::string& name) {
    if (lower_case(std::filesystem::path(name).extension().string()) != ".wif") return false;
    const std::size_t start = bytes.find_first_not_of(" \t\r\n");
    return start == std::string_view::npos || bytes[start] != '{';
}

// Puts before each message where the mistake was made.
SceneFile blaming(Sources sources, const std::function<SceneFile(Sources&)>& read) {
    try {
        return read(sources);
    } catch (const KeyError& error) {
        throw KeyError(sources.of(error.path()), error);
    } catch (const InputError& error) {
        throw InputError(sources.latest() + ": " + error.what());
    }
}

}  // namespace

SceneFile parse_file(std::string_view bytes, const SceneChoice& choice, const std::string& folder) {
    if (is_draft(bytes, choice.name)) {
        const Draft draft = read_draft(bytes, choice.name);
        SceneFile file =
            parse_file(hanging_scene(draft, choice.name, choice.overrides), choice, folder);
        file.warnings.insert(file.warnings.begin(), draft.warnings.begin(), draft.warnings.end());
        return file;
    }
    const std::optional<Preset> base = base_of(choice);
    return blaming(Sources(choice.name), [&](Sources& sources) {
        return read_changed(bytes, choice, base, folder, sources);
    });
}

SceneFile with_settings(const SceneFile& file, std::span<const std::string> settings) {
    return blaming(Sources(file.name, "with"), [&](Sources& sources) {
        Json document = *file.given;
        for (const std::string& setting : settings) {
            sources.apply(document, file.format, setting, file.scene.extensions);
        }
        return read_again(file, std::move(document), sources);
    });
}

SceneFile with_document(const SceneFile& file, Json document) {
    return blaming(Sources(file.name), [&](const Sources& sources) {
        return read_again(file, std::move(document), sources);
    });
}

}  // namespace tatter
