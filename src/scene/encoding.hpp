// Text files as editors save them.
#pragma once

#include <string>
#include <string_view>

namespace tatter {

// From the encoding that a byte order mark names. Without one, the bytes are left as they are.
std::string as_utf8(std::string_view bytes);

// The same with no mark, and with LF at the ends of lines. Throws InputError for what is not text.
std::string decode_text(std::string_view bytes);

}  // namespace tatter
