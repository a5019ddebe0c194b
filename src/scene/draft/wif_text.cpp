#include "scene/draft/wif_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "scene/encoding.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter::wif {
namespace {

// Those of ASCII, then no-break and zero-width spaces in UTF-8, then Windows-1252's no-break space.
constexpr std::array<std::string_view, 8> blanks = {
    " ", "\t", "\f", "\v", "\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf", "\xa0"};

// Nothing that is read lies outside ASCII, so the encoding of the rest does not matter.
std::string with_plain_spaces(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        if (text[0] == '\n' || (text[0] >= ' ' && text[0] <= '~')) {
            plain += text[0];
            text.remove_prefix(1);
            continue;
        }
        const auto* const blank = std::ranges::find_if(
            blanks, [&](std::string_view one) { return text.starts_with(one); });
        const bool spaced = blank != blanks.end();
        plain += spaced ? ' ' : static_cast<unsigned char>(text[0]) < 0x7f ? text[0] : '?';
        text.remove_prefix(spaced ? blank->size() : 1);
    }
    return plain;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

// In capitals, with one space between words.
std::string as_name(std::string_view text) {
    std::string name;
    for (const char letter : trimmed(text)) {
        if (letter != ' ' || name.back() != ' ')
            name += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return name;
}

// Takes what comes before the next separator off `text`, with the separator.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

template <class Number>
std::optional<Number> as_number(std::string_view text) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < 0) return {};
    return number;
}

std::string place_of(const std::string& section, int line) {
    return "[" + section + "], line " + std::to_string(line) + ": ";
}

[[noreturn]] void refuse_at(const std::string& section, int line, const std::string& problem) {
    throw InputError(place_of(section, line) + problem);
}

// Without the commas that may trail it.
std::string_view value_in(std::string_view text) {
    return trimmed(text.substr(0, text.find_last_not_of(", ") + 1));
}

}  // namespace

std::string Entry::with(const std::string& problem) const {
    return place_of(section, line) + '"' + excerpt(key + "=" + value) + "\": " + problem;
}

void Entry::refuse(const std::string& problem) const {
    const bool quoted = value.starts_with('"') || value.starts_with('\'');
    throw InputError(with(quoted ? problem + "; remove the quotes" : problem));
}

std::vector<int> Entry::numbers() const {
    std::vector<int> found;
    for (std::string_view rest = value; !rest.empty();) {
        const std::string_view word = trimmed(take_until(rest, ','));
        if (word.empty()) continue;
        const std::optional<int> number = as_number<int>(word);
        if (!number)
            refuse("must be whole numbers from 0 to 2,147,483,647, with commas between them");
        found.push_back(*number);
    }
    return found;
}

double Entry::length() const {
    std::string digits = value;
    std::ranges::replace(digits, ',', '.');  // as programs write it in much of Europe
    const std::optional<double> number = as_number<double>(digits);
    if (!number || !std::isfinite(*number)) refuse("must be a number from 0 up, such as 0.05");
    return *number;
}

bool Entry::flag() const {
    const std::string word = as_name(value);
    if (word == "TRUE" || word == "ON" || word == "YES" || word == "1") return true;
    if (word == "FALSE" || word == "OFF" || word == "NO" || word == "0") return false;
    refuse("must be true, on, yes or 1, or false, off, no or 0");
}

Text::Text(std::string_view bytes) {
    const std::string text = with_plain_spaces(decode_text(bytes));
    if (std::ranges::count(text, '\n') > limits::draft_lines)
        throw InputError("has more than the limit of " + count_text(limits::draft_lines) +
                         " lines");
    std::string section;
    for (std::string_view rest = text; !rest.empty();) {
        ++lines_;
        std::string_view whole = take_until(rest, '\n');
        const std::string_view line = trimmed(take_until(whole, ';'));
        if (line.starts_with('#') || line.starts_with("//")) continue;
        const bool skipping = section.empty() || section.starts_with("PRIVATE") ||
                              section == "NOTES" || section == "TEXT";
        if (line.starts_with('[')) {
            const std::size_t close = line.find(']');
            if (close == std::string_view::npos && skipping) continue;
            section = excerpt(as_name(line.substr(1, close - 1)));  // each entry has a copy
            if (close == std::string_view::npos)
                refuse_at(section, lines_, "the name of the section lacks its \"]\"");
            sections_.try_emplace(section, Section{lines_, {}});
        } else if (const std::size_t equals = line.find('=');
                   equals != std::string_view::npos && !skipping) {
            sections_[section].entries.push_back({section, lines_,
                                                  std::string(trimmed(line.substr(0, equals))),
                                                  std::string(value_in(line.substr(equals + 1)))});
        }
    }
}

const Entry* Text::find(const std::string& section, std::string_view key) const {
    const Entry* found = nullptr;
    if (const auto place = sections_.find(section); place != sections_.end()) {
        for (const Entry& entry : place->second.entries) {
            if (!entry.value.empty() && as_name(entry.key) == key) found = &entry;
        }
    }
    return found;
}

std::map<int, const Entry*> Text::table(const std::string& section) const {
    std::map<int, const Entry*> rows;
    if (const auto place = sections_.find(section); place != sections_.end()) {
        for (const Entry& entry : place->second.entries) {
            if (entry.value.empty()) continue;
            const std::optional<int> number = as_number<int>(entry.key);
            if (!number) entry.refuse("a whole number from 1 up must stand before the \"=\"");
            rows[*number] = &entry;
        }
    }
    return rows;
}

std::vector<std::string> Text::warnings() const {
    constexpr std::size_t most = 10;
    std::vector<std::string> found;
    for (const auto& [name, section] : sections_) {
        std::map<std::string, const Entry*> latest;
        for (const Entry& entry : section.entries) {
            if (entry.value.empty()) continue;
            const Entry* const earlier = std::exchange(latest[as_name(entry.key)], &entry);
            if (earlier == nullptr || as_name(earlier->value) == as_name(entry.value)) continue;
            found.push_back(entry.with("this key is given twice, and the " +
                                       excerpt(earlier->value) + " on line " +
                                       std::to_string(earlier->line) + " is ignored"));
            if (found.size() == most) return found;
        }
    }
    return found;
}

void Text::refuse(const std::string& section, const std::string& problem) const {
    if (const auto place = sections_.find(section); place != sections_.end())
        refuse_at(section, place->second.line, problem);
    throw InputError("[" + section + "] is missing (the file ends at line " +
                     std::to_string(std::max(lines_, 1)) + "): " + problem);
}

}  // namespace tatter::wif
