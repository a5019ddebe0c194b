// From a file, a preset or text to a Scene.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/formats.hpp"
#include "scene/input_error.hpp"
#include "scene/json_text.hpp"
#include "scene/scene.hpp"

namespace tatter {

// A file, and the changes to it in the order in which they are made.
struct SceneChoice {
    std::string name;  // of a preset, which wins over a file of the same name, or of a file
    std::optional<std::string> preset = {};   // that the file is merged over
    std::optional<std::string> image = {};    // for the front of the first sheet
    std::vector<std::string> overrides = {};  // each PATH=JSON, such as `sheets.0.size=[0.1,0.1]`
    std::shared_ptr<const Extensions> extensions = {};
    std::optional<std::string> images = {};  // a folder, whose pictures a field shows
};

struct SceneFile {
    Scene scene;
    std::vector<std::string> warnings;
    // The changed file in its own format, with every default and with none.
    std::shared_ptr<const Json> full;
    std::shared_ptr<const Json> minimal;

    // What it takes to read it again with changes.
    std::shared_ptr<const Json> given = {};  // the changed file, with just the keys that it had
    std::string name = {};
    Format format = Format::tatter;
    std::vector<std::function<void(Scene&)>> amendments = {};

    // Does to the scene what no key says, now and whenever the file is read again.
    void amend(std::function<void(Scene&)> amendment) {
        amendment(scene);
        amendments.push_back(std::move(amendment));
    }
};

// Throws an InputError that names the file, the key and what is allowed.
SceneFile load_file(const SceneChoice& choice);

// The same for a file's bytes. `choice.name` tells their format by its extension, and stands for
// them in messages. Paths start from `folder`.
SceneFile parse_file(std::string_view bytes, const SceneChoice& choice,
                     const std::string& folder = "");

// The same file after these settings, each PATH=JSON, or with another document of its format.
SceneFile with_settings(const SceneFile& file, std::span<const std::string> settings);
SceneFile with_document(const SceneFile& file, Json document);

// The scene alone, for callers with nobody to warn.
Scene load_scene(const std::string& name_or_path, const std::vector<std::string>& overrides = {});
Scene parse_scene(std::string_view text, const std::string& name,
                  const std::vector<std::string>& overrides = {});

}  // namespace tatter
