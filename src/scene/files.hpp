// The files that a scene is read from.
#pragma once

#include <cstddef>
#include <string>

namespace tatter {

// Stops soon after `limit` bytes, so that the caller can refuse an endless file too.
std::string read_file(const std::string& path, std::size_t limit);

// `name` starts from `folder`, and that from the working folder.
std::string absolute_path(const std::string& name, const std::string& folder);

}  // namespace tatter
