#include "scene/describe.hpp"

#include <nlohmann/json.hpp>

#include "scene/schema.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

std::string table_row(const std::vector<std::string>& cells) {
    return "| " + joined(cells, " | ") + " |\n";
}

std::string default_cell(const schema::Key& key) {
    const Json value = key.value->write();
    return key.required ? "required" : value.is_object() ? "" : "`" + brief_json(value) + "`";
}

// The table of one object's keys, then those of the objects inside it.
std::string sections(const schema::Key& object, const std::string& path) {
    std::string table =
        "\n## " + (path.empty() ? "Top level" : "`" + path + "`") + "\n\n" + object.help + "\n\n" +
        table_row({"Key", "Allowed", "Unit", "Default", "Meaning"}) + "|---|---|---|---|---|\n";
    std::string inner;
    for (const schema::Key& key : object.value->keys()) {
        table += table_row(
            {"`" + key.name + "`", key.value->allowed(), key.unit, default_cell(key), key.help});
        if (!key.value->keys().empty()) {
            const bool listed = key.value->write().is_array();
            inner += sections(key, path_to(path, key.name) + (listed ? ".N" : ""));
        }
    }
    return table + inner;
}

}  // namespace

std::string scene_text(Scene scene) {
    return format_json(schema::scene_key(scene).value->write());
}

std::string json_schema_text() {
    Scene defaults;
    const schema::Key root = schema::scene_key(defaults);
    Json document = {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                     {"title", "Tatter scene"},
                     {"description", root.help}};
    document.update(root.value->json_schema());
    document["properties"][schema::editor_key] = {{"type", "string"}};
    return format_json(document);
}

std::string reference_page() {
    Scene defaults;
    return "# Scene reference\n\n"
           "Every key of a `.tatter` file. [Scenes](scenes.md) explains the format. `N` stands for "
           "an index in a list, from 0.\n\n"
           "This page is made from `src/scene/schema.cpp` by "
           "`./dev schema --markdown > docs/scene-reference.md`.\n" +
           sections(schema::scene_key(defaults), "");
}

}  // namespace tatter
