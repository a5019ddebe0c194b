#include "scene/json_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/pointer_script.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string place_in(std::string_view text, std::size_t at) {
    const std::string_view before = text.substr(0, at);
    const std::size_t line_start = before.rfind('\n') + 1;  // 0 on the first line
    const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
           std::to_string(std::ranges::count_if(before.substr(line_start), starts_character) + 1);
}

// The length of the comment or the invisible character at `at`, or 0.
std::size_t ignorable_length(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//") || rest.starts_with('#')) {
        return std::min(rest.find('\n'), rest.size());
    }
    if (rest.starts_with("/*")) {
        const std::size_t end = rest.find("*/", 2);
        if (end == none) {
            throw InputError(place_in(text, at) + ": this comment is never closed with */");
        }
        return end + 2;
    }
    // No-break and zero-width spaces come along with text copied from a web page.
    for (const std::string_view space : {"\xc2\xa0", "\xe2\x80\x8b"}) {
        if (rest.starts_with(space)) {
            return space.size();
        }
    }
    return 0;
}

// Where the string that opens at `at` closes.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    for (at = text.find('"', at + 1); at != none; at = text.find('"', at + 1)) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0) return at;
    }
    return text.size();
}

// Holds the text to the limits before any value is built, which takes far more time and memory.
class Gauge {
public:
    explicit Gauge(std::string_view text) : text_(text) {}

    void value(std::size_t at) {
        if (++values_ > limits::values_in_file)
            refuse(at, "the file has", limits::values_in_file, "values");
        if (depth_ > 0 && ++open_[depth_].items > limits::cues)  // the longest list
            refuse(open_[depth_].at, "this list has", limits::cues, "items");
    }

    void punctuation(std::size_t at) {
        const char letter = text_[at];
        if (letter == '[' || letter == '{') {
            if (depth_ == limits::nesting) refuse(at, "this is nested", limits::nesting, "deep");
            open_[++depth_] = {at};
        } else if ((letter == ']' || letter == '}') && depth_ > 0) {
            --depth_;
        } else if (letter == ':' && ++open_[depth_].keys > limits::keys_in_object) {
            refuse(open_[depth_].at, "this object has", limits::keys_in_object, "keys");
        }
    }

    void string(std::size_t at, std::size_t end) const {
        constexpr std::size_t longest_escape = 6;
        if (end - at > (longest_escape * limits::text_bytes) + 1 &&
            lower_case(text_.substr(at, 32)).find("data:") == none)
            refuse(at, "this text has", limits::text_bytes, "bytes");
    }

private:
    struct Bracket {
        std::size_t at = 0;
        std::size_t items = 0;
        std::size_t keys = 0;
    };

    [[noreturn]] void refuse(std::size_t at, const char* subject, std::size_t limit,
                             const char* things) const {
        throw InputError(place_in(text_, at) + ": " + subject + " more than " +
                         count_text(static_cast<std::int64_t>(limit)) + " " + things +
                         ", which is the limit");
    }

    std::string_view text_;
    std::array<Bracket, limits::nesting + 1> open_ = {};
    std::size_t depth_ = 0;
    std::size_t values_ = 0;
};

// Puts spaces over what strict JSON forbids, so that lines and columns stay where they are.
std::string strict_json(std::string_view text) {
    std::string strict(text);
    std::size_t comma = none;  // one that follows a value, with nothing after it yet
    Gauge gauge(text);
    char previous = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r') continue;
        const bool may_be_ignored = letter == '/' || letter == '#' || (letter & 0x80) != 0;
        if (const std::size_t length = may_be_ignored ? ignorable_length(text, at) : 0) {
            for (std::size_t i = at; i < at + length; ++i) {
                strict[i] = text[i] == '\n' ? '\n' : ' ';
            }
            at += length - 1;
            continue;
        }
        const bool closes = letter == ']' || letter == '}';
        const bool first = previous == 0 || previous == '[' || previous == '{';
        if (comma != none && closes) strict[comma] = ' ';
        if (!closes && (first || comma != none)) gauge.value(at);
        gauge.punctuation(at);
        comma = letter == ',' && !first ? at : none;
        previous = letter;
        if (letter == '"') {
            const std::size_t start = std::exchange(at, end_of_string(text, at));
            gauge.string(start, at);
        }
    }
    if (previous == 0) throw InputError("is empty");
    return strict;
}

// Whether the text ends in a number such as 0,25.
bool ends_in_decimal_comma(std::string_view text) {
    const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
    const std::size_t comma = text.find_last_not_of("0123456789eE+-");
    return comma != none && comma > 0 && comma + 1 < text.size() && text[comma] == ',' &&
           is_digit(comma - 1) && is_digit(comma + 1);
}

// Why the parser stopped at `at`.
std::string cause_of(const Json::exception& error, std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) {
        return "this number is too large";
    }
    if (rest.empty()) {
        return "the text ends too soon: it is cut short, or a bracket or quote is not closed";
    }
    if (ends_in_decimal_comma(text.substr(0, at + 1))) {
        return "a decimal needs a point, not a comma";
    }
    for (const std::string_view quote : {"'", "\u2018", "\u2019", "\u201c", "\u201d"}) {
        if (rest.starts_with(quote)) {
            return "JSON takes only straight double quotes (\"), not " + std::string(quote);
        }
    }
    if (rest.starts_with("\u2212") || rest.starts_with("\u2013")) {
        return "JSON takes only the plain minus sign (-)";
    }
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
        return "numbers must be finite";
    }
    if (rest.starts_with("```")) {
        return "remove the Markdown fence (```) around the JSON";
    }
    // The library says "... while parsing WHAT - CAUSE; last read: 'TEXT'; expected TOKEN".
    const std::string_view message = error.what();
    std::string_view cause = message.substr(message.find(" - ") + 3);
    cause = cause.substr(0, cause.find("; last read"));
    if (cause.ends_with("ill-formed UTF-8 byte")) {
        return "this text is not UTF-8; save the file as UTF-8";
    }
    if (cause.ends_with("forbidden character after backslash")) {
        return R"(a backslash in text is written \\; in a path, use /)";
    }
    if (cause == "invalid literal") {
        return "keys and text need double quotes, numbers look like 0.5 or -2e-3, and the only "
               "bare words are true, false and null";
    }
    if (cause.starts_with("unexpected") && (cause.ends_with("'}'") || cause.ends_with("']'"))) {
        return std::string(cause) + " or a comma";
    }
    return std::string(cause);
}

// Builds the document, refusing what the library's own builder lets through.
class Builder final : public Json::json_sax_t {
public:
    Builder(Json& root, std::string_view text) : root_(&root), text_(text) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override {
        return add(value);
    }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        const Open& object = open_.back();
        if (object.value->contains(name)) {
            throw KeyError(path_to(object.path, name), "this key is given twice; keep one");
        }
        key_ = name;
        return true;
    }

    bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::size_t at = std::min(bytes_read - 1, text_.size());
        const std::size_t line_start = text_.substr(0, at).rfind('\n') + 1;
        std::string_view near = text_.substr(std::max(line_start, at < 30 ? 0 : at - 30));
        near = near.substr(0, near.find('\n'));
        near.remove_prefix(std::min(near.find_first_not_of(" \t"), near.size()));
        throw InputError(place_in(text_, at) + ": " + cause_of(error, text_, at) +
                         (near.empty() ? "" : " (near `" + excerpt(near) + "`)"));
    }

private:
    struct Open {
        Json* value;
        std::string path;
    };

    Json& next_slot() {
        if (open_.empty()) {
            return *root_;
        }
        Json& parent = *open_.back().value;
        return parent.is_array() ? parent.emplace_back() : parent[key_];
    }

    bool add(Json value) {
        next_slot() = std::move(value);
        return true;
    }

    bool open(Json empty) {
        std::string path;
        if (!open_.empty()) {
            const Open& parent = open_.back();
            path = parent.value->is_array() ? path_to(parent.path, parent.value->size())
                                            : path_to(parent.path, key_);
        }
        Json& slot = next_slot();
        slot = std::move(empty);
        open_.push_back({&slot, path});
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    Json* root_;
    std::string_view text_;
    std::vector<Open> open_;
    std::string key_;
};

std::string one_line(const Json& value) {
    if (value.is_array()) {
        std::vector<std::string> items;
        for (const Json& item : value) {
            items.push_back(one_line(item));
        }
        return "[" + joined(items) + "]";
    }
    if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (number == std::trunc(number) && std::abs(number) < 1e15) {
            return std::to_string(static_cast<std::int64_t>(number));
        }
    }
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string indented(const Json& value, const std::string& margin) {
    const bool plain = std::none_of(value.begin(), value.end(),
                                    [](const Json& item) { return item.is_structured(); });
    if (value.empty() || (plain && !value.is_object())) {
        return one_line(value);
    }
    const std::string inner = margin + "  ";
    std::vector<std::string> lines;
    for (const auto& item : value.items()) {
        const std::string label = value.is_object() ? one_line(item.key()) + ": " : "";
        lines.push_back(inner + label + indented(item.value(), inner));
    }
    const std::string body = "\n" + joined(lines, ",\n") + "\n" + margin;
    return value.is_object() ? "{" + body + "}" : "[" + body + "]";
}

}  // namespace

Json parse_json(std::string_view text) {
    const std::string strict = strict_json(text);
    Json root;
    Builder builder(root, strict);
    Json::sax_parse(strict, &builder);
    return root;
}

std::string format_json(const Json& value) {
    return indented(value, "") + "\n";
}

std::string brief_json(const Json& value) {
    return excerpt(one_line(value));
}

}  // namespace tatter
