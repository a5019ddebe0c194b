// Text files as editors save them.
#pragma once

#include <string>
#include <string_view>

namespace tatter {

// Turns UTF-8, UTF-16 or UTF-32, with or without a byte order mark, into UTF-8 with no mark and
// with LF at the ends of lines. Without a mark, wide text must start with an ASCII character.
// Throws InputError for what is not text.
std::string decode_text(std::string_view bytes);

}  // namespace tatter
