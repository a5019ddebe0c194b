// From text and overrides to a checked Scene.
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "scene/consistency.hpp"
#include "scene/encoding.hpp"
#include "scene/limits.hpp"
#include "scene/load.hpp"
#include "scene/schema.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

struct Override {
    std::string path;  // dotted
    Json value;
};

Override parse_override(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
        throw InputError("must be PATH=JSON, such as sheets.0.size=[0.2,0.1]");
    }
    std::string path = text.substr(0, equals);
    std::ranges::replace(path, '[', '.');  // sheets[0].size is sheets.0.size
    std::erase(path, ']');
    const std::string value = text.substr(equals + 1);
    // A shell takes the quotes off material="denim".
    const bool bare_word = value != "true" && value != "false" && value != "null" &&
                           value.front() != '-' && std::ranges::all_of(value, [](char letter) {
                               return (letter >= 'a' && letter <= 'z') || letter == '-';
                           });
    if (value.find(',') != std::string::npos && value.find_first_of("[{\"") == std::string::npos) {
        throw InputError("a list needs brackets, as in [0.2,0.1], and a decimal needs a point");
    }
    return {path, bare_word ? Json(value) : parse_json(value)};
}

std::optional<std::size_t> as_index(std::string_view word) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(index)
                                                                    : std::nullopt;
}

// Sets what `rest` names below `node`, which is at `path`. What the file leaves out on the way is
// made from `declared`, which is null under an unknown key: reading the scene reports that.
void set_below(Json& node, const schema::Value* declared, const std::string& path,
               std::string_view rest, const Json& value) {
    const std::size_t dot = rest.find('.');
    const std::string word(rest.substr(0, dot));
    const std::optional<std::size_t> index = as_index(word);
    if (node.is_null()) {
        node = index && declared != nullptr ? declared->write() : Json::object();
    }
    if (declared != nullptr) {
        declared->expand(node);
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
    const schema::Keys keys = declared != nullptr ? declared->keys() : schema::Keys();
    const auto key = std::ranges::find(keys, word, &schema::Key::name);
    const std::size_t item = index.value_or(0);
    Json& child = node.is_array() ? node[item] : node[word];
    if (dot != std::string_view::npos) {
        const schema::Value* below = key != keys.end() ? key->value.get() : nullptr;
        set_below(child, node.is_array() ? declared : below, path_to(path, word),
                  rest.substr(dot + 1), value);
    } else if (value.is_null() && node.is_array()) {
        node.erase(item);
    } else if (value.is_null() && key != keys.end()) {
        node.erase(word);
    } else {
        child = value;
    }
}

Json parse_document(std::string_view text) {
    if (text.size() > limits::file_bytes) {
        throw InputError("is larger than the limit of " + std::to_string(limits::file_bytes >> 20) +
                         " MiB");
    }
    Json document = parse_json(decode_text(text));
    if (!document.is_object()) {
        throw InputError(R"(a scene is an object such as {"tatter": 1, "sheets": [{}]}, not )" +
                         brief_json(document));
    }
    document.erase(schema::editor_key);
    // Before all else, since a newer file will have keys that are unknown here.
    if (const schema::Key version = schema::version_key(); document.contains(version.name)) {
        version.value->read(document[version.name], version.name);
    }
    return document;
}

bool overlap(const std::string& a, const std::string& b) {
    return (a + ".").starts_with(b + ".") || (b + ".").starts_with(a + ".");
}

}  // namespace

Scene parse_scene(std::string_view text, const std::string& name,
                  const std::vector<std::string>& overrides) {
    const auto with = [&](const std::string& setting) {
        return name + ", with --set " + excerpt(setting);
    };
    Scene scene;
    const schema::Key root = schema::scene_key(scene);
    std::string source = name;
    std::vector<std::string> set_paths;
    try {
        Json document = parse_document(text);
        for (const std::string& setting : overrides) {
            source = with(setting);
            const Override change = parse_override(setting);
            if (std::cmp_greater_equal(std::ranges::count(change.path, '.'), limits::nesting)) {
                throw InputError("the path is too deep");
            }
            set_below(document, root.value.get(), "", change.path, change.value);
            set_paths.push_back(change.path);
        }
        source = name;
        try {
            root.value->read(document, "");
            check_consistency(scene);
        } catch (const KeyError& error) {
            for (std::size_t i = 0; i < overrides.size(); ++i) {
                source = overlap(set_paths[i], error.path()) ? with(overrides[i]) : source;
            }
            throw;
        }
    } catch (const InputError& error) {
        throw InputError(source + ": " + error.what());
    }
    return scene;
}

}  // namespace tatter
