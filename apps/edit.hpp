#pragma once

#include <span>

namespace tatter::cli {

// Takes the words after `edit`. It replaces this process, or throws.
[[noreturn]] void edit(std::span<const char* const> words);

}  // namespace tatter::cli
