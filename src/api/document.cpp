#include <tatter/document.h>

#include <nlohmann/json.hpp>

#include "api/world.hpp"
#include "paint/images/maps.hpp"
#include "scene/describe.hpp"
#include "scene/extensions.hpp"
#include "scene/file_formats.hpp"
#include "scene/summary.hpp"
#include "scene/wording.hpp"

namespace tatter::api {
namespace {

constexpr std::size_t most_settings = 10'000;

SceneFile read_source(const tt_context& tt, const tt_source& source) {
    SceneChoice choice = {.name = source.name != nullptr ? source.name : "scene",
                          .extensions = tt.extensions};
    if (source.preset != nullptr) choice.preset = source.preset;
    for (const char* const setting :
         items_of(source.settings, source.setting_count, most_settings, "source.settings")) {
        choice.overrides.push_back(text_of(setting, "source.settings"));
    }
    if (source.text != nullptr) {
        const std::size_t size = source.text_size > 0 ? source.text_size : std::strlen(source.text);
        return parse_file({source.text, size}, choice,
                          source.folder != nullptr ? source.folder : "");
    }
    if (source.name == nullptr) throw KeyError("source", "needs a name or text");
    return load_file(choice);
}

Format format_named(const std::string& name) {
    std::vector<std::string> names;
    for (const FileFormat& known : file_formats()) {
        if (name == known.name) return known.format;
        names.emplace_back(known.name);
    }
    throw KeyError("format", "must be one of " + joined(names));
}

Json entry_of(const Preset& preset) {
    return {{"name", preset.name},
            {"format", preset.format == Format::wif ? "wif" : file_format(preset.format).name},
            {"caption", preset.summary()}};
}

}  // namespace

SceneFile open_source(tt_context& tt, const tt_source& source) {
    SceneFile file = read_source(tt, source);
    try {
        file.amend(read_maps);
    } catch (const KeyError& error) {
        throw KeyError(file.name, error);
    }
    for (const std::string& warning : file.warnings) tt.warn(warning);
    return file;
}

std::string file_text(const SceneFile& file, const tt_detail& detail) {
    const bool full = choice(detail, TT_WITHOUT_DEFAULTS, "detail") == TT_WITH_DEFAULTS;
    return format_json(full ? *file.full : *file.minimal);
}

}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

tt_source tt_source_default() {
    return {};
}

tt_status tt_check(tt_context* tt, const tt_source* source, tt_detail detail, const char** json) {
    return guard(tt, [&] {
        const char*& text = output(json, "json");
        text = tt->give(file_text(open_source(*tt, required(source, "source")), detail));
    });
}

tt_status tt_describe(tt_context* tt, const tt_source* source, const char** line) {
    return guard(tt, [&] {
        const char*& text = output(line, "line");
        text = tt->give(summary_of(read_source(*tt, required(source, "source"))));
    });
}

tt_status tt_schema(tt_context* tt, const char* format, const char** json) {
    return guard(tt, [&] {
        const char*& text = output(json, "json");
        text =
            tt->give(extended_schema_text(format_named(text_of(format, "format")), tt->extensions));
    });
}

tt_status tt_presets(tt_context* tt, const char** json) {
    return guard(tt, [&] {
        const char*& text = output(json, "json");
        Json list = Json::array();
        for (const Preset& preset : presets()) list.push_back(entry_of(preset));
        if (tt->extensions) {
            for (const auto& own : tt->extensions->presets) {
                list.push_back(entry_of(*find_preset(own->name, tt->extensions.get())));
            }
        }
        text = tt->give(format_json(list));
    });
}

tt_status tt_max_strip_length(tt_context* tt, const tt_source* source, double* length) {
    return guard(tt, [&] {
        double& most = output(length, "length");
        const SceneFile file = read_source(*tt, required(source, "source"));
        if (file.format != Format::paper || !file.scene.sheets[0].strip) {
            throw Error(TT_UNSUPPORTED, "source", "is not a .paper scene whose physics is a strip");
        }
        most = max_strip_length(file.scene.sheets[0].strip->perforation);
    });
}
