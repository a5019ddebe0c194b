// JSON to and from text. A file that works with values also includes <nlohmann/json.hpp>.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace tatter {

using Json = nlohmann::ordered_json;

// Reads UTF-8 JSON that may have comments and trailing commas. Throws InputError with the line and
// the cause, and for a key given twice.
Json parse_json(std::string_view text);

// Indented, with lists of plain values on one line. Numbers read back exactly.
std::string format_json(const Json& value);

// A value in one short line, for a message.
std::string brief_json(const Json& value);

}  // namespace tatter
