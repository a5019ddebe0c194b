// A `.paper` file inside another.
#include "scene/documents.hpp"
#include "scene/encoding.hpp"
#include "scene/extensions.hpp"
#include "scene/field_keys.hpp"
#include "scene/file_formats.hpp"
#include "scene/input_error.hpp"
#include "scene/readers.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

constexpr const char* base_key = "base";

std::vector<std::string> paper_presets(const Extensions* extensions) {
    std::vector<std::string> names;
    for (const Preset& preset : presets()) {
        if (preset.format == Format::paper) names.emplace_back(preset.name);
    }
    if (extensions != nullptr) {
        for (const auto& preset : extensions->presets) {
            if (preset->format == Format::paper) names.push_back(preset->name);
        }
    }
    return names;
}

schema::Key preset_key(const Extensions* extensions) {
    return schema::choice(
        base_key, [] { return std::string("blank-sheet"); }, paper_presets(extensions),
        [](const std::string&) {}, "The `.paper` preset that the other keys are merged over.");
}

// With every default, so that a default's `type` is there to merge with.
Json preset_document(const Json& name, const std::string& path, const Scene& scene) {
    schema::Reading reading;
    preset_key(scene.extensions.get()).value->read(name, path, reading);
    const Preset preset =
        find_preset(name.get<std::string>(), scene.extensions.get()).value_or(Preset{});
    return read_paper(parse_json(decode_text(preset.text)), "", scene.extensions).full;
}

bool is_simulation(const Json& physics) {
    return physics.is_object() || physics == "cloth" || physics == "strip";
}

void refuse_host_deformers(const shape::ShapeSpec& shape, const std::string& path) {
    for (const shape::StackEntry& entry :
         shape.deformers.value_or(std::vector<shape::StackEntry>())) {
        if (entry.enabled && std::holds_alternative<shape::Custom>(entry.deformer)) {
            throw KeyError(path, "a host's deformer runs on the CPU, so it cannot bend a field");
        }
    }
}

class PaperValue final : public schema::Plain {
public:
    PaperValue(std::string& json, const Scene& scene) : json_(&json), scene_(&scene) {}

    void store(const Json& json, const std::string& path) const override {
        if (!json.is_object() && !json.is_string()) refuse(json, path);
        try {
            *json_ = json.dump();
        } catch (const Json::type_error&) {
            throw KeyError(path, "has text that is not UTF-8");  // which a setting can bring in
        }
    }
    Json write() const override { return json_->empty() ? Json() : Json::parse(*json_); }
    Json rule() const override {
        const Json names = {{"enum", paper_presets(scene_->extensions.get())}};
        const Json object = {{"type", "object"}, {"properties", {{base_key, names}}}};
        return {{"anyOf", Json::array({names, object})}};
    }
    std::string allowed() const override {
        return "the name of a `.paper` preset, or an object with a paper's keys";
    }

    schema::Keys keys() const override {
        if (!paper_) paper_ = file_format(Format::paper).defaults(scene_->extensions).value;
        return schema::Keys{preset_key(scene_->extensions.get())} + paper_->keys();
    }
    void expand(Json& json) const override {
        if (json.is_string()) json = Json::object({{base_key, json}});
    }

private:
    std::string* json_;
    const Scene* scene_;
    mutable std::shared_ptr<const Value> paper_;  // only a setting needs it
};

}  // namespace

SheetSpec read_field_paper(const Json& paper, const std::string& path, const Scene& scene,
                           schema::Reading& reading) {
    Json document = paper;
    if (paper.is_string()) {
        document = preset_document(paper, path, scene);
    } else if (paper.contains(base_key)) {
        document = preset_document(paper[base_key], path_to(path, base_key), scene);
        merge_over(document, paper, NullKey::removes);
        document.erase(base_key);
    }
    if (document.contains("physics") && is_simulation(document["physics"])) {
        document.erase("physics");
        reading.warnings.push_back(
            {path_to(path, "physics"), "has no effect, as a field is not simulated"});
    }
    if (!document.contains("play")) document["play"] = false;
    try {
        Parsed parsed = read_paper(std::move(document), scene.folder, scene.extensions);
        for (const auto& [at, problem] : parsed.warnings) {
            reading.warnings.push_back({path_to(path, at), problem});
        }
        refuse_host_deformers(parsed.scene.sheets[0].shape, "deformers");
        return std::move(parsed.scene.sheets[0]);
    } catch (const KeyError& error) {
        if (error.path().empty()) throw KeyError(path, error.what());
        throw KeyError(path_to(path, error.path()),
                       std::string(error.what()).substr(error.path().size() + 2));
    }
}

schema::Key schema::field_paper_key(const char* name, std::string& json, const Scene& scene,
                                    const char* help) {
    Key key = {name, std::make_shared<PaperValue>(json, scene), "", help};
    key.optional = json.empty();
    return described_elsewhere(key, "See the [paper reference](paper-reference.md).");
}

}  // namespace tatter
