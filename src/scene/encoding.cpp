#include "scene/encoding.hpp"

#include <cstddef>

#include "scene/input_error.hpp"

#ifndef __EMSCRIPTEN__
#include <unicode/ucnv.h>
#endif

namespace tatter {

// In a browser, web/engine/page.cpp converts it.
#ifndef __EMSCRIPTEN__
std::string as_utf8(std::string_view bytes) {
    const char* const first = std::to_address(bytes.begin());
    const auto size = static_cast<std::int32_t>(bytes.size());
    UErrorCode status = U_ZERO_ERROR;
    const char* const encoding = ucnv_detectUnicodeSignature(first, size, nullptr, &status);
    // ICU would replace what is not UTF-8, where the reader can say on which line it is.
    if (encoding == nullptr || encoding == std::string_view("UTF-8")) return std::string(bytes);
    std::string text(2 * bytes.size(), '\0');
    text.resize(ucnv_convert("UTF-8", encoding, text.data(), 2 * size, first, size, &status));
    if (U_FAILURE(status) != 0) throw InputError("cannot be read as text; save it as UTF-8");
    return text;
}
#endif

std::string decode_text(std::string_view bytes) {
    std::string text = as_utf8(bytes);
    std::string_view rest = text;
    while (rest.starts_with("\xef\xbb\xbf")) {
        rest.remove_prefix(3);
    }
    while (rest.ends_with('\0') || rest.ends_with('\x1a')) {  // padding, and DOS's end of file
        rest.remove_suffix(1);
    }
    if (rest.find('\0') != std::string_view::npos) {
        throw InputError(
            "is not a text file: it holds a zero byte. If it is UTF-16, save it with a byte order "
            "mark, or as UTF-8");
    }
    char* next = text.data();
    bool after_return = false;
    for (const char letter : rest) {
        if (letter != '\n' || !after_return) *next++ = letter == '\r' ? '\n' : letter;
        after_return = letter == '\r';
    }
    text.resize(next - text.data());
    return text;
}

}  // namespace tatter
