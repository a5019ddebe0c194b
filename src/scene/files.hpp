// The files that a scene is read from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace tatter {

// Throws an InputError that starts with `path`. A file past `limit` bytes is refused unread, and a
// pipe when it gets there.
std::string read_file(const std::string& path, std::size_t limit);

// A browser cannot ask, and finds nothing.
bool file_exists(const std::string& path);
bool is_folder(const std::string& path);
// The paths of all but folders, in any order. Throws an InputError that starts with `folder`.
std::vector<std::string> files_in(const std::string& folder);

// Throws an InputError that starts with `prefix`. The limit is in whole MiB.
void check_file_size(std::uintmax_t bytes, std::size_t limit, const std::string& prefix = "");

// `name` starts from `folder`, and that from the working folder.
std::string absolute_path(const std::string& name, const std::string& folder = "");

}  // namespace tatter
