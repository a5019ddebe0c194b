#include "scene/readers.hpp"

#include <algorithm>

#include "scene/consistency.hpp"
#include "scene/documents.hpp"
#include "scene/input_error.hpp"
#include "scene/paper_keys.hpp"
#include "scene/schema.hpp"
#include "scene/unused_keys.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

void check_paper(const PaperFile& paper, const std::string& path) {
    if (const StripSpec* strip = paper.strip()) {
        check_strip_is_unshaped(paper.shape, path_to(path, "physics"));
        check_strip_length(*strip, paper.sheet.height, paper_strip_panels,
                           path_to(path_to(path, "sheet"), "height"));
    }
}

// `base` is the file with its defaults, and without its states or any unknown key.
void check_state(const PaperState& state, Json base,
                 const std::shared_ptr<const Extensions>& extensions, schema::Reading& reading) {
    const std::string path = path_to("states.states", state.name) + ".overrides";
    merge_over(base, Json::parse(state.overrides), NullKey::replaces);
    PaperFile merged;
    merged.extensions = extensions;
    schema::paper_key(merged).value->read(base, path, reading);
    check_paper(merged, path);
}

}  // namespace

Parsed read_tatter(Json document, const std::string& folder,
                   const std::shared_ptr<const Extensions>& extensions) {
    Parsed parsed;
    Scene& scene = parsed.scene;
    scene.folder = folder;
    scene.extensions = extensions;
    schema::Reading reading;
    migrate(document, reading.warnings);
    const schema::Key root = schema::scene_key(scene);
    parsed.minimal = root.value->read(document, "", reading);
    if (scene.sheets.empty() && !scene.field) {
        throw KeyError("sheets",
                       std::string(document.contains("sheets") ? "is empty" : "is missing") +
                           "; it must be a list of 1 to " + std::to_string(limits::sheets) +
                           " objects, unless there is a field");
    }
    if ((scene.field || std::ranges::any_of(scene.sheets, &SheetSpec::is_paper)) &&
        !scene.staging) {
        if (!document.contains("lights") && !document.contains("staging")) {
            scene.staging.emplace();
        } else if (!parsed.minimal.contains("lights")) {
            parsed.minimal["staging"] = nullptr;
        }
    }
    check_consistency(scene);
    warn_of_unused_keys(scene, reading.warnings);
    parsed.full = root.value->write();
    restore_keys(parsed.full, parsed.minimal);
    parsed.warnings = std::move(reading.warnings);
    return parsed;
}

Parsed read_paper(Json document, const std::string& folder,
                  const std::shared_ptr<const Extensions>& extensions) {
    Parsed parsed;
    PaperFile paper;
    paper.extensions = extensions;
    schema::Reading reading = {schema::Unknown::kept};
    migrate(document, reading.warnings);
    const schema::Key root = schema::paper_key(paper);
    parsed.minimal = root.value->read(document, "", reading);
    check_paper(paper, "");
    parsed.full = root.value->write();
    if (paper.states) {
        Json base = parsed.full;
        base.erase("states");
        for (const PaperState& state : paper.states->states) {
            check_state(state, base, extensions, reading);
        }
    }
    restore_keys(parsed.full, parsed.minimal);
    warn_of_unused_behavior(paper.shape, "", reading.warnings);
    parsed.scene = paper_scene(paper, folder, reading.warnings);
    check_consistency(parsed.scene);
    parsed.warnings = std::move(reading.warnings);
    return parsed;
}

}  // namespace tatter
