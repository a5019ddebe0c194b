#include "scene/documents.hpp"

#include <nlohmann/json.hpp>
#include <numbers>

#include "scene/input_error.hpp"
#include "scene/key.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

// `spiral` was the radius gained in a radian, and `thickness` is that gained in a turn.
void migrate_roll(Json& options, const std::string& path, std::vector<schema::Warning>& warnings) {
    constexpr double most = 0.2;
    double spiral = 0;
    schema::Reading reading;
    schema::number("", &spiral, "", {0, most}, "").value->read(options["spiral"], path, reading);
    options.erase("spiral");
    const std::string problem = "is from before Paperlab 0.6.0, and ";
    if (options.contains("thickness")) {
        warnings.push_back({path, problem + "is dropped, as thickness is given too"});
        return;
    }
    const double gap = std::min(2 * std::numbers::pi * spiral, most);
    options["thickness"] = gap;
    warnings.push_back({path, problem + "is read as a thickness of " + number_text(gap) +
                                  " (2 pi times it, at most 0.2)"});
}

// The object under `name`, or null.
Json* object_at(Json& parent, const char* name) {
    return parent.contains(name) && parent[name].is_object() ? &parent[name] : nullptr;
}

Json* field_of(Json& document, Format format) {
    if (format == Format::field || format == Format::stage) {
        return &document;
    }
    return format == Format::tatter ? object_at(document, "field") : nullptr;
}

void migrate_stack(Json& holder, const std::string& path, std::vector<schema::Warning>& warnings) {
    if (!holder.contains("deformers") || !holder["deformers"].is_array()) {
        return;
    }
    for (const auto& entry : holder["deformers"].items()) {
        Json* options = object_at(entry.value(), "options");
        if (options != nullptr && options->contains("spiral") &&
            entry.value().value("type", Json()) == "roll") {
            migrate_roll(*options, path + "deformers." + entry.key() + ".options.spiral", warnings);
        }
    }
}

}  // namespace

void merge_over(Json& base, const Json& changes, NullKey null) {
    if (!base.is_object() || !changes.is_object() ||
        (base.contains("type") && changes.contains("type") && base["type"] != changes["type"])) {
        base = changes;
        return;
    }
    for (const auto& entry : changes.items()) {
        if (null == NullKey::removes && entry.value().is_null() && base.contains(entry.key())) {
            base.erase(entry.key());
        } else {
            merge_over(base[entry.key()], entry.value(), null);
        }
    }
}

void restore_keys(Json& written, const Json& given) {
    if (written.is_array() && given.is_array() && written.size() == given.size()) {
        for (std::size_t i = 0; i < given.size(); ++i) {
            restore_keys(written[i], given[i]);
        }
    } else if (written.is_object() && given.is_object()) {
        for (const auto& entry : given.items()) {
            if (written.contains(entry.key())) {
                restore_keys(written[entry.key()], entry.value());
            } else {
                written[entry.key()] = entry.value();
            }
        }
    }
}

void migrate(Json& document, std::vector<schema::Warning>& warnings) {
    migrate_stack(document, "", warnings);
    if (document.contains("sheets") && document["sheets"].is_array()) {
        for (const auto& sheet : document["sheets"].items()) {
            migrate_stack(sheet.value(), "sheets." + sheet.key() + ".", warnings);
        }
    }
    Json* block = object_at(document, "states");
    if (Json* states = block != nullptr ? object_at(*block, "states") : nullptr) {
        for (const auto& state : states->items()) {
            if (Json* overrides = object_at(state.value(), "overrides")) {
                migrate_stack(*overrides, path_to("states.states", state.key()) + ".overrides.",
                              warnings);
            }
        }
    }
}

void put_image(Json& document, Format format, const std::string& source) {
    Json* const field = field_of(document, format);
    if (field != nullptr && (field == &document || !document.contains("sheets"))) {
        (*field)["images"] = Json::array({source});
        return;
    }
    Json* sheet = &document;
    if (format == Format::tatter) {
        const auto sheets = document.find("sheets");
        if (sheets == document.end() || !sheets->is_array() || sheets->empty() ||
            !sheets->front().is_object()) {
            return;  // reading the file reports that
        }
        sheet = &sheets->front();
    }
    Json content = {{"type", "image"}, {"src", source}};
    if (const Json* old = object_at(*sheet, "content")) {
        for (const char* kept : {"fit", "wash", "back"}) {
            if (old->contains(kept)) {
                content[kept] = (*old)[kept];
            }
        }
    }
    (*sheet)["content"] = content;
}

void put_images(Json& document, Format format, const std::string& folder) {
    Json* const field = field_of(document, format);
    if (field == nullptr) {
        throw InputError("--images needs a field or a stage, such as the preset field-ring");
    }
    (*field)["images"] = Json::array({folder});
    if (format != Format::stage) field->erase("count");
}

}  // namespace tatter
