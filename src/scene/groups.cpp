// The schema's objects, and lists of them.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "scene/input_error.hpp"
#include "scene/key.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

class Group final : public Value {
public:
    Group(Keys keys, GroupOptions options) : keys_(std::move(keys)), options_(std::move(options)) {}

    void read(const Json& json, const std::string& path) const override {
        Json object = json;
        expand(object);
        if (!object.is_object()) {
            refuse(json, path);
        }
        for (const auto& item : object.items()) {
            require_known(item.key(), path);
        }
        for (const Key& key : keys_) {
            if (const auto found = object.find(key.name); found != object.end()) {
                key.value->read(*found, path_to(path, key.name));
            } else if (key.required) {
                throw KeyError(path_to(path, key.name),
                               "is missing; it must be " + key.value->allowed());
            }
        }
    }

    Json write() const override {
        Json object = Json::object();
        for (const Key& key : keys_) {
            object[key.name] = key.value->write();
        }
        return object;
    }

    Json json_schema() const override {
        Json schema = {{"type", "object"}, {"additionalProperties", false}};
        for (const Key& key : keys_) {
            Json property = {
                {"description", key.unit.empty() ? key.help : key.help + " [" + key.unit + "]"}};
            property.update(key.value->json_schema());
            if (key.required) {
                schema["required"].push_back(key.name);
            } else if (const Json value = key.value->write(); !value.is_object()) {
                property["default"] = value;
            }
            schema["properties"][key.name] = property;
        }
        if (options_.shorthand.empty()) {
            return schema;
        }
        return {{"anyOf", Json::array({schema, find(options_.shorthand)->value->json_schema()})}};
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
        return std::ranges::find(keys_, name, &Key::name);
    }

    void require_known(const std::string& name, const std::string& path) const {
        if (find(name) != keys_.end()) {
            return;
        }
        for (const auto& [misplaced, advice] : options_.misplaced) {
            if (name == misplaced) {
                throw KeyError(path_to(path, name), advice);
            }
        }
        std::vector<std::string> names;
        for (const Key& key : keys_) {
            names.push_back(key.name);
        }
        throw KeyError(path_to(path, name), "is not a key. " + suggestion(name, names) +
                                                "The keys here are " + joined(names));
    }

    Keys keys_;
    GroupOptions options_;
};

class List final : public Value {
public:
    List(ListField field, std::size_t least, std::size_t most, GroupOptions options)
        : field_(std::move(field)), least_(least), most_(most), options_(std::move(options)) {}

    void read(const Json& json, const std::string& path) const override {
        if (!json.is_array()) {
            refuse(json, path);
        }
        if (json.size() < least_ || json.size() > most_) {
            throw KeyError(path,
                           "must be " + allowed() + ", but has " + std::to_string(json.size()));
        }
        field_.reset(json.size());
        for (std::size_t i = 0; i < json.size(); ++i) {
            Group(field_.item(i), options_).read(json[i], path_to(path, i));
        }
    }

    Json write() const override {
        Json list = Json::array();
        for (std::size_t i = 0; i < field_.size(); ++i) {
            list.push_back(Group(field_.item(i), options_).write());
        }
        return list;
    }

    Json json_schema() const override {
        return {{"type", "array"},
                {"minItems", least_},
                {"maxItems", most_},
                {"items", Group(field_.new_item, options_).json_schema()}};
    }

    std::string allowed() const override {
        return "a list of " + (least_ == 0 ? "up" : std::to_string(least_)) + " to " +
               std::to_string(most_) + " objects";
    }

    Keys keys() const override { return field_.new_item; }

private:
    ListField field_;
    std::size_t least_;
    std::size_t most_;
    GroupOptions options_;
};

}  // namespace

Key group(const char* name, Keys keys, const char* help, GroupOptions options) {
    return {name, std::make_shared<Group>(std::move(keys), std::move(options)), "", help};
}

Key list(const char* name, ListField field, std::size_t least, std::size_t most, const char* help,
         GroupOptions options) {
    return {name, std::make_shared<List>(std::move(field), least, most, std::move(options)), "",
            help};
}

}  // namespace tatter::schema
