// The words in which keys are declared.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "scene/limits.hpp"
#include "scene/scene.hpp"
#include "scene/stand_in.hpp"
#include "scene/value.hpp"

namespace tatter::schema {

struct Range {
    double low;
    double high;
    bool above_low = false;  // `low` itself is refused
};

// Numbers and tables (values.cpp).

using NumberField = std::variant<int*, double*, std::optional<double>*, std::span<int>,
                                 std::span<double>, std::optional<Triple>*>;

// A number, or a list of so many numbers; null where the field is optional.
Key number(const char* name, NumberField field, const char* unit, Range range, const char* help);
// Two numbers, or one that stands for both.
Key one_or_two(const char* name, Pair& field, const char* unit, Range range, const char* help);
// Rows of a time and an offset, in order of time.
Key path(const char* name, std::vector<PathRow>& field, Range times, Range offsets,
         const char* help);
// Rows of a time and a length, in order of time.
Key ramp(const char* name, std::vector<Pair>& field, Range times, Range lengths, const char* help);
// A rectangular table of '0' and '1'.
Key bit_table(const char* name, std::vector<std::string>& field, const char* help);

// Flags, names and text (words.cpp).

Key flag(const char* name, bool& field, const char* help);
// The number of a file format, of which `current` is the only one.
Key version(const char* name, int current, const char* help);

// One of `names`. Reading it calls `choose`, which may set other fields too.
Key choice(const char* name, std::function<std::string()> chosen, std::vector<std::string> names,
           std::function<void(const std::string&)> choose, const char* help);

inline Key choice(const char* name, const std::string& field, std::vector<std::string> names,
                  std::function<void(const std::string&)> choose, const char* help) {
    return choice(name, [&field] { return field; }, std::move(names), std::move(choose), help);
}

template <class T>
using Names = std::vector<std::pair<std::string, T>>;

// One of a few values, each written as its name.
template <class T>
Key named(const char* name, T& field, const Names<T>& names, const char* help) {
    using Entry = std::pair<std::string, T>;
    std::vector<std::string> words;
    for (const Entry& entry : names) {
        words.push_back(entry.first);
    }
    return choice(
        name,
        [&field, names] {
            const auto found = std::ranges::find(names, field, &Entry::second);
            return found == names.end() ? std::string() : found->first;
        },
        std::move(words),
        [&field, names](const std::string& word) {
            field = std::ranges::find(names, word, &Entry::first)->second;
        },
        help);
}

struct TextRule {
    std::size_t bytes = limits::text_bytes;
    const char* allowed = "text";  // completes "must be ..."
    bool (*accepts)(std::string_view) = nullptr;
    const char* pattern = nullptr;  // the same for a JSON Schema
};

Key text(const char* name, std::string& field, const char* help, TextRule rule = {});
// As CSS writes it.
Key color(const char* name, std::string& field, const char* help);

// Objects (groups.cpp).

struct GroupOptions {
    // A bare string stands for an object with only this key.
    std::string shorthand = {};
    // Keys that someone may well try here, each with what to know instead.
    std::vector<std::pair<std::string, std::string>> misplaced = {};
    // Refuses unknown keys even in a file that keeps them elsewhere.
    bool closed = false;
};

// Its keys are read in the order in which they are declared.
Key group(const char* name, Keys keys, const char* help, GroupOptions options = {});

struct Kind {
    Key keys;  // a group that is named as the type
    std::shared_ptr<StandIn> stand_in;
};

// The alternative T of a variant.
template <class T, class Variant, class KeysOf>
Kind kind(const char* type, Variant& field, KeysOf keys_of, const char* help) {
    const auto spare = stand_in<T>(field);
    return {group(type, keys_of(spare->value()), help), spare};
}

// An object whose `type` chooses its keys. Every type also has those in `common`.
Key typed(const char* name, std::vector<Kind> kinds, Keys common, const char* help);

// Lists, and values that may be absent (holders.cpp).

struct ListField {
    Key item;
    std::shared_ptr<StandIn> stand_in;
};

Key list(const char* name, ListField field, std::size_t least, std::size_t most, const char* help);

// Items of any type. The name and the help of their key are not used.
template <class Item, class KeyOf>
ListField values(std::vector<Item>& field, KeyOf key_of) {
    const auto spare = stand_in<Item>(field);
    return {key_of(spare->value()), spare};
}

// Items that are objects.
template <class Item, class KeysOf>
ListField items(std::vector<Item>& field, KeysOf keys_of) {
    return values(field, [&](Item& item) { return group("", keys_of(item), ""); });
}

// How a file says that there is no value.
enum class Absence : std::uint8_t { left_out, null };

Key optional(Key key, std::shared_ptr<StandIn> stand_in, Absence absence);

template <class T, class KeyOf>
Key optional(std::optional<T>& field, KeyOf key_of, Absence absence = Absence::left_out) {
    const auto spare = stand_in<T>(field);
    return optional(key_of(spare->value()), spare, absence);
}

template <class T, class KeyOf>
Key optional(std::shared_ptr<const T>& field, KeyOf key_of, Absence absence = Absence::left_out) {
    const auto spare = stand_in<T>(field);
    return optional(key_of(spare->value()), spare, absence);
}

Key optional_number(const char* name, std::optional<double>& field, const char* unit, Range range,
                    const char* help);
Key optional_text(const char* name, std::optional<std::string>& field, const char* help);

// `key`, or else the choice `words`, which is written when `key` writes null.
Key or_words(Key key, Key words);
// An optional key whose absence is written as `word`.
Key or_word(Key key, const char* word);

// What else may be said of any key.

inline Key required(Key key) {
    key.required = true;
    return key;
}

inline Key also_named(const std::string& alias, Key key) {
    key.alias = alias;
    key.help += " `" + alias + "` is another name for it.";
    return key;
}

inline Key only_when_true(Key flag) {
    flag.only_when_true = true;
    return flag;
}

// `applies` may depend only on keys that are declared before this one.
inline Key only_if(std::function<bool()> applies, const char* otherwise, Key key) {
    key.applies = std::move(applies);
    key.otherwise = otherwise;
    return key;
}

// The reference page leaves out what is inside it, and says `where` to look.
inline Key described_elsewhere(Key key, const std::string& where) {
    key.described = false;
    key.help += " " + where;
    return key;
}

inline Keys operator+(Keys keys, const Keys& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

}  // namespace tatter::schema
