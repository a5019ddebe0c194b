#include "scene/color.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <numbers>
#include <string>
#include <vector>

#include "scene/named_colors.hpp"

namespace tatter {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

Color from_bytes(std::uint32_t rgba) {
    const auto byte = [&](int shift) { return static_cast<float>((rgba >> shift) & 255) / 255; };
    return {byte(24), byte(16), byte(8), byte(0)};
}

std::optional<Color> parse_hex(std::string_view digits) {
    std::string full;
    for (const char digit : digits) {
        full.append(digits.size() <= 4 ? 2 : 1, digit);
    }
    if (full.size() == 6) {
        full += "ff";
    }
    std::uint32_t rgba = 0;
    const char* end = full.data() + full.size();
    if (full.size() != 8 || std::from_chars(full.data(), end, rgba, 16).ptr != end) {
        return std::nullopt;
    }
    return from_bytes(rgba);
}

struct Unit {
    std::string_view name;
    double whole;  // how many make 1
};

// A number in one of `units`, as a share of the whole.
std::optional<double> share(std::string_view word, std::initializer_list<Unit> units) {
    if (word == "none") {
        return 0;
    }
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [rest, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    for (const Unit& unit : units) {
        if (error == std::errc() && std::isfinite(value) &&
            word.substr(rest - word.data()) == unit.name) {
            return value / unit.whole;
        }
    }
    return std::nullopt;
}

// Of "a, b, c, d" or "a b c / d"; d may be left out. Empty if the list is neither.
std::vector<std::string_view> arguments(std::string_view list) {
    std::vector<std::string_view> words;
    std::string marks;  // what stands between the words
    for (list = trimmed(list); !list.empty();) {
        words.push_back(list.substr(0, list.find_first_of(" \t\r\n,/")));
        list = trimmed(list.substr(words.back().size()));
        if (list.starts_with(',') || list.starts_with('/')) {
            marks += list.front();
            list = trimmed(list.substr(1));
        } else if (!list.empty()) {
            marks += ' ';
        }
    }
    const bool three = words.size() == 3 && (marks == ",," || marks == "  ");
    const bool four = words.size() == 4 && (marks == ",,," || marks == "  /");
    return three || four ? words : std::vector<std::string_view>();
}

float bounded(double value) {
    return static_cast<float>(clamp(value, 0.0, 1.0));
}

// CSS Color 4, section 7.1. The hue is in turns.
Color from_hsl(double hue, double saturation, double lightness, float alpha) {
    const auto channel = [&](double offset) {
        const double k = std::fmod(offset + (12 * (hue - std::floor(hue))), 12);
        const double reach = saturation * min(lightness, 1 - lightness);
        return bounded(lightness - (reach * clamp(min(k - 3, 9 - k), -1.0, 1.0)));
    };
    return {channel(0), channel(8), channel(4), alpha};
}

std::optional<Color> parse_function(std::string_view name, std::string_view list) {
    const bool hsl = name == "hsl" || name == "hsla";
    const std::vector<std::string_view> words = arguments(list);
    if (words.empty() || (!hsl && name != "rgb" && name != "rgba")) {
        return std::nullopt;
    }
    const auto channel = [&](int i) {
        return share(words[i], {{"", hsl ? 100.0 : 255.0}, {"%", 100}});
    };
    const auto first = hsl ? share(words[0], {{"", 360},
                                              {"deg", 360},
                                              {"grad", 400},
                                              {"rad", 2 * std::numbers::pi},
                                              {"turn", 1}})
                           : channel(0);
    const auto second = channel(1);
    const auto third = channel(2);
    const auto alpha = words.size() == 4 ? share(words[3], {{"", 1}, {"%", 100}}) : 1.0;
    if (!first || !second || !third || !alpha) {
        return std::nullopt;
    }
    return hsl ? from_hsl(*first, bounded(*second), bounded(*third), bounded(*alpha))
               : Color{bounded(*first), bounded(*second), bounded(*third), bounded(*alpha)};
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
    std::string lower(trimmed(text));
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    text = lower;
    if (text.starts_with('#')) {
        return parse_hex(text.substr(1));
    }
    if (const std::size_t open = text.find('('); open != std::string::npos && text.ends_with(')')) {
        return parse_function(text.substr(0, open), text.substr(open + 1, text.size() - open - 2));
    }
    if (text == "transparent") {
        return Color{0, 0, 0, 0};
    }
    const auto* found = std::ranges::find(named_colors, text, &NamedColor::name);
    return found == named_colors.end() ? std::nullopt
                                       : std::optional(from_bytes((found->rgb << 8) | 255));
}

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : (1.055f * std::pow(linear, 1 / 2.4f)) - 0.055f;
}

Vec3f to_linear(const Color& color) {
    return {srgb_to_linear(color.red), srgb_to_linear(color.green), srgb_to_linear(color.blue)};
}

}  // namespace tatter
