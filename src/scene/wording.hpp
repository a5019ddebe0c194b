// Pieces of messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tatter {

// To six significant digits: "0.25", "1e-05".
std::string number_text(double value);
// "2,000,000".
std::string count_text(std::int64_t count);
// The start of a user's text, short enough for a message and free of control characters.
std::string excerpt(std::string_view text);
std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");
std::string lower_case(std::string_view text);

// `Did you mean "size"? ` for the closest of `names`, or nothing if none is close.
std::string suggestion(std::string_view word, const std::vector<std::string>& names);

// The dotted path of a key or a list's item, as --set spells it.
std::string path_to(const std::string& parent, std::string_view key);
std::string path_to(const std::string& parent, std::size_t index);

}  // namespace tatter
