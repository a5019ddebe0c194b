#include "paint/images/source.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <fstream>

#include "paint/images/read_image.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::images {
namespace {

constexpr std::string_view blanks = " \t\r\n";

// In lower case; empty for a path.
std::string scheme_of(std::string_view source) {
    source.remove_prefix(std::min(source.find_first_not_of(blanks), source.size()));
    const std::string start = lower_case(source.substr(0, 32));
    const std::size_t end = start.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.");
    if (end == std::string::npos || start[end] != ':') {
        return "";
    }
    // A colon is legal in a file's name.
    const std::string scheme = start.substr(0, end);
    return scheme == "data" || scheme == "blob" || start.substr(end + 1, 2) == "//" ? scheme : "";
}

// A percent sign without two hexadecimal digits stands for itself, as in the URL Standard.
std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* at = &text[i];
        if (*at == '%' && i + 2 < text.size() &&
            std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3) {
            bytes += static_cast<char>(byte);
            i += 2;
        } else {
            bytes += *at;
        }
    }
    return bytes;
}

// Either alphabet of RFC 4648, with or without padding.
std::string base64_decoded(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned bits = 0;
    int held = 0;
    for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        if (blanks.find(letter) != std::string_view::npos) {
            continue;
        }
        const std::size_t digit = digits.find(letter == '-' ? '+' : letter == '_' ? '/' : letter);
        if (digit == std::string_view::npos) {
            throw InputError("it holds a character that is not base64");
        }
        bits = (bits << 6) | digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>((bits >> held) & 255);
        }
    }
    return bytes;
}

std::string data_uri_bytes(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) {
        throw InputError("it has no comma before its data");
    }
    const std::string header = lower_case(uri.substr(0, comma));
    const bool base64 = header.substr(0, header.find_last_not_of(blanks) + 1).ends_with("base64");
    const std::string data = percent_decoded(uri.substr(comma + 1));
    return base64 ? base64_decoded(data) : data;
}

std::string file_bytes(const std::filesystem::path& path) {
    if (path.native().find('\0') != std::string::npos) {
        throw InputError("its name holds a zero byte");
    }
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) {
        throw InputError(error.message());
    }
    // A pipe or a device could block, or never end.
    if (!is_regular_file(status)) {
        throw InputError(is_directory(status) ? "it is a folder" : "it is not a regular file");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw InputError(std::generic_category().message(errno));
    }
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error && size > limits::image_bytes) {
        throw InputError("it is larger than " + std::to_string(limits::image_bytes >> 20) + " MiB");
    }
    std::string bytes(error ? 0 : size, '\0');
    if (error || !file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        throw InputError("reading it failed");
    }
    return bytes;
}

}  // namespace

std::string source_bytes(std::string_view source, const std::string& folder) {
    const std::string scheme = scheme_of(source);
    if (scheme == "data") {
        return data_uri_bytes(source);
    }
    if (!scheme.empty()) {
        throw InputError("it is a URL, and nothing is fetched; give a file's path or a data URI");
    }
    return file_bytes(std::filesystem::path(folder) / source);
}

std::string source_name(std::string_view source, const std::string& folder) {
    const std::string scheme = scheme_of(source);
    if (scheme == "data") {
        return "in a data URI";
    }
    constexpr std::size_t longest_path = 1024;
    const bool whole = scheme.empty() && source.size() <= longest_path &&
                       std::ranges::none_of(source, [](unsigned char byte) { return byte < ' '; });
    return '"' + (whole ? (std::filesystem::path(folder) / source).string() : excerpt(source)) +
           '"';
}

}  // namespace tatter::images
