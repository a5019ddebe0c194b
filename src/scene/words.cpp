// The schema's flags, names and text.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "scene/color.hpp"
#include "scene/input_error.hpp"
#include "scene/key.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

// A number or a flag that was written as text, which is refused but worth explaining.
bool is_quoted_value(const Json& json) {
    if (json.is_array()) {
        return std::any_of(json.begin(), json.end(), is_quoted_value);
    }
    if (!json.is_string()) {
        return false;
    }
    const auto& text = json.get_ref<const std::string&>();
    return text == "true" || text == "false" ||
           (text.find_first_of("0123456789") != std::string::npos &&
            text.find_first_not_of("0123456789+-.,eE ") == std::string::npos);
}

class Flag final : public Plain {
public:
    explicit Flag(bool& field) : field_(&field) {}

    void store(const Json& json, const std::string& path) const override {
        if (!json.is_boolean()) {
            refuse(json, path);
        }
        *field_ = json.get<bool>();
    }
    Json write() const override { return *field_; }
    Json rule() const override { return {{"type", "boolean"}}; }
    std::string allowed() const override { return "true or false"; }

private:
    bool* field_;
};

class Choice final : public Plain {
public:
    Choice(std::function<std::string()> chosen, std::vector<std::string> names,
           std::function<void(const std::string&)> choose)
        : chosen_(std::move(chosen)), names_(std::move(names)), choose_(std::move(choose)) {}

    void store(const Json& json, const std::string& path) const override {
        if (!json.is_string()) {
            refuse(json, path);
        }
        const auto& name = json.get_ref<const std::string&>();
        if (std::ranges::find(names_, name) == names_.end()) {
            throw KeyError(path, brief_json(json) + " is unknown. " + suggestion(name, names_) +
                                     "It must be " + allowed());
        }
        choose_(name);
    }
    Json write() const override { return chosen_(); }
    Json rule() const override { return {{"enum", names_}}; }
    std::string allowed() const override {
        return (names_.size() > 1 ? "one of \"" : "\"") + joined(names_, "\", \"") + "\"";
    }

private:
    std::function<std::string()> chosen_;
    std::vector<std::string> names_;
    std::function<void(const std::string&)> choose_;
};

class Text final : public Plain {
public:
    Text(std::string& field, TextRule rule) : field_(&field), rule_(rule) {}

    void store(const Json& json, const std::string& path) const override {
        const auto* given = json.get_ptr<const std::string*>();
        if (given != nullptr && given->size() > rule_.bytes) {
            throw KeyError(path, "has " + count_text(static_cast<std::int64_t>(given->size())) +
                                     " bytes, and the limit is " +
                                     count_text(static_cast<std::int64_t>(rule_.bytes)));
        }
        if (given == nullptr || (rule_.accepts != nullptr && !rule_.accepts(*given))) {
            refuse(json, path);
        }
        *field_ = *given;
    }
    Json write() const override { return *field_; }
    Json rule() const override {
        Json schema = {{"type", "string"}, {"maxLength", rule_.bytes}};
        if (rule_.pattern != nullptr) {
            schema["pattern"] = rule_.pattern;
        }
        return schema;
    }
    std::string allowed() const override { return rule_.allowed; }
    bool takes_text() const override { return true; }

private:
    std::string* field_;
    TextRule rule_;
};

class Version final : public Plain {
public:
    explicit Version(int current) : current_(current) {}

    void store(const Json& json, const std::string& path) const override {
        if (json.is_number() && json > write()) {
            throw KeyError(path, "this file is in version " + brief_json(json) +
                                     " of the format, and needs a newer Tatter: this one reads "
                                     "version " +
                                     brief_json(write()));
        }
        if (json != write()) {
            refuse(json, path);
        }
    }
    Json write() const override { return current_; }
    Json rule() const override { return {{"const", write()}}; }
    std::string allowed() const override { return "the number " + brief_json(write()); }

private:
    int current_;
};

}  // namespace

void Value::refuse(const Json& json, const std::string& path, const std::string& advice) const {
    const bool wants_text = write().is_string() || !keys().empty();
    const bool quoted = !wants_text && is_quoted_value(json);
    const auto has_comma = [](const Json& one) {
        return one.is_string() && one.get_ref<const std::string&>().find(',') != std::string::npos;
    };
    const bool comma = quoted && std::any_of(json.begin(), json.end(), has_comma);
    throw KeyError(path, "must be " + allowed() + ", not " + brief_json(json) +
                             (quoted ? "; in quotes it is text, so remove them" : advice) +
                             (comma ? ", and give a decimal a point, not a comma" : ""));
}

Json Plain::read(const Json& json, const std::string& path, Reading& /*reading*/) const {
    store(json, path);
    return json;
}

Json Plain::json_schema(Unknown /*unknown*/) const {
    return rule();
}

Key flag(const char* name, bool& field, const char* help) {
    return {name, std::make_shared<Flag>(field), "", help};
}

Key version(const char* name, int current, const char* help) {
    return {name, std::make_shared<Version>(current), "", help};
}

Key choice(const char* name, std::function<std::string()> chosen, std::vector<std::string> names,
           std::function<void(const std::string&)> choose, const char* help) {
    return {name, std::make_shared<Choice>(std::move(chosen), std::move(names), std::move(choose)),
            "", help};
}

Key text(const char* name, std::string& field, const char* help, TextRule rule) {
    return {name, std::make_shared<Text>(field, rule), "", help};
}

Key color(const char* name, std::string& field, const char* help) {
    return text(name, field, help,
                {.allowed = R"(a CSS colour such as "#4a5b8c" or "navy")",
                 .accepts = [](std::string_view given) { return parse_color(given).has_value(); }});
}

}  // namespace tatter::schema
