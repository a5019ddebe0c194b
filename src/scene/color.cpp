#include "scene/color.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <numbers>
#include <string>
#include <vector>

namespace tatter {
namespace {

struct Named {
    std::string_view name;
    std::uint32_t rgb;
};

// CSS Color 4, section 6.1.
constexpr auto named_colors = std::to_array<Named>({
    {"aliceblue", 0xf0f8ff},
    {"antiquewhite", 0xfaebd7},
    {"aqua", 0x00ffff},
    {"aquamarine", 0x7fffd4},
    {"azure", 0xf0ffff},
    {"beige", 0xf5f5dc},
    {"bisque", 0xffe4c4},
    {"black", 0x000000},
    {"blanchedalmond", 0xffebcd},
    {"blue", 0x0000ff},
    {"blueviolet", 0x8a2be2},
    {"brown", 0xa52a2a},
    {"burlywood", 0xdeb887},
    {"cadetblue", 0x5f9ea0},
    {"chartreuse", 0x7fff00},
    {"chocolate", 0xd2691e},
    {"coral", 0xff7f50},
    {"cornflowerblue", 0x6495ed},
    {"cornsilk", 0xfff8dc},
    {"crimson", 0xdc143c},
    {"cyan", 0x00ffff},
    {"darkblue", 0x00008b},
    {"darkcyan", 0x008b8b},
    {"darkgoldenrod", 0xb8860b},
    {"darkgray", 0xa9a9a9},
    {"darkgreen", 0x006400},
    {"darkgrey", 0xa9a9a9},
    {"darkkhaki", 0xbdb76b},
    {"darkmagenta", 0x8b008b},
    {"darkolivegreen", 0x556b2f},
    {"darkorange", 0xff8c00},
    {"darkorchid", 0x9932cc},
    {"darkred", 0x8b0000},
    {"darksalmon", 0xe9967a},
    {"darkseagreen", 0x8fbc8f},
    {"darkslateblue", 0x483d8b},
    {"darkslategray", 0x2f4f4f},
    {"darkslategrey", 0x2f4f4f},
    {"darkturquoise", 0x00ced1},
    {"darkviolet", 0x9400d3},
    {"deeppink", 0xff1493},
    {"deepskyblue", 0x00bfff},
    {"dimgray", 0x696969},
    {"dimgrey", 0x696969},
    {"dodgerblue", 0x1e90ff},
    {"firebrick", 0xb22222},
    {"floralwhite", 0xfffaf0},
    {"forestgreen", 0x228b22},
    {"fuchsia", 0xff00ff},
    {"gainsboro", 0xdcdcdc},
    {"ghostwhite", 0xf8f8ff},
    {"gold", 0xffd700},
    {"goldenrod", 0xdaa520},
    {"gray", 0x808080},
    {"green", 0x008000},
    {"greenyellow", 0xadff2f},
    {"grey", 0x808080},
    {"honeydew", 0xf0fff0},
    {"hotpink", 0xff69b4},
    {"indianred", 0xcd5c5c},
    {"indigo", 0x4b0082},
    {"ivory", 0xfffff0},
    {"khaki", 0xf0e68c},
    {"lavender", 0xe6e6fa},
    {"lavenderblush", 0xfff0f5},
    {"lawngreen", 0x7cfc00},
    {"lemonchiffon", 0xfffacd},
    {"lightblue", 0xadd8e6},
    {"lightcoral", 0xf08080},
    {"lightcyan", 0xe0ffff},
    {"lightgoldenrodyellow", 0xfafad2},
    {"lightgray", 0xd3d3d3},
    {"lightgreen", 0x90ee90},
    {"lightgrey", 0xd3d3d3},
    {"lightpink", 0xffb6c1},
    {"lightsalmon", 0xffa07a},
    {"lightseagreen", 0x20b2aa},
    {"lightskyblue", 0x87cefa},
    {"lightslategray", 0x778899},
    {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xb0c4de},
    {"lightyellow", 0xffffe0},
    {"lime", 0x00ff00},
    {"limegreen", 0x32cd32},
    {"linen", 0xfaf0e6},
    {"magenta", 0xff00ff},
    {"maroon", 0x800000},
    {"mediumaquamarine", 0x66cdaa},
    {"mediumblue", 0x0000cd},
    {"mediumorchid", 0xba55d3},
    {"mediumpurple", 0x9370db},
    {"mediumseagreen", 0x3cb371},
    {"mediumslateblue", 0x7b68ee},
    {"mediumspringgreen", 0x00fa9a},
    {"mediumturquoise", 0x48d1cc},
    {"mediumvioletred", 0xc71585},
    {"midnightblue", 0x191970},
    {"mintcream", 0xf5fffa},
    {"mistyrose", 0xffe4e1},
    {"moccasin", 0xffe4b5},
    {"navajowhite", 0xffdead},
    {"navy", 0x000080},
    {"oldlace", 0xfdf5e6},
    {"olive", 0x808000},
    {"olivedrab", 0x6b8e23},
    {"orange", 0xffa500},
    {"orangered", 0xff4500},
    {"orchid", 0xda70d6},
    {"palegoldenrod", 0xeee8aa},
    {"palegreen", 0x98fb98},
    {"paleturquoise", 0xafeeee},
    {"palevioletred", 0xdb7093},
    {"papayawhip", 0xffefd5},
    {"peachpuff", 0xffdab9},
    {"peru", 0xcd853f},
    {"pink", 0xffc0cb},
    {"plum", 0xdda0dd},
    {"powderblue", 0xb0e0e6},
    {"purple", 0x800080},
    {"rebeccapurple", 0x663399},
    {"red", 0xff0000},
    {"rosybrown", 0xbc8f8f},
    {"royalblue", 0x4169e1},
    {"saddlebrown", 0x8b4513},
    {"salmon", 0xfa8072},
    {"sandybrown", 0xf4a460},
    {"seagreen", 0x2e8b57},
    {"seashell", 0xfff5ee},
    {"sienna", 0xa0522d},
    {"silver", 0xc0c0c0},
    {"skyblue", 0x87ceeb},
    {"slateblue", 0x6a5acd},
    {"slategray", 0x708090},
    {"slategrey", 0x708090},
    {"snow", 0xfffafa},
    {"springgreen", 0x00ff7f},
    {"steelblue", 0x4682b4},
    {"tan", 0xd2b48c},
    {"teal", 0x008080},
    {"thistle", 0xd8bfd8},
    {"tomato", 0xff6347},
    {"turquoise", 0x40e0d0},
    {"violet", 0xee82ee},
    {"wheat", 0xf5deb3},
    {"white", 0xffffff},
    {"whitesmoke", 0xf5f5f5},
    {"yellow", 0xffff00},
    {"yellowgreen", 0x9acd32},
});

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
    const auto* found = std::ranges::find(named_colors, text, &Named::name);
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
