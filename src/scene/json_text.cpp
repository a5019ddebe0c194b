#include "scene/json_text.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string place_in(std::string_view text, std::size_t at) {
    const std::string_view before = text.substr(0, at);
    const std::size_t line_start = before.rfind('\n') + 1;  // 0 on the first line
    return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
           std::to_string(before.size() - line_start + 1);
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

// Puts spaces over what strict JSON forbids, so that lines and columns stay where they are.
std::string strict_json(std::string_view text) {
    std::string strict(text);
    std::size_t comma = none;  // one that follows a value, with nothing after it yet
    char previous = '[';
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (const std::size_t length = ignorable_length(text, at); length > 0) {
            for (std::size_t i = at; i < at + length; ++i) {
                strict[i] = text[i] == '\n' ? '\n' : ' ';
            }
            at += length - 1;
        } else if (std::string_view(" \t\r\n").find(letter) == none) {
            if (comma != none && (letter == ']' || letter == '}')) {
                strict[comma] = ' ';
            }
            comma = letter == ',' && previous != '[' && previous != '{' ? at : none;
            previous = letter;
            if (letter == '"') {
                for (++at; at < text.size() && text[at] != '"'; ++at) {
                    at += text[at] == '\\' ? 1 : 0;
                }
            }
        }
    }
    return strict;
}

// Why the parser stopped at the start of `rest`.
std::string cause_of(const Json::exception& error, std::string_view rest) {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) {
        return "this number is too large";
    }
    if (rest.empty()) {
        return "the text ends too soon: it is cut short, or a bracket or quote is not closed";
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
        if (object.value->size() == limits::keys_in_object) {
            throw KeyError(object.path,
                           "has more than " + std::to_string(limits::keys_in_object) + " keys");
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
        throw InputError(place_in(text_, at) + ": " + cause_of(error, text_.substr(at)) +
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
        if (open_.size() == limits::nesting) {
            throw KeyError(path,
                           "is nested more than " + std::to_string(limits::nesting) + " deep");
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
    if (strict.find_first_not_of(" \t\r\n") == none) {
        throw InputError("is empty");
    }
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
