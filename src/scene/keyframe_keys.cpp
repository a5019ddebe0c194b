#include "scene/keyframe_keys.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "scene/documents.hpp"
#include "scene/input_error.hpp"
#include "scene/keyframes.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace schema {
namespace {

constexpr std::size_t longest_value = 256;

class NumberOrList final : public Plain {
public:
    explicit NumberOrList(Keyframe& keyframe) : keyframe_(&keyframe) {}

    void store(const Json& json, const std::string& path) const override {
        // To nlohmann, a bare value is a range of one.
        if (json.is_object() || json.empty() || json.size() > longest_value ||
            !std::all_of(json.begin(), json.end(), [](const Json& one) { return one.is_number(); }))
            refuse(json, path);
        keyframe_->listed = json.is_array();
        keyframe_->value.clear();
        for (const Json& number : json) keyframe_->value.push_back(number.get<double>());
    }

    Json write() const override {
        const std::vector<double>& value = keyframe_->value;
        if (value.empty()) return nullptr;
        return keyframe_->listed ? Json(value) : Json(value[0]);
    }

    Json rule() const override {
        const Json one = {{"type", "number"}};
        const Json many = {
            {"type", "array"}, {"items", one}, {"minItems", 1}, {"maxItems", longest_value}};
        return {{"anyOf", Json::array({one, many})}};
    }

    std::string allowed() const override { return "a number or a list of numbers"; }

private:
    Keyframe* keyframe_;
};

Keys keyframe_keys(Keyframe& keyframe) {
    const auto names_ease = [](std::string_view name) { return Ease::named(name).has_value(); };
    return {
        required(text("key", keyframe.key,
                      "The path of a number or a list of numbers, as `--set` spells it.")),
        required(number("time", &keyframe.time, "s", {0, limits::seconds},
                        "When it has the value, in simulated time. The same time twice is a cut.")),
        required({"value", std::make_shared<NumberOrList>(keyframe), "", "What it then is."}),
        text("ease", keyframe.ease, "How it gets there from the keyframe before.",
             {.allowed = Ease::allowed,
              .accepts = names_ease,
              .pattern = "^(none|linear|power[0-4]|sine|expo|circ|back|elastic|bounce)"
                         "(\\.(in|out|inOut))?$"}),
    };
}

}  // namespace

Key time_scale_key(double& time_scale) {
    return number("timeScale", &time_scale, "",
                  {limits::slowest_time_scale, limits::fastest_time_scale},
                  "Simulated seconds in a second of the clip. Below 1, the step shrinks with it.");
}

Key keyframes_key(std::shared_ptr<const Keyframes>& keyframes) {
    return optional(keyframes, [](Keyframes& all) {
        return list("keyframes", items(all.written, keyframe_keys), 0, limits::keyframes,
                    "Each gives a key a value at a time: see [films](film.md).");
    });
}

}  // namespace schema

namespace {

using schema::Key;

// Where a keyframe's path has led so far.
struct KeyPlace {
    std::string path = {};
    const schema::Value* declared = nullptr;
    Json rule = {};  // in place of that, inside a list of numbers: its JSON Schema
    const Json* full = nullptr;
    const Json* given = nullptr;
    std::vector<std::shared_ptr<const schema::Value>> held = {};
    std::string no_effect = {};  // why
    std::string play = {};       // the key that would move a behavior against its keyframes
};

std::optional<std::size_t> index_of(const std::string& word) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return index;
}

const Json* part(const Json* json, const std::string& word) {
    if (json == nullptr) return nullptr;
    if (const auto index = index_of(word); index && json->is_array())
        return *index < json->size() ? &(*json)[*index] : nullptr;
    return json->contains(word) ? &(*json)[word] : nullptr;
}

// Of the forms that a JSON Schema allows, the first of one of these types.
Json form_of(const Json& rule, std::initializer_list<const char*> types) {
    for (const char* const type : types) {
        if (rule.contains("type") && rule["type"] == type) return rule;
    }
    if (!rule.contains("anyOf")) return nullptr;
    for (const Json& choice : rule["anyOf"]) {
        if (Json form = form_of(choice, types); !form.is_null()) return form;
    }
    return nullptr;
}

Json rule_at(const KeyPlace& place) {
    return place.declared != nullptr ? place.declared->json_schema(schema::Unknown::refused)
                                     : place.rule;
}

[[noreturn]] void refuse_word(const KeyPlace& place, const std::string& word) {
    std::vector<std::string> names;
    if (place.full != nullptr && place.full->is_object()) {
        for (const auto& entry : place.full->items()) names.push_back(entry.key());
    } else if (place.declared != nullptr) {
        for (const Key& key : place.declared->keys()) names.push_back(key.name);
    }
    throw InputError(
        "the scene has no " + excerpt(path_to(place.path, word)) +
        (names.empty() ? ""
                       : ". " + suggestion(word, names) + "The keys there are " + joined(names)));
}

void descend(KeyPlace& place, std::string word) {
    if (index_of(word)) {
        if (part(place.full, word) == nullptr) refuse_word(place, word);
        const schema::Value* const item =
            place.declared != nullptr ? place.declared->item() : nullptr;
        if (item == nullptr) place.rule = Json(form_of(rule_at(place), {"array"})["items"]);
        place.declared = item;
    } else {
        const Json none;
        const Json& node = place.full != nullptr ? *place.full : none;
        const std::optional<Key> key =
            place.declared != nullptr ? declared_part(node, *place.declared, word) : std::nullopt;
        if (!key) refuse_word(place, word);
        if (word == "behavior" && part(place.given, "play") == nullptr &&
            declared_part(node, *place.declared, "play"))
            place.play = path_to(place.path, "play");
        word = key->name;
        if (key->applies && node.is_object() && !node.contains(word))
            place.no_effect = key->otherwise;
        place.declared = place.held.emplace_back(key->value).get();
    }
    place.path = path_to(place.path, word);
    place.full = part(place.full, word);
    place.given = part(place.given, word);
}

KeyPlace find_place(KeyPlace place, std::string path) {
    std::ranges::replace(path, '[', '.');
    std::erase(path, ']');
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t dot = std::min(path.find('.', start), path.size());
        descend(place, path.substr(start, dot - start));
        start = dot + 1;
    }
    const std::string top = path.substr(0, path.find('.'));
    for (const char* const fixed : {"seconds", "keyframes", "pointers", "states", "tatter"}) {
        if (top == fixed) throw InputError(top + " cannot change while a scene runs");
    }
    return place;
}

// A track with no stops but the file's own value, if it has one.
class Target {
public:
    Target(const KeyPlace& place, bool listed, const Scene& scene) {
        const Json rule = rule_at(place);
        const Json list = form_of(rule, {"array"});
        const Json bare = form_of(rule, {"number", "integer"});
        listed = bare.is_null() || (listed && !list.is_null());
        const Json one = !listed          ? bare
                         : list.is_null() ? list
                                          : form_of(list["items"], {"number", "integer"});
        if (one.is_null()) {
            throw InputError(place.path +
                             " is not a number or a list of numbers, so it takes no keyframes");
        }
        track = {place.path,
                 listed,
                 one["type"] == "integer",
                 one.value("minimum", -HUGE_VAL),
                 one.value("maximum", HUGE_VAL),
                 {}};
        if (one.contains("exclusiveMinimum"))
            track.low = one["exclusiveMinimum"].get<double>() + 1e-9;

        Json start = place.full != nullptr       ? *place.full
                     : place.path == "timeScale" ? Json(scene.time_scale)
                     : place.declared != nullptr ? place.declared->write()
                                                 : Json();
        if (listed) count_ = start.is_array() ? start.size() : list.value("minItems", 1U);
        // One number may stand for a list of equal ones.
        if (!listed && start.is_array() && !start.empty()) start = Json(start[0]);
        if (start.is_number() || start.is_array()) {
            Track::Stop& stop = track.stops.emplace_back();
            for (const Json& number : start) stop.value.push_back(number.get<double>());
            if (stop.value.size() != count_ || !std::ranges::all_of(stop.value, fits()))
                track.stops.clear();
        }
    }

    void add(const Keyframe& keyframe, const std::string& path) {
        if (keyframe.listed != track.listed || keyframe.value.size() != count_ ||
            !std::ranges::all_of(keyframe.value, fits())) {
            const std::string noun = track.whole ? "whole number" : "number";
            throw KeyError(
                path_to(path, "value"),
                "for " + track.key + " it must be a " +
                    (track.listed ? "list of " + std::to_string(count_) + " " + noun + "s" : noun) +
                    " from " + number_text(track.low) + " to " + number_text(track.high) +
                    ", not " +
                    brief_json(keyframe.listed ? Json(keyframe.value) : Json(keyframe.value[0])));
        }
        if (!track.stops.empty() && keyframe.time < track.stops.back().time) {
            throw KeyError(path_to(path, "time"), "the keyframes of " + track.key +
                                                      " must be in order, but " +
                                                      number_text(keyframe.time) + " follows " +
                                                      number_text(track.stops.back().time));
        }
        track.stops.push_back(
            {keyframe.time, keyframe.value, Ease::named(keyframe.ease).value_or(Ease())});
    }

    Track track;

private:
    std::function<bool(double)> fits() const {
        return [this](double value) {
            return value >= track.low && value <= track.high &&
                   (!track.whole || value == std::trunc(value));
        };
    }

    std::size_t count_ = 1;
};

}  // namespace

void lay_tracks(Scene& scene, const schema::Value& declared, const Json& given, const Json& full,
                std::vector<schema::Warning>& warnings) {
    if (!scene.keyframes) return;
    Keyframes all = *scene.keyframes;
    std::vector<Target> targets;
    for (std::size_t index = 0; const Keyframe& keyframe : all.written) {
        const std::string path = path_to("keyframes", index++);
        auto target = targets.end();
        try {
            const KeyPlace place =
                find_place({.declared = &declared, .full = &full, .given = &given}, keyframe.key);
            target = std::ranges::find(targets, place.path,
                                       [](const Target& known) { return known.track.key; });
            if (target == targets.end()) {
                target = targets.emplace(target, place, keyframe.listed, scene);
                if (!place.play.empty()) all.implied.push_back(place.play + "=false");
                if (!place.no_effect.empty()) warnings.push_back({path, place.no_effect});
            }
        } catch (const InputError& error) {
            throw KeyError(path_to(path, "key"), error.what());
        }
        target->add(keyframe, path);
    }
    for (Target& target : targets) all.tracks.push_back(std::move(target.track));
    scene.keyframes = std::make_shared<const Keyframes>(std::move(all));
}

}  // namespace tatter
