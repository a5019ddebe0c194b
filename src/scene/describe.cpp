#include "scene/describe.hpp"

#include <nlohmann/json.hpp>

#include "scene/paper_keys.hpp"
#include "scene/schema.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

using schema::Key;
using schema::Value;

// The keys of a format, bound to its defaults.
struct Defaults {
    explicit Defaults(Format format, const std::shared_ptr<const Extensions>& extensions = {}) {
        scene.extensions = paper.extensions = extensions;
        root = format == Format::paper ? schema::paper_key(paper) : schema::scene_key(scene);
    }

    Scene scene;
    PaperFile paper;
    Key root;
};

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
    const bool paper = format == Format::paper;
    const Defaults defaults(format, extensions);
    Json document = {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                     {"title", paper ? "Paper file" : "Tatter scene"},
                     {"description", defaults.root.help}};
    document.update(
        defaults.root.value->json_schema(paper ? schema::Unknown::kept : schema::Unknown::refused));
    document["properties"][schema::editor_key] = {{"type", "string"}};
    return format_json(document);
}

std::string reference_page(Format format) {
    const Defaults defaults(format);
    const char* const heading =
        format == Format::paper
            ? "# Paper reference\n\n"
              "Every key of a `.paper` file. [Paper files](paper-files.md) explains the format. "
              "`N` stands for an index in a list, from 0.\n\n"
              "This page is made from `src/scene/paper_keys.cpp` by "
              "`./dev schema paper --markdown > docs/paper-reference.md`.\n"
            : "# Scene reference\n\n"
              "Every key of a `.tatter` file. [Scenes](scenes.md) explains the format. `N` stands "
              "for an index in a list, from 0.\n\n"
              "This page is made from `src/scene/schema.cpp` by "
              "`./dev schema --markdown > docs/scene-reference.md`.\n";
    return heading + sections(*defaults.root.value, defaults.root.help, "", "");
}

}  // namespace tatter
