// Changes to the JSON of a whole file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/formats.hpp"
#include "scene/value.hpp"

namespace tatter {

// What null does to a key that the base has.
enum class NullKey : std::uint8_t { replaces, removes };

// Objects merge by key, unless both have a `type` and the types differ. All else replaces.
void merge_over(Json& base, const Json& changes, NullKey null);

// Copies to `written` each key of `given` that it lacks, at any depth.
void restore_keys(Json& written, const Json& given);

// Rewrites what versions of Paperlab before 0.6.0 wrote.
void migrate(Json& document, std::vector<schema::Warning>& warnings);

// Puts a picture on the front of the first sheet.
void put_image(Json& document, Format format, const std::string& source);

// Makes a field show each picture of a folder once.
void put_images(Json& document, Format format, const std::string& folder);

// What is declared under `name`, which is a key of `node` (overrides.cpp).
std::optional<schema::Key> declared_part(const Json& node, const schema::Value& declared,
                                         const std::string& name);

// Carries out PATH=VALUE, and returns the path in its dotted form (overrides.cpp). `declared`
// holds the format's defaults.
std::string apply_override(Json& document, const schema::Value& declared,
                           const std::string& setting);

}  // namespace tatter
