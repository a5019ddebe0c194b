// The schema's objects.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "scene/input_error.hpp"
#include "scene/key.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

// The schema of any other object gives the defaults of its keys.
bool is_plain(const Key& key) {
    return dynamic_cast<const Plain*>(key.value.get()) != nullptr;
}

std::vector<std::string> names_of(const Keys& keys) {
    std::vector<std::string> names;
    for (const Key& key : keys) {
        names.push_back(key.name);
    }
    return names;
}

[[noreturn]] void refuse_missing(const Key& key, const std::string& path) {
    throw KeyError(path_to(path, key.name), "is missing; it must be " + key.value->allowed());
}

// The JSON Schema of an object with these keys, which says nothing of other keys.
Json properties_of(const Keys& keys, Unknown unknown) {
    Json schema = {{"type", "object"}};
    for (const Key& key : keys) {
        Json property = {
            {"description", key.unit.empty() ? key.help : key.help + " [" + key.unit + "]"}};
        property.update(key.value->json_schema(unknown));
        if (key.required) {
            schema["required"].push_back(key.name);
        } else if (const Json value = key.value->write();
                   !key.optional && (!value.is_object() || (!value.empty() && is_plain(key)))) {
            property["default"] = value;
        }
        schema["properties"][key.name] = property;
        if (!key.alias.empty()) {
            schema["properties"][key.alias] = property;
        }
    }
    return schema;
}

class Group final : public Value {
public:
    Group(Keys keys, GroupOptions options) : keys_(std::move(keys)), options_(std::move(options)) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        if (json.is_string() && !options_.shorthand.empty()) {
            read(Json::object({{options_.shorthand, json}}), path, reading);
            return json;
        }
        if (!json.is_object()) {
            refuse(json, path);
        }
        Json unknown = Json::object();
        for (const auto& entry : json.items()) {
            if (find(entry.key()) == keys_.end()) {
                report_unknown(entry.key(), path, reading);
                unknown[entry.key()] = entry.value();
            }
        }
        Json least = Json::object();
        for (const Key& key : keys_) {
            const bool aliased = !key.alias.empty() && json.contains(key.alias);
            if (aliased && json.contains(key.name)) {
                throw KeyError(path_to(path, key.alias),
                               "is another name for " + key.name + "; give only one of them");
            }
            const std::string& name = aliased ? key.alias : key.name;
            if (const auto found = json.find(name); found != json.end()) {
                read_key(key, *found, path_to(path, name), reading, least);
            } else if (key.required) {
                refuse_missing(key, path);
            }
        }
        least.update(unknown);
        return least;
    }

    Json write() const override {
        Json object = Json::object();
        for (const Key& key : keys_) {
            if (key.applies && !key.applies()) {
                continue;
            }
            Json value = key.value->write();
            if (!(key.optional && value.is_null()) && !(key.only_when_true && value == false)) {
                object[key.name] = std::move(value);
            }
        }
        return object;
    }

    Json json_schema(Unknown unknown) const override {
        Json schema = properties_of(keys_, unknown);
        if (refuses(unknown)) {
            schema["additionalProperties"] = false;
        }
        if (options_.shorthand.empty()) {
            return schema;
        }
        const Json bare = find(options_.shorthand)->value->json_schema(unknown);
        return {{"anyOf", Json::array({schema, bare})}};
    }

    std::string allowed() const override {
        return options_.shorthand.empty()
                   ? "an object"
                   : "an object, or " + find(options_.shorthand)->value->allowed();
    }

    Keys keys() const override { return keys_; }

    void expand(Json& json) const override {
        if (!options_.shorthand.empty() && json.is_string()) {
            json = Json::object({{options_.shorthand, json}});
        }
    }

private:
    Keys::const_iterator find(const std::string& name) const {
        return std::ranges::find_if(keys_, [&](const Key& key) { return key.answers_to(name); });
    }

    bool refuses(Unknown unknown) const { return options_.closed || unknown == Unknown::refused; }

    static void read_key(const Key& key, const Json& json, const std::string& path,
                         Reading& reading, Json& least) {
        const std::size_t warned = reading.warnings.size();
        const Json before = key.value->write();
        Json needed = key.value->read(json, path, reading);
        if (key.applies && !key.applies()) {
            reading.warnings.push_back({path, key.otherwise});
            least[key.name] = json;
        } else if (key.required || key.optional || reading.warnings.size() > warned ||
                   key.value->write() != before) {
            least[key.name] = std::move(needed);
        }
    }

    void report_unknown(const std::string& name, const std::string& path, Reading& reading) const {
        const bool refused = refuses(reading.unknown);
        const std::vector<std::string> names = names_of(keys_);
        std::string problem = (refused ? "is not a key. " : "is not a key, and has no effect. ") +
                              suggestion(name, names) + "The keys here are " + joined(names);
        for (const auto& [misplaced, advice] : options_.misplaced) {
            problem = name == misplaced ? advice : problem;
        }
        if (refused) {
            throw KeyError(path_to(path, name), problem);
        }
        reading.warnings.push_back({path_to(path, name), problem});
    }

    Keys keys_;
    GroupOptions options_;
};

class Typed final : public Value {
public:
    Typed(std::vector<Kind> kinds, Keys common)
        : kinds_(std::move(kinds)), common_(std::move(common)) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        if (!json.is_object()) {
            refuse(json, path);
        }
        const Key type = type_key(names_of(kinds()));
        if (!json.contains(type.name)) {
            refuse_missing(type, path);
        }
        type.value->read(json[type.name], path_to(path, type.name), reading);
        const Kind& kind = *std::ranges::find_if(
            kinds_, [&](const Kind& one) { return json[type.name] == one.keys.name; });
        kind.stand_in->reset();
        Json least = Group(keys_of(kind) + common_, {}).read(json, path, reading);
        kind.stand_in->store();
        return least;
    }

    Json write() const override {
        for (const Kind& kind : kinds_) {
            if (kind.stand_in->fetch(0)) {
                return Group(keys_of(kind) + common_, {}).write();
            }
        }
        return nullptr;
    }

    Json json_schema(Unknown unknown) const override {
        Json schema = properties_of(keys(), unknown);
        for (const Kind& kind : kinds_) {
            kind.stand_in->reset();
            Json own = {{"description", kind.keys.help}};
            own.update(properties_of(keys_of(kind), unknown));
            schema["oneOf"].push_back(own);
        }
        if (unknown == Unknown::refused) {
            schema["unevaluatedProperties"] = false;
        }
        return schema;
    }

    std::string allowed() const override { return "an object with a type"; }

    Keys keys() const override { return Keys{type_key(names_of(kinds()))} + common_; }

    Keys kinds() const override {
        Keys groups;
        for (const Kind& kind : kinds_) {
            groups.push_back(kind.keys);
        }
        return groups;
    }

private:
    static Key type_key(const std::vector<std::string>& names) {
        return required(choice(
            "type", [first = names.front()] { return first; }, names, [](const std::string&) {},
            "Chooses the other keys."));
    }

    static Keys keys_of(const Kind& kind) {
        return Keys{type_key({kind.keys.name})} + kind.keys.value->keys();
    }

    std::vector<Kind> kinds_;
    Keys common_;
};

}  // namespace

Key group(const char* name, Keys keys, const char* help, GroupOptions options) {
    return {name, std::make_shared<Group>(std::move(keys), std::move(options)), "", help};
}

Key typed(const char* name, std::vector<Kind> kinds, Keys common, const char* help) {
    return {name, std::make_shared<Typed>(std::move(kinds), std::move(common)), "", help};
}

}  // namespace tatter::schema
