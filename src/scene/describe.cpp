#include "scene/describe.hpp"

#include <nlohmann/json.hpp>

#include "scene/file_formats.hpp"
#include "scene/schema.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

using schema::Key;
using schema::Value;

std::string table_row(const std::vector<std::string>& cells) {
    return "| " + joined(cells, " | ") + " |\n";
}

std::string default_cell(const Key& key) {
    const Json value = key.value->write();
    if (key.required || key.optional) {
        return key.required ? "required" : "none";
    }
    return value.is_object() && !value.contains("type") ? "" : "`" + brief_json(value) + "`";
}

// The table of one object's keys, then those of the objects inside it. `type` is that of the
// innermost object around it that has one.
std::string sections(const Value& object, const std::string& help, const std::string& path,
                     const std::string& type) {
    if (const Value* item = object.item()) {
        const bool named = object.write().is_object();
        return sections(*item, help, path_to(path, named ? "NAME" : "N"), type);
    }
    const schema::Keys keys = object.keys();
    if (keys.empty()) {
        return "";
    }
    if (!type.empty() && keys.size() == 1 && !keys[0].value->keys().empty()) {
        return sections(*keys[0].value, help, path_to(path, keys[0].name), type);
    }
    std::string table = "\n## " + (path.empty() ? "Top level" : "`" + path + "`") +
                        (type.empty() ? "" : ", for type `" + type + "`") + "\n\n" + help + "\n\n" +
                        table_row({"Key", "Allowed", "Unit", "Default", "Meaning"}) +
                        "|---|---|---|---|---|\n";
    for (const Key& key : keys) {
        table += table_row(
            {"`" + key.name + "`", key.value->allowed(), key.unit, default_cell(key), key.help});
    }
    for (const Key& kind : object.kinds()) {
        table += sections(*kind.value, kind.help, path, kind.name);
    }
    for (const Key& key : keys) {
        table += key.described ? sections(*key.value, key.help, path_to(path, key.name), type) : "";
    }
    return table;
}

}  // namespace

std::string scene_text(Scene scene) {
    return format_json(schema::scene_key(scene).value->write());
}

std::string json_schema_text(Format format) {
    return extended_schema_text(format, {});
}

std::string extended_schema_text(Format format,
                                 const std::shared_ptr<const Extensions>& extensions) {
    const FileFormat& file = file_format(format);
    const Key root = file.defaults(extensions);
    Json document = {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                     {"title", file.title},
                     {"description", root.help}};
    document.update(root.value->json_schema(file.unknown));
    document["properties"][schema::editor_key] = {{"type", "string"}};
    return format_json(document);
}

std::string reference_page(Format format) {
    const FileFormat& file = file_format(format);
    const Key root = file.defaults({});
    const std::string name = file.name;
    const std::string page = lower_case(file.subject) + "-reference.md";
    return "# " + std::string(file.subject) + " reference\n\nEvery key of a `." + name +
           "` file. " + file.manual +
           " explains the format. `N` stands for an index in a list, from 0.\n\n"
           "This page is made from `" +
           file.source + "` by `./dev schema " + (format == Format::tatter ? "" : name + " ") +
           "--markdown > docs/" + page + "`.\n" + sections(*root.value, root.help, "", "");
}

}  // namespace tatter
