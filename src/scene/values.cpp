// The schema's numbers, and tables of them.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scene/input_error.hpp"
#include "scene/key.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

std::string range_text(const Range& range) {
    return range.above_low
               ? "above " + number_text(range.low) + " and at most " + number_text(range.high)
               : "from " + number_text(range.low) + " to " + number_text(range.high);
}

bool within(const Json& json, const Range& range) {
    if (!json.is_number()) {
        return false;
    }
    const auto value = json.get<double>();
    return (range.above_low ? value > range.low : value >= range.low) && value <= range.high;
}

Json number_schema(const Range& range, bool whole = false) {
    return {{"type", whole ? "integer" : "number"},
            {range.above_low ? "exclusiveMinimum" : "minimum", range.low},
            {"maximum", range.high}};
}

Json list_schema(const Json& item, std::size_t least, std::size_t most) {
    return {{"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

// 0,25 reads as two numbers, of which the second is whole.
std::string comma_advice(const Json& list, std::size_t wanted) {
    const bool may_be_split =
        list.is_array() && list.size() > wanted && list.size() <= 2 * wanted &&
        std::adjacent_find(list.begin(), list.end(), [](const Json& one, const Json& next) {
            return one.is_number_integer() && next.is_number_unsigned();
        }) != list.end();
    return may_be_split ? "; a decimal needs a point, not a comma" : "";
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
void assign(T* field, const Json& json) {
    *field = json.get<T>();
}
template <class T>
void assign(std::span<T> field, const Json& json) {
    for (std::size_t i = 0; i < field.size(); ++i) {
        assign(&field[i], json[i]);
    }
}
template <class T>
void assign(std::optional<T>* field, const Json& json) {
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

class Numbers final : public Plain {
public:
    Numbers(NumberField field, const char* unit, Range range, bool one_for_all)
        : field_(field),
          unit_(unit),
          range_(range),
          shape_(std::visit([](auto bound) { return shape_of(bound); }, field)) {
        shape_.one_for_all = one_for_all;
    }

    void store(const Json& json, const std::string& path) const override {
        Json full = json;
        expand(full);
        if (!fits(full)) {
            refuse(json, path, comma_advice(json, shape_.count) + unit_advice(full));
        }
        std::visit([&](auto bound) { assign(bound, full); }, field_);
    }

    Json write() const override {
        return std::visit([](auto bound) { return fetch(bound); }, field_);
    }

    Json rule() const override {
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

    // For lengths that would do if they were millimetres.
    std::string unit_advice(Json json) const {
        if (unit_ != "m" && unit_ != "units") return "";
        const double millimetres = unit_ == "m" ? 1000 : 1000 * shape::page_unit;
        bool too_large = false;
        for (Json& length : json) {
            if (!length.is_number()) return "";
            if (std::abs(length.get<double>()) <= range_.high) continue;
            too_large = true;
            length = length.get<double>() / millimetres;
        }
        if (!too_large || !fits(json)) return "";
        return unit_ == "m" ? "; lengths are in metres, not millimetres"
                            : "; lengths are in units of 210 mm (on a stage, 1 m), not millimetres";
    }

    NumberField field_;
    std::string unit_;
    Range range_;
    NumberShape shape_;
};

// Rows of a time and one or three lengths.
template <class Row>
class Path final : public Plain {
public:
    Path(std::vector<Row>& field, Range times, Range offsets)
        : field_(&field), times_(times), offsets_(offsets) {}

    void store(const Json& json, const std::string& path) const override {
        if (!json.is_array() || json.size() > limits::path_rows) {
            refuse(json, path);
        }
        field_->clear();
        for (const Json& row : json) {
            const std::string row_path = path_to(path, field_->size());
            if (!fits(row)) {
                throw KeyError(row_path, "must be a row " + row_text() + ", not " +
                                             brief_json(row) + comma_advice(row, width));
            }
            if (!field_->empty() && row[0].get<double>() <= field_->back()[0]) {
                throw KeyError(row_path, "times must increase, but " + brief_json(row[0]) +
                                             " follows " + number_text(field_->back()[0]));
            }
            field_->push_back(row.get<Row>());
        }
    }

    Json write() const override { return *field_; }

    Json rule() const override {
        Json row = list_schema(number_schema(offsets_), width, width);
        row["prefixItems"] = Json::array({number_schema(times_)});
        return list_schema(row, 0, limits::path_rows);
    }

    std::string allowed() const override {
        return "a list of up to " + count_text(limits::path_rows) + " rows " + row_text();
    }

private:
    static constexpr std::size_t width = std::tuple_size_v<Row>;

    bool fits(const Json& row) const {
        return row.is_array() && row.size() == width && within(row[0], times_) &&
               std::all_of(row.begin() + 1, row.end(),
                           [&](const Json& offset) { return within(offset, offsets_); });
    }

    std::string row_text() const {
        return (width == 2 ? "[time, length] with a time " : "[time, x, y, z] with a time ") +
               range_text(times_) + (width == 2 ? " and a length " : " and offsets ") +
               range_text(offsets_);
    }

    std::vector<Row>* field_;
    Range times_;
    Range offsets_;
};

class BitTable final : public Plain {
public:
    explicit BitTable(std::vector<std::string>& field) : field_(&field) {}

    void store(const Json& json, const std::string& path) const override {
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
        const auto crossings = std::ssize(json) * std::ssize(json[0].get_ref<const std::string&>());
        if (crossings > limits::weave_crossings) {
            throw KeyError(path, "has " + count_text(crossings) + " crossings, and the limit is " +
                                     count_text(limits::weave_crossings));
        }
        *field_ = json.get<std::vector<std::string>>();
    }

    Json write() const override { return *field_; }

    Json rule() const override {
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

}  // namespace

Key number(const char* name, NumberField field, const char* unit, Range range, const char* help) {
    return {name, std::make_shared<Numbers>(field, unit, range, false), unit, help};
}

Key one_or_two(const char* name, Pair& field, const char* unit, Range range, const char* help) {
    return {name, std::make_shared<Numbers>(field, unit, range, true), unit, help};
}

Key path(const char* name, std::vector<PathRow>& field, Range times, Range offsets,
         const char* help) {
    return {name, std::make_shared<Path<PathRow>>(field, times, offsets), "s, m", help};
}

Key ramp(const char* name, std::vector<Pair>& field, Range times, Range lengths, const char* help) {
    return {name, std::make_shared<Path<Pair>>(field, times, lengths), "s, units", help};
}

Key bit_table(const char* name, std::vector<std::string>& field, const char* help) {
    return {name, std::make_shared<BitTable>(field), "", help};
}

}  // namespace tatter::schema
