// Changes to bytes, which know nothing of their format.
#include <array>
#include <cmath>
#include <cstring>
#include <fstream>
#include <limits>
#include <string_view>

#include "fuzz/fuzz.hpp"

namespace tatter::fuzz {
namespace {

void cut_or_repeat(std::string& bytes, std::size_t at, Chance& chance) {
    const std::size_t length = 1 + chance.below(chance.one_in(2) ? 8 : 200);
    if (chance.one_in(4)) {
        bytes.resize(at);
    } else if (chance.one_in(2)) {
        bytes.erase(at, length);
    } else {
        bytes.insert(chance.below(bytes.size()), bytes.substr(at, length));
    }
}

// Changes the first number from `at` on that looks as if it had been written as this type.
template <class Number>
void change_number(std::string& bytes, std::size_t at, std::initializer_list<Number> odd,
                   Chance& chance) {
    for (; at + sizeof(Number) <= bytes.size(); ++at) {
        Number number = 0;
        std::memcpy(&number, &bytes[at], sizeof(number));
        const double size = std::abs(static_cast<double>(number));
        if (!(size > 1e-7 && size < 1e4)) continue;
        const std::array<Number, 4> near = {-number, number + 1, number * 2, number * 1000};
        number = chance.one_in(2) ? chance.among(odd) : chance.among(near);
        std::memcpy(&bytes[at], &number, sizeof(number));
        return;
    }
}

}  // namespace

void damage_text(std::string& text, Chance& chance) {
    constexpr auto pieces = std::to_array<std::string_view>(
        {"\"",   "\\",       "{",        "}",    "[",          "]",          ",",     ":",
         "=",    ";",        "#",        "/*",   "//",         "\n",         "\r",    "-",
         ".",    "0",        "9",        "8000", "2147483647", "4294967296", "1e308", "1e-320",
         "null", "\\u0000",  "\\ud800",  "\xff", "\xe2\x80",   "\xc2\xa0",   "\x1a",  {"\0", 1},
         " ",    "\xff\xfe", "\xfe\xff", "+/v8", "[LIFTPLAN]", "nan"});
    const std::size_t at = text.empty() || chance.one_in(20) ? 0 : chance.below(text.size());
    if (!text.empty() && chance.one_in(3)) {
        cut_or_repeat(text, at, chance);
    } else {
        const std::size_t digit = text.find_first_of("0123456789", at);
        text.replace(digit != std::string::npos && at > 0 && chance.one_in(2) ? digit : at,
                     chance.below(2), chance.among(pieces));
    }
}

void damage_binary(std::string& bytes, Chance& chance) {
    if (bytes.empty()) return;
    // The solver's long arrays come first, and the many small things after them.
    const auto reach = static_cast<std::size_t>(
        std::pow(static_cast<double>(bytes.size()), 0.5 + (chance.share() / 2)));
    const std::size_t at =
        chance.one_in(3) ? chance.below(bytes.size()) : bytes.size() - 1 - chance.below(reach);
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::size_t way = chance.below(12);
    if (way < 4) {
        change_number<double>(bytes, at, {0, 1e-300, 1e4, -1e8, 1e14, 1e300, infinity, nan},
                              chance);
    } else if (way < 6) {
        change_number<float>(bytes, at, {0, 1e-40f, 1e9f, -1e18f, 3e38f, infinity, nan}, chance);
    } else if (way < 8) {
        change_number<std::int32_t>(bytes, at, {0, -1, -2, 4, 1 << 20, INT32_MAX, INT32_MIN},
                                    chance);
    } else if (way < 11) {
        bytes[at] = static_cast<char>(chance.below(chance.one_in(2) ? 3 : 256));
    } else {
        cut_or_repeat(bytes, at, chance);
    }
}

std::string written(const std::filesystem::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    return path.string();
}

}  // namespace tatter::fuzz
