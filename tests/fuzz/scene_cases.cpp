// Presets that are changed by the published schemas, so that most changes get past the parser.
#include <array>
#include <cmath>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "fuzz/fuzz.hpp"
#include "scene/file_formats.hpp"
#include "scene/load.hpp"
#include "scene/presets.hpp"
#include "scene/summary.hpp"

namespace tatter::fuzz {
namespace {

using Schemas = std::map<std::string, Json>;

const Json& member(const Json& json, std::string_view name) {
    static const Json none;
    return json.contains(name) ? json[name] : none;
}

class Changer {
public:
    Changer(const Schemas& schemas, const Json& whole, Chance& chance)
        : schemas_(schemas), whole_(whole), chance_(chance) {}

    void change(Json& value, const Json& forms, int depth = 0) {
        const Json& rule =
            forms.contains("anyOf") ? forms["anyOf"][chance_.below(forms["anyOf"].size())] : forms;
        if (depth > 0 && (depth > 10 || rule.is_null() || chance_.one_in(40))) {
            value = anything();
        } else if (member(rule, "type") == "object") {
            change_object(value, rule, depth);
        } else if (member(rule, "type") == "array") {
            change_list(value, rule, depth);
        } else {
            value = plain(rule);
        }
    }

    // Of something in the file, as a setting or a keyframe spells it.
    std::string path() {
        std::string path;
        for (const Json* at = &whole_; at->is_structured() && !at->empty();) {
            const std::size_t index = chance_.below(at->size());
            const auto part = std::next(at->begin(), static_cast<std::ptrdiff_t>(index));
            path +=
                (path.empty() ? "" : ".") + (at->is_array() ? std::to_string(index) : part.key());
            if (chance_.one_in(8)) break;
            at = &*part;
        }
        return path;
    }

    Json anything() {
        static const Json odd = Json::parse(R"([null, true, 0, -1, 0.5, 1, 2, 1e308, -1e-320,
            4294967296, 18446744073709551615, "", "0,5", "auto", "rest", "cloth", [], [[]], [0, 0],
            [1, 2, 3], [null], {}, {"type": null}, {"type": "blank"}, {"base": "card"},
            {"": {"": 1}}])");
        return odd[chance_.below(odd.size())];
    }

private:
    void change_object(Json& value, const Json& rule, int depth) {
        if (!value.is_object()) value = Json::object();
        const Json* own = &rule;
        if (const Json& kinds = member(rule, "oneOf"); !kinds.is_null()) {
            const auto type_of = [](const Json& kind) {
                return kind["properties"]["type"]["enum"][0];
            };
            const auto same = std::find_if(kinds.begin(), kinds.end(), [&](const Json& kind) {
                return type_of(kind) == member(value, "type");
            });
            const bool stays = same != kinds.end() && !chance_.one_in(4);
            const Json& kind = stays ? *same : kinds[chance_.below(kinds.size())];
            if (!stays) value = {{"type", type_of(kind)}};
            if (!chance_.one_in(4)) own = &kind;
        }
        if (member(rule, "additionalProperties").is_object()) {
            const std::array states = {"rest", "hover", "picked", "custom:a"};
            change(value[chance_.among(states)], rule["additionalProperties"], depth + 1);
            return;
        }
        // The schemas leave a field's paper and a state's overrides open.
        if (const Json& keys = member(rule, "properties");
            keys.size() == 1 && (keys.contains("base") || keys.contains("states")))
            own = &schemas_.at("paper");
        const Json& keys = member(*own, "properties");
        if (keys.empty()) return;
        for (const Json& name : member(*own, "required")) {
            const auto key = name.get<std::string>();
            if (!value.contains(key)) change(value[key], keys[key], depth + 1);
        }
        const Json& names = value.empty() || chance_.one_in(2) ? keys : value;
        const std::string name =
            std::next(names.begin(), static_cast<std::ptrdiff_t>(chance_.below(names.size())))
                .key();
        if (chance_.one_in(20)) {
            value.erase(name);
        } else if (name == "key" && keys.contains("value")) {
            value[name] = path();
        } else {
            change(value[name], member(keys, name), depth + 1);
        }
        if (keys.contains("key") && keys.contains("value")) value["key"] = path();
    }

    void change_list(Json& value, const Json& rule, int depth) {
        if (!value.is_array()) value = Json::array();
        const auto least = std::max<std::size_t>(rule.value("minItems", 0), 1);
        if (value.size() < least) {
            while (value.size() < least)
                change(value.emplace_back(), member(rule, "items"), depth + 1);
            return;
        }
        if (chance_.one_in(5)) value.push_back(Json(value[chance_.below(value.size())]));
        change(value[chance_.below(value.size())], member(rule, "items"), depth + 1);
    }

    Json plain(const Json& rule) {
        if (const Json& words = member(rule, "enum"); !words.is_null())
            return words[chance_.below(words.size())];
        if (rule.contains("const")) return rule["const"];
        const Json& type = member(rule, "type");
        if (type == "null") return nullptr;
        if (type == "boolean") return chance_.one_in(2);
        if (type == "string") return text();
        const double low = rule.value("minimum", rule.value("exclusiveMinimum", 0.0) + 1e-300);
        const double high = rule.value("maximum", 10.0);
        const std::array numbers = {low, high, std::lerp(low, high, chance_.share()),
                                    std::clamp(std::pow(chance_.share(), 4), low, high),
                                    std::clamp(0.0, low, high)};
        const double number = chance_.among(numbers);
        return type == "integer" ? Json(std::llround(number)) : Json(number);
    }

    std::string text() {
        constexpr auto texts = std::to_array<const char*>({"",
                                                           " \n ",
                                                           "navy",
                                                           "#12345",
                                                           "rgb(1e99 -2 50% / 7)",
                                                           "hsl(1e308, 1%, 1%)",
                                                           "10",
                                                           "0110",
                                                           "plain",
                                                           "builtin:prints",
                                                           "builtin:print-0",
                                                           "data:,",
                                                           ".",
                                                           "a.png",
                                                           "back.out(999)",
                                                           "steps(1)",
                                                           "elastic.inOut(0.001, 1000)",
                                                           "hover",
                                                           "custom:a",
                                                           "emit:a",
                                                           "e\u0301\u0301 \u4e16\u754c \U0001f9fb",
                                                           "\u0301",
                                                           "a b c d e f g h i j k l m n o p"});
        std::string text = chance_.among(texts);
        if (chance_.one_in(4)) damage_text(text, chance_);
        while (chance_.one_in(3)) text += text + text;
        return text;
    }

    const Schemas& schemas_;
    const Json& whole_;
    Chance& chance_;
};

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::ignore);
}

bool read_scene(const SceneChoice& choice, Chance& chance) {
    SceneFile file;
    try {
        file = load_file(choice);
    } catch (const InputError&) {
        return false;
    }
    summary_of(file);
    // What `check` prints must be a scene too.
    if (chance.one_in(4)) {
        parse_file(format_json(chance.one_in(2) ? *file.full : *file.minimal),
                   {std::string("again.") + file_format(file.format).name}, file.scene.folder);
    }
    return true;
}

}  // namespace

Case scene_cases(const std::filesystem::path& /*folder*/) {
    Schemas schemas;
    std::map<std::string, std::vector<Json>> samples;
    for (const FileFormat& format : file_formats()) {
        schemas[format.name] = Json::parse(std::ifstream(
            TATTER_SOURCE_DIR "/schemas/" + std::string(format.name) + ".schema.json"));
    }
    for (const Preset& preset : presets()) {
        if (preset.format != Format::wif)
            samples[file_format(preset.format).name].push_back(parse_json(preset.text));
    }
    return [schemas = std::move(schemas), samples = std::move(samples)](
               Chance& chance, const std::filesystem::path& folder) {
        const auto& [format, documents] = chance.among(samples);
        const Json& sample = chance.among(documents);
        Json document = sample;
        Changer changer(schemas, sample, chance);
        do {
            changer.change(document, schemas.at(format));
        } while (!chance.one_in(2));
        std::string text = text_of(document);
        if (chance.one_in(8)) damage_text(text, chance);
        SceneChoice choice = {written(folder / (chance.one_in(10) ? "a" : "a." + format), text)};
        if (chance.one_in(8)) {
            std::string setting = changer.path();
            setting += "=" + text_of(changer.anything());
            if (chance.one_in(3)) damage_text(setting, chance);
            written(folder / "setting", choice.overrides.emplace_back(setting));
        }
        return read_scene(choice, chance);
    };
}

Case draft_cases(const std::filesystem::path& /*folder*/) {
    std::vector<std::string> samples;
    for (const Preset& preset : presets()) {
        if (preset.format == Format::wif) samples.emplace_back(preset.text);
    }
    return [samples](Chance& chance, const std::filesystem::path& folder) {
        constexpr auto sections = std::to_array<const char*>(
            {"[LIFTPLAN]\n1=1,2\n2=3", "[WARP SPACING]\n1=0.3\n2=1e-9", "[WEFT THICKNESS]\n1=900",
             "[WARP THICKNESS ZOOM]\n2=3", "[WEFT COLORS]\n1=1,2,3\n2=9,1,2,3", "[WARP]\nUnits=",
             "[WEFT]\nSpacing Zoom=2\nThreads=400", "[COLOR PALETTE]\nRange=1,2147483647"});
        std::string text = chance.among(samples);
        while (chance.one_in(3)) text += std::string("\n") + chance.among(sections);
        do {
            damage_text(text, chance);
        } while (!chance.one_in(2));
        return read_scene({written(folder / "a.wif", text)}, chance);
    };
}

}  // namespace tatter::fuzz
