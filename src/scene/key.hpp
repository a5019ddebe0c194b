// The words in which schema.cpp declares keys. A key is bound to a field of a live struct, which
// gives it its type and its default.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "scene/json_text.hpp"
#include "scene/scene.hpp"

namespace tatter::schema {

class Value;

struct Key {
    std::string name;
    std::shared_ptr<const Value> value;
    std::string unit;
    std::string help;
    bool required = false;
};

using Keys = std::vector<Key>;

// One type of value, with all that is derived from the type.
class Value {
public:
    Value() = default;
    Value(const Value&) = delete;
    Value& operator=(const Value&) = delete;
    virtual ~Value() = default;

    // Stores `json` in the bound field, or throws a KeyError for `path`.
    virtual void read(const Json& json, const std::string& path) const = 0;
    virtual Json write() const = 0;
    virtual Json json_schema() const = 0;
    // Completes "must be ...".
    virtual std::string allowed() const = 0;
    // The keys of an object, or of a new item in a list of objects.
    virtual Keys keys() const { return {}; }
    // Rewrites a short form, such as a material's bare name, in full.
    virtual void expand(Json& /*json*/) const {}

protected:
    [[noreturn]] void refuse(const Json& json, const std::string& path) const;
};

struct Range {
    double low;
    double high;
};

// Plain values (values.cpp).

using NumberField = std::variant<int*, double*, std::optional<double>*, std::span<int>,
                                 std::span<double>, std::optional<Triple>*>;

// A number, or a list of so many numbers; null where the field is optional.
Key number(const char* name, NumberField field, const char* unit, Range range, const char* help);
// Two numbers, or one that stands for both.
Key one_or_two(const char* name, Pair& field, const char* unit, Range range, const char* help);
Key flag(const char* name, bool& field, const char* help);
// One of `names`. Reading it calls `choose`, which may set other fields too.
Key choice(const char* name, const std::string& field, std::vector<std::string> names,
           std::function<void(const std::string&)> choose, const char* help);
// Rows of a time and an offset, in order of time.
Key path(const char* name, std::vector<PathRow>& field, Range times, Range offsets,
         const char* help);
// A rectangular table of '0' and '1'.
Key bit_table(const char* name, std::vector<std::string>& field, const char* help);
// The number of the file format, which is always written as the current one.
Key version(const char* name, const char* help);

// Objects and lists of them (groups.cpp).

struct GroupOptions {
    // A bare string stands for an object with only this key.
    std::string shorthand = {};
    // Keys that someone may well try here, each with what to do instead.
    std::vector<std::pair<std::string, std::string>> misplaced = {};
};

// Its keys are read in the order in which they are declared.
Key group(const char* name, Keys keys, const char* help, GroupOptions options = {});

struct ListField {
    std::function<std::size_t()> size;
    std::function<void(std::size_t)> reset;  // to so many default items
    std::function<Keys(std::size_t)> item;
    Keys new_item;
};

Key list(const char* name, ListField field, std::size_t least, std::size_t most, const char* help,
         GroupOptions options = {});

template <class Item, class KeysOf>
ListField items(std::vector<Item>& field, KeysOf keys_of) {
    static Item defaults;  // bound to keys that are described, but never read into
    return {[&field] { return field.size(); },
            [&field](std::size_t count) { field.assign(count, Item{}); },
            [&field, keys_of](std::size_t index) { return keys_of(field[index]); },
            keys_of(defaults)};
}

inline Key required(Key key) {
    key.required = true;
    return key;
}

}  // namespace tatter::schema
