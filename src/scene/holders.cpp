// The schema's lists, and values that may be absent.
#include <nlohmann/json.hpp>

#include "scene/input_error.hpp"
#include "scene/key.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

class List final : public Value {
public:
    List(ListField field, std::size_t least, std::size_t most)
        : field_(std::move(field)), least_(least), most_(most) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        if (!json.is_array()) {
            refuse(json, path);
        }
        if (json.size() < least_ || json.size() > most_) {
            throw KeyError(path,
                           "must be " + allowed() + ", but has " + std::to_string(json.size()));
        }
        field_.stand_in->clear();
        Json least = Json::array();
        for (std::size_t i = 0; i < json.size(); ++i) {
            field_.stand_in->reset();
            least.push_back(item()->read(json[i], path_to(path, i), reading));
            field_.stand_in->store();
        }
        return least;
    }

    Json write() const override {
        Json list = Json::array();
        while (field_.stand_in->fetch(list.size())) {
            list.push_back(item()->write());
        }
        field_.stand_in->reset();
        return list;
    }

    Json json_schema(Unknown unknown) const override {
        return {{"type", "array"},
                {"minItems", least_},
                {"maxItems", most_},
                {"items", item()->json_schema(unknown)}};
    }

    std::string allowed() const override {
        return "a list of " + (least_ == 0 ? "up" : std::to_string(least_)) + " to " +
               std::to_string(most_) +
               (item()->keys().empty() ? " items, each " + item()->allowed() : " objects");
    }

    const Value* item() const override { return field_.item.value.get(); }

private:
    ListField field_;
    std::size_t least_;
    std::size_t most_;
};

// Has the parts of another value.
class Wrapper : public Value {
public:
    explicit Wrapper(std::shared_ptr<const Value> inner) : inner_(std::move(inner)) {}

    Keys keys() const override { return inner_->keys(); }
    Keys kinds() const override { return inner_->kinds(); }
    const Value* item() const override { return inner_->item(); }
    bool takes_text() const override { return inner_->takes_text(); }
    void expand(Json& json) const override { inner_->expand(json); }

protected:
    const Value& inner() const { return *inner_; }

private:
    std::shared_ptr<const Value> inner_;
};

class Optional final : public Wrapper {
public:
    Optional(std::shared_ptr<const Value> value, std::shared_ptr<StandIn> stand_in, Absence absence)
        : Wrapper(std::move(value)),
          stand_in_(std::move(stand_in)),
          nullable_(absence == Absence::null) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        if (nullable_ && json.is_null()) {
            return json;
        }
        stand_in_->reset();
        Json least = inner().read(json, path, reading);
        stand_in_->store();
        return least;
    }

    Json write() const override { return stand_in_->fetch(0) ? inner().write() : Json(); }

    Json json_schema(Unknown unknown) const override {
        const Json schema = inner().json_schema(unknown);
        return nullable_ ? Json{{"anyOf", Json::array({schema, {{"type", "null"}}})}} : schema;
    }

    std::string allowed() const override {
        return inner().allowed() + (nullable_ ? ", or null" : "");
    }

private:
    std::shared_ptr<StandIn> stand_in_;
    bool nullable_;
};

// A word may also be the bare name of one of the other value's types.
class Worded final : public Wrapper {
public:
    Worded(std::shared_ptr<const Value> value, std::shared_ptr<const Value> words)
        : Wrapper(std::move(value)), words_(std::move(words)) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        if (!json.is_string()) {
            return inner().read(json, path, reading);
        }
        const auto& word = json.get_ref<const std::string&>();
        const std::vector<std::string> names = all_words();
        if (std::ranges::find(names, word) == names.end()) {
            throw KeyError(path, brief_json(json) + " is unknown. " + suggestion(word, names) +
                                     "It must be " + allowed());
        }
        Json full = json;
        expand(full);
        (full.is_string() ? *words_ : inner()).read(full, path, reading);
        return json;
    }

    Json write() const override {
        const Json json = inner().write();
        return json.is_null() ? words_->write() : json;
    }

    Json json_schema(Unknown unknown) const override {
        return {{"anyOf", Json::array({inner().json_schema(unknown), {{"enum", all_words()}}})}};
    }

    std::string allowed() const override {
        return "\"" + joined(all_words(), "\", \"") + "\" or " + inner().allowed();
    }

    void expand(Json& json) const override {
        for (const Key& kind : kinds()) {
            if (json == kind.name) {
                json = Json::object({{"type", kind.name}});
            }
        }
    }

private:
    std::vector<std::string> all_words() const {
        auto names = words_->json_schema(Unknown::refused)["enum"].get<std::vector<std::string>>();
        for (const Key& kind : kinds()) {
            names.push_back(kind.name);
        }
        return names;
    }

    std::shared_ptr<const Value> words_;
};

}  // namespace

Key list(const char* name, ListField field, std::size_t least, std::size_t most, const char* help) {
    const std::string unit = field.item.unit;
    return {name, std::make_shared<List>(std::move(field), least, most), unit, help};
}

Key optional(Key key, std::shared_ptr<StandIn> stand_in, Absence absence) {
    key.value = std::make_shared<Optional>(key.value, std::move(stand_in), absence);
    key.optional = absence == Absence::left_out;
    return key;
}

Key optional_number(const char* name, std::optional<double>& field, const char* unit, Range range,
                    const char* help) {
    return optional(field, [&](double& value) { return number(name, &value, unit, range, help); });
}

Key optional_text(const char* name, std::optional<std::string>& field, const char* help) {
    return optional(field, [&](std::string& value) { return text(name, value, help); });
}

Key or_words(Key key, Key words) {
    key.value = std::make_shared<Worded>(key.value, std::move(words.value));
    key.optional = false;
    return key;
}

Key or_word(Key key, const char* word) {
    return or_words(
        std::move(key),
        choice("", [word] { return std::string(word); }, {word}, [](const std::string&) {}, ""));
}

}  // namespace tatter::schema
