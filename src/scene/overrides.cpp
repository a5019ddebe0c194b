// --set PATH=VALUE
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "scene/documents.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

using schema::Key;
using schema::Keys;
using schema::Value;

constexpr const char* usage = "must be PATH=JSON, such as sheets.0.size=[0.2,0.1]";

// A shell makes [top,left] of ["top","left"], and the brackets may as well go too.
Json split_words(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    }
    Json words = Json::array();
    constexpr std::string_view blanks = " \t\r\n";
    for (std::size_t at = text.find_first_not_of(blanks); at < text.size();) {
        const std::string_view word = text.substr(at, text.find(',', at) - at);
        words.push_back(word.substr(0, word.find_last_not_of(' ') + 1));
        at = text.find_first_not_of(blanks, at + word.size() + 1);
    }
    return words;
}

// JSON has no .5 or -.5.
std::string with_leading_zero(std::string text) {
    if (text.starts_with('.') || text.starts_with("-.")) {
        text.insert(text.find('.'), "0");
    }
    return text;
}

// A shell takes the quotes off stock="kraft", so what cannot be meant as JSON is text. `declared`
// is null, here and below, at a key that the format does not have: reading the file reports that.
Json parse_value(const std::string& text, const Value* declared) {
    if (text == "null") {
        return nullptr;
    }
    if (declared != nullptr && declared->takes_text()) {
        const Json quoted = Json::parse(text, nullptr, false);
        return quoted.is_string() ? quoted : Json(text);
    }
    const Value* item = declared != nullptr ? declared->item() : nullptr;
    const bool lists_words = item != nullptr && item->write().is_string();
    // The default may be a word in place of the list, such as "all".
    if (lists_words && text.find('"') == std::string::npos && declared->write() != text) {
        return split_words(text);
    }
    if (text.empty()) {
        throw InputError(usage);
    }
    if (text != "true" && text != "false" && !text.starts_with("./") && !text.starts_with("../") &&
        text.find_first_of("[{\"' -+.0123456789") != 0) {
        const bool names_type =
            declared != nullptr && !declared->kinds().empty() && !declared->write().is_string();
        return names_type ? Json::object({{"type", text}}) : Json(text);
    }
    if (text.find(',') != std::string::npos && text.find_first_of("[{\"") == std::string::npos) {
        throw InputError("a list needs brackets, as in [0.2,0.1], and a decimal needs a point");
    }
    return parse_json(with_leading_zero(text));
}

std::optional<std::size_t> as_index(std::string_view word) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(index)
                                                                    : std::nullopt;
}

std::optional<Key> find_key(const Keys& keys, const std::string& name) {
    const auto found =
        std::ranges::find_if(keys, [&](const Key& key) { return key.answers_to(name); });
    return found == keys.end() ? std::nullopt : std::optional(*found);
}

// A key that only one type has gives that type to an object that has none, or is blank.
void infer_type(Json& object, const Keys& kinds, const std::string& name) {
    if (!object.contains("type") && find_key(kinds, "blank")) {
        object["type"] = "blank";
    }
    const auto has_key = [&](const Key& kind) {
        return find_key(kind.value->keys(), name).has_value();
    };
    if (object.value("type", Json("blank")) == "blank" &&
        std::ranges::count_if(kinds, has_key) == 1) {
        object["type"] = std::ranges::find_if(kinds, has_key)->name;
    }
}

// Moves what `object` holds under the key's other name to `word`.
void rename_to(const std::string& word, const Key& key, Json& object) {
    const std::string& other = word == key.name ? key.alias : key.name;
    if (!key.alias.empty() && object.contains(other) && !object.contains(word)) {
        Json value = std::move(object[other]);
        object.erase(other);
        object[word] = std::move(value);
    }
}

// What stands in for a list or an object that the file leaves out.
Json left_out(const Value* declared, bool indexed) {
    if (declared == nullptr || !indexed) {
        return Json::object();
    }
    Json defaults = declared->write();
    return defaults.is_null() && declared->item() != nullptr ? Json::array() : std::move(defaults);
}

// Sets what `rest` names below `node`, which is at `path`.
void set_below(Json& node, const Value* declared, const std::string& path, std::string_view rest,
               const std::string& text) {
    const std::size_t dot = rest.find('.');
    const std::string word(rest.substr(0, dot));
    const std::optional<std::size_t> index = as_index(word);
    if (node.is_null()) {
        node = left_out(declared, index.has_value());
    }
    if (declared != nullptr) {
        declared->expand(node);
    }
    const bool typed = declared != nullptr && !declared->kinds().empty();
    if (typed && word == "type" && !node.is_object()) {
        node = Json::object();
    }
    if (!node.is_structured()) {
        throw KeyError(path, "is " + brief_json(node) + ", which has no part \"" + excerpt(word) +
                                 "\"; set it as a whole");
    }
    if (node.is_array() && !(index && *index <= node.size())) {
        throw KeyError(path, "is a list of " + std::to_string(node.size()) +
                                 ", so a number from 0 to " + std::to_string(node.size()) +
                                 " (a new item) must follow, not \"" + excerpt(word) + "\"");
    }
    if (typed && node.is_object()) {
        infer_type(node, declared->kinds(), word);
    }
    const std::optional<Key> key =
        declared != nullptr ? declared_part(node, *declared, word) : std::nullopt;
    const Value* below = key ? key->value.get() : declared != nullptr ? declared->item() : nullptr;
    if (key) {
        rename_to(word, *key, node);
    }
    const bool was_given = node.contains(word);
    const std::size_t item = index.value_or(0);
    Json& child = node.is_array() ? node[item] : node[word];
    if (dot != std::string_view::npos) {
        set_below(child, below, path_to(path, word), rest.substr(dot + 1), text);
        return;
    }
    const Json value = parse_value(text, below);
    const bool takes_null = key && !key->optional && key->value->write().is_null();
    if (value.is_null() && node.is_array()) {
        node.erase(item);
    } else if (value.is_null() && !takes_null && (below != nullptr || was_given)) {
        node.erase(word);
    } else if (typed && word == "type" && was_given && child != value) {
        node = Json::object({{"type", value}});
    } else {
        child = value;
    }
}

}  // namespace

std::optional<Key> declared_part(const Json& node, const Value& declared, const std::string& name) {
    for (const Key& kind : declared.kinds()) {
        if (node.contains("type") && node["type"] == kind.name) {
            if (std::optional<Key> key = find_key(kind.value->keys(), name)) {
                return key;
            }
        }
    }
    return find_key(declared.keys(), name);
}

std::string apply_override(Json& document, const Value& declared, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos || equals == 0) {
        throw InputError(usage);
    }
    std::string path = setting.substr(0, equals);
    std::ranges::replace(path, '[', '.');  // sheets[0].size is sheets.0.size
    std::erase(path, ']');
    if (std::cmp_greater_equal(std::ranges::count(path, '.'), limits::nesting)) {
        throw InputError("the path is too deep");
    }
    set_below(document, &declared, "", path, setting.substr(equals + 1));
    return path;
}

}  // namespace tatter
