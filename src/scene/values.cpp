// The schema's plain types: numbers, flags, names and tables.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scene/input_error.hpp"
#include "scene/key.hpp"
#include "scene/limits.hpp"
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

std::string range_text(const Range& range) {
    return "from " + number_text(range.low) + " to " + number_text(range.high);
}

bool within(const Json& json, const Range& range) {
    return json.is_number() && json.get<double>() >= range.low && json.get<double>() <= range.high;
}

Json number_schema(const Range& range, bool whole = false) {
    return {
        {"type", whole ? "integer" : "number"}, {"minimum", range.low}, {"maximum", range.high}};
}

Json list_schema(const Json& item, std::size_t least, std::size_t most) {
    return {{"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

struct NumberShape {
    std::size_t count = 0;  // 0 is a bare number
    bool whole = false;
    bool nullable = false;
    bool one_for_all = false;
};

// For each kind of NumberField: its shape, and its conversions from and to JSON.

template <class T>
NumberShape shape_of(T* /*field*/) {
    return {.whole = std::is_integral_v<T>};
}
template <class T>
NumberShape shape_of(std::span<T> field) {
    return {.count = field.size(), .whole = std::is_integral_v<T>};
}
template <class T>
NumberShape shape_of(std::optional<T>* /*field*/) {
    return {.count = std::is_same_v<T, Triple> ? 3U : 0U, .nullable = true};
}

template <class T>
void store(T* field, const Json& json) {
    *field = json.get<T>();
}
template <class T>
void store(std::span<T> field, const Json& json) {
    for (std::size_t i = 0; i < field.size(); ++i) {
        store(&field[i], json[i]);
    }
}
template <class T>
void store(std::optional<T>* field, const Json& json) {
    *field = json.is_null() ? std::nullopt : std::optional(json.get<T>());
}

template <class T>
Json fetch(T* field) {
    return *field;
}
template <class T>
Json fetch(std::span<T> field) {
    return std::vector<T>(field.begin(), field.end());
}
template <class T>
Json fetch(std::optional<T>* field) {
    return *field ? Json(**field) : Json();
}

class Numbers final : public Value {
public:
    Numbers(NumberField field, Range range, bool one_for_all)
        : field_(field),
          range_(range),
          shape_(std::visit([](auto bound) { return shape_of(bound); }, field)) {
        shape_.one_for_all = one_for_all;
    }

    void read(const Json& json, const std::string& path) const override {
        Json full = json;
        expand(full);
        if (!fits(full)) {
            refuse(json, path);
        }
        std::visit([&](auto bound) { store(bound, full); }, field_);
    }

    Json write() const override {
        return std::visit([](auto bound) { return fetch(bound); }, field_);
    }

    Json json_schema() const override {
        const Json one = number_schema(range_, shape_.whole);
        Json schema = shape_.count == 0 ? one : list_schema(one, shape_.count, shape_.count);
        if (!shape_.nullable && !shape_.one_for_all) {
            return schema;
        }
        return {{"anyOf", Json::array({schema, shape_.nullable ? Json{{"type", "null"}} : one})}};
    }

    std::string allowed() const override {
        const std::string noun = shape_.whole ? "whole number" : "number";
        const std::string many = "a list of " + std::to_string(shape_.count) + " " + noun + "s";
        const std::string what = shape_.count == 0    ? "a " + noun
                                 : shape_.one_for_all ? "a " + noun + " or " + many
                                                      : many;
        return what + " " + range_text(range_) + (shape_.nullable ? ", or null" : "");
    }

    void expand(Json& json) const override {
        if (shape_.one_for_all && json.is_number()) {
            json = Json(shape_.count, json);
        }
    }

private:
    bool fits(const Json& json) const {
        const auto fits_one = [&](const Json& item) {
            return within(item, range_) &&
                   (!shape_.whole || item.get<double>() == std::trunc(item.get<double>()));
        };
        if (json.is_null()) {
            return shape_.nullable;
        }
        return shape_.count == 0 ? fits_one(json)
                                 : json.is_array() && json.size() == shape_.count &&
                                       std::all_of(json.begin(), json.end(), fits_one);
    }

    NumberField field_;
    Range range_;
    NumberShape shape_;
};

class Flag final : public Value {
public:
    explicit Flag(bool& field) : field_(&field) {}

    void read(const Json& json, const std::string& path) const override {
        if (!json.is_boolean()) {
            refuse(json, path);
        }
        *field_ = json.get<bool>();
    }
    Json write() const override { return *field_; }
    Json json_schema() const override { return {{"type", "boolean"}}; }
    std::string allowed() const override { return "true or false"; }

private:
    bool* field_;
};

class Choice final : public Value {
public:
    Choice(const std::string& field, std::vector<std::string> names,
           std::function<void(const std::string&)> choose)
        : field_(&field), names_(std::move(names)), choose_(std::move(choose)) {}

    void read(const Json& json, const std::string& path) const override {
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
    Json write() const override { return *field_; }
    Json json_schema() const override { return {{"enum", names_}}; }
    std::string allowed() const override {
        return (names_.size() > 1 ? "one of \"" : "\"") + joined(names_, "\", \"") + "\"";
    }

private:
    const std::string* field_;
    std::vector<std::string> names_;
    std::function<void(const std::string&)> choose_;
};

class Path final : public Value {
public:
    Path(std::vector<PathRow>& field, Range times, Range offsets)
        : field_(&field), times_(times), offsets_(offsets) {}

    void read(const Json& json, const std::string& path) const override {
        if (!json.is_array() || json.size() > limits::path_rows) {
            refuse(json, path);
        }
        field_->clear();
        for (const Json& row : json) {
            const std::string row_path = path_to(path, field_->size());
            if (!fits(row)) {
                throw KeyError(row_path,
                               "must be a row " + row_text() + ", not " + brief_json(row));
            }
            if (!field_->empty() && row[0].get<double>() <= field_->back()[0]) {
                throw KeyError(row_path, "times must increase, but " + brief_json(row[0]) +
                                             " follows " + number_text(field_->back()[0]));
            }
            field_->push_back(row.get<PathRow>());
        }
    }

    Json write() const override { return *field_; }

    Json json_schema() const override {
        Json row = list_schema(number_schema(offsets_), 4, 4);
        row["prefixItems"] = Json::array({number_schema(times_)});
        return list_schema(row, 0, limits::path_rows);
    }

    std::string allowed() const override {
        return "a list of up to " + count_text(limits::path_rows) + " rows " + row_text();
    }

private:
    bool fits(const Json& row) const {
        return row.is_array() && row.size() == 4 && within(row[0], times_) &&
               std::all_of(row.begin() + 1, row.end(),
                           [&](const Json& offset) { return within(offset, offsets_); });
    }

    std::string row_text() const {
        return "[time, x, y, z] with a time " + range_text(times_) + " and offsets " +
               range_text(offsets_);
    }

    std::vector<PathRow>* field_;
    Range times_;
    Range offsets_;
};

class BitTable final : public Value {
public:
    explicit BitTable(std::vector<std::string>& field) : field_(&field) {}

    void read(const Json& json, const std::string& path) const override {
        const auto fits = [&](const Json& row) {
            const auto* bits = row.get_ptr<const std::string*>();
            return bits != nullptr && !bits->empty() && bits->size() <= limits::weave_repeat &&
                   bits->find_first_not_of("01") == std::string::npos &&
                   bits->size() == json[0].get_ref<const std::string&>().size();
        };
        if (!json.is_array() || json.empty() || json.size() > limits::weave_repeat ||
            !std::all_of(json.begin(), json.end(), fits)) {
            throw KeyError(path, "must be " + allowed() + ", not " + brief_json(json));
        }
        *field_ = json.get<std::vector<std::string>>();
    }

    Json write() const override { return *field_; }

    Json json_schema() const override {
        const Json row = {
            {"type", "string"}, {"pattern", "^[01]+$"}, {"maxLength", limits::weave_repeat}};
        return list_schema(row, 1, limits::weave_repeat);
    }

    std::string allowed() const override {
        const std::string most = std::to_string(limits::weave_repeat);
        return "a list of 1 to " + most + " equally long strings of up to " + most +
               " digits 0 or 1";
    }

private:
    std::vector<std::string>* field_;
};

class Version final : public Value {
public:
    void read(const Json& json, const std::string& path) const override {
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
    Json write() const override { return limits::format_version; }
    Json json_schema() const override { return {{"const", write()}}; }
    std::string allowed() const override { return "the number " + brief_json(write()); }
};

}  // namespace

void Value::refuse(const Json& json, const std::string& path) const {
    const bool takes_text = write().is_string() || !keys().empty();
    const bool quoted = !takes_text && is_quoted_value(json);
    throw KeyError(path, "must be " + allowed() + ", not " + brief_json(json) +
                             (quoted ? "; in quotes it is text, so remove them" : ""));
}

Key number(const char* name, NumberField field, const char* unit, Range range, const char* help) {
    return {name, std::make_shared<Numbers>(field, range, false), unit, help};
}

Key one_or_two(const char* name, Pair& field, const char* unit, Range range, const char* help) {
    return {name, std::make_shared<Numbers>(field, range, true), unit, help};
}

Key flag(const char* name, bool& field, const char* help) {
    return {name, std::make_shared<Flag>(field), "", help};
}

Key choice(const char* name, const std::string& field, std::vector<std::string> names,
           std::function<void(const std::string&)> choose, const char* help) {
    return {name, std::make_shared<Choice>(field, std::move(names), std::move(choose)), "", help};
}

Key path(const char* name, std::vector<PathRow>& field, Range times, Range offsets,
         const char* help) {
    return {name, std::make_shared<Path>(field, times, offsets), "s, m", help};
}

Key bit_table(const char* name, std::vector<std::string>& field, const char* help) {
    return {name, std::make_shared<BitTable>(field), "", help};
}

Key version(const char* name, const char* help) {
    return {name, std::make_shared<Version>(), "", help};
}

}  // namespace tatter::schema
