// What a key of a file is. A key is bound to a field of a live struct, which gives it its type and
// its default.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "scene/json_text.hpp"

namespace tatter::schema {

class Value;

struct Key {
    std::string name;
    std::shared_ptr<const Value> value;
    std::string unit;
    std::string help;
    bool required = false;
    bool optional = false;  // has no default, and is written only when it is set
    bool described = true;  // the reference page lists the keys inside it
    // Where this fails, the key is not written, and giving it earns the warning `otherwise`.
    std::function<bool()> applies = {};
    std::string otherwise = {};
    std::string alias = {};       // another name under which it is read, but never written
    bool only_when_true = false;  // a flag that is left out when false

    bool answers_to(const std::string& word) const {
        return word == name || (word == alias && !alias.empty());
    }
};

using Keys = std::vector<Key>;

// What becomes of a key that is not declared.
enum class Unknown : std::uint8_t { refused, kept };

struct Warning {
    std::string path;
    std::string problem;
};

// One pass over a file.
struct Reading {
    Unknown unknown = Unknown::refused;
    std::vector<Warning> warnings = {};
};

// One type of value, with all that is derived from the type.
class Value {
public:
    Value() = default;
    Value(const Value&) = delete;
    Value& operator=(const Value&) = delete;
    virtual ~Value() = default;

    // Stores `json` in the bound field, which holds its default, or throws a KeyError for `path`.
    // Returns `json` without the keys that change nothing, but with those that earned a warning.
    virtual Json read(const Json& json, const std::string& path, Reading& reading) const = 0;
    virtual Json write() const = 0;
    virtual Json json_schema(Unknown unknown) const = 0;
    // Completes "must be ...".
    virtual std::string allowed() const = 0;

    // The keys of an object.
    virtual Keys keys() const { return {}; }
    // For each `type` that an object may have, a group of that name with its further keys.
    virtual Keys kinds() const { return {}; }
    // What a list holds.
    virtual const Value* item() const { return nullptr; }
    // Any text is a value, even text that looks like a number.
    virtual bool takes_text() const { return false; }
    // Rewrites a short form, such as a material's bare name, in full.
    virtual void expand(Json& /*json*/) const {}

protected:
    [[noreturn]] void refuse(const Json& json, const std::string& path,
                             const std::string& advice = "") const;
};

// A value with no keys inside it.
class Plain : public Value {
public:
    Json read(const Json& json, const std::string& path, Reading& reading) const final;
    Json json_schema(Unknown unknown) const final;

protected:
    virtual void store(const Json& json, const std::string& path) const = 0;
    virtual Json rule() const = 0;  // its JSON Schema
};

}  // namespace tatter::schema
