// The files that a scene is read from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace tatter {

// Throws an InputError that starts with `path`. A file past `limit` bytes is refused unread, and a
// pipe when it gets there.
std::string read_file(const std::string& path, std::size_t limit);

// Throws an InputError that starts with `prefix`. The limit is in whole MiB.
void check_file_size(std::uintmax_t bytes, std::size_t limit, const std::string& prefix = "");

// `name` starts from `folder`, and that from the working folder.
std::string absolute_path(const std::string& name, const std::string& folder);

}  // namespace tatter
