#include "scene/wording.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace tatter {
namespace {

// Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<std::size_t> two_above = std::move(above);
        above = row;
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string number_text(double value) {
    std::array<char, 32> buffer{};
    char* const start = buffer.data();
    return {start,
            std::to_chars(start, start + buffer.size(), value, std::chars_format::general, 6).ptr};
}

std::string count_text(std::int64_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return text;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::size_t length = std::min(text.size(), longest);
    const auto continues_character = [](char byte) { return (byte & 0xc0) == 0x80; };
    while (length > 0 && length < text.size() && continues_character(text[length])) {
        --length;
    }
    std::string start(text.substr(0, length));
    std::ranges::replace_if(start, [](unsigned char byte) { return byte < ' '; }, ' ');
    return length < text.size() ? start + "..." : start;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        text.append(i > 0 ? separator : "").append(words[i]);
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& names) {
    const std::string typed = lower_case(excerpt(word));
    std::size_t least = (typed.size() / 3) + 2;
    std::string best;
    for (const std::string& name : names) {
        const std::size_t distance = edit_distance(typed, lower_case(name));
        if (distance < least && distance < name.size()) {
            least = distance;
            best = "Did you mean \"" + name + "\"? ";
        }
    }
    return best;
}

std::string path_to(const std::string& parent, std::string_view key) {
    return parent.empty() ? excerpt(key) : parent + "." + excerpt(key);
}

std::string path_to(const std::string& parent, std::size_t index) {
    return path_to(parent, std::to_string(index));
}

}  // namespace tatter
