#include "scene/encoding.hpp"

#include <cstddef>

#include "scene/input_error.hpp"

namespace tatter {
namespace {

constexpr char32_t byte_order_mark = 0xfeff;

struct WideEncoding {
    std::size_t width;  // bytes in a code unit
    bool big_endian;

    char32_t unit(std::string_view bytes, std::size_t at) const {
        char32_t value = 0;
        for (std::size_t i = 0; i < width; ++i) {
            const char byte = bytes[at + (big_endian ? i : width - 1 - i)];
            value = (value << 8U) | static_cast<unsigned char>(byte);
        }
        return value;
    }

    bool starts(std::string_view bytes) const {
        if (bytes.size() < width) {
            return false;
        }
        const char32_t first = unit(bytes, 0);
        return first == byte_order_mark || (first > 0 && first < 0x80);
    }
};

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
    for (unsigned i = trailing; i-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3fU));
    }
}

std::string narrowed(std::string_view bytes, const WideEncoding& encoding) {
    if (bytes.size() % encoding.width != 0) {
        throw InputError("starts as UTF-" + std::to_string(8 * encoding.width) +
                         " text but ends in the middle of a character; save it as UTF-8");
    }
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += encoding.width) {
        char32_t code = encoding.unit(bytes, at);
        if ((code & ~0x3ffU) == 0xd800 && at + encoding.width < bytes.size()) {
            const char32_t low = encoding.unit(bytes, at + encoding.width);
            if ((low & ~0x3ffU) == 0xdc00) {
                code = 0x10000 + ((code & 0x3ffU) << 10U) + (low & 0x3ffU);
                at += encoding.width;
            }
        }
        append_utf8(text, code);
    }
    return text;
}

std::string as_utf8(std::string_view bytes) {
    // UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
    for (const WideEncoding encoding : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
        if (encoding.starts(bytes)) {
            return narrowed(bytes, encoding);
        }
    }
    return std::string(bytes);
}

}  // namespace

std::string decode_text(std::string_view bytes) {
    const std::string utf8 = as_utf8(bytes);
    std::string_view rest = utf8;
    while (rest.starts_with("\xef\xbb\xbf")) {
        rest.remove_prefix(3);
    }
    while (rest.ends_with('\0') || rest.ends_with('\x1a')) {  // padding, and DOS's end of file
        rest.remove_suffix(1);
    }
    if (rest.find('\0') != std::string_view::npos) {
        throw InputError("is not a text file: it holds a zero byte");
    }
    std::string text;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (rest[i] != '\r') {
            text += rest[i];
        } else if (!rest.substr(i).starts_with("\r\n")) {
            text += '\n';
        }
    }
    return text;
}

}  // namespace tatter
