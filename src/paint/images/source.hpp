// Where a picture's bytes come from.
#pragma once

#include <string>
#include <string_view>

namespace tatter::images {

// Throws an InputError that gives the cause alone.
std::string source_bytes(std::string_view source, const std::string& folder);

// The source as a message should name it.
std::string source_name(std::string_view source, const std::string& folder);

}  // namespace tatter::images
