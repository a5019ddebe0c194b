#include "scene/readers.hpp"

#include <algorithm>

#include "scene/consistency.hpp"
#include "scene/documents.hpp"
#include "scene/input_error.hpp"
#include "scene/paper_keys.hpp"
#include "scene/quality.hpp"
#include "scene/schema.hpp"
#include "scene/state_keys.hpp"
#include "scene/unused_keys.hpp"
#include "scene/wording.hpp"
#include "scene/wrong_units.hpp"

namespace tatter {
namespace {

void check_paper(const PaperFile& paper, const std::string& path) {
    if (const StripSpec* strip = paper.strip()) {
        check_strip_is_unshaped(paper.shape, path_to(path, "physics"));
        check_strip_length(*strip, paper.sheet.height, paper_strip_panels,
                           path_to(path_to(path, "sheet"), "height"));
    }
}

std::shared_ptr<const StateTable> states_of(PaperFile paper, const std::string& folder,
                                            schema::Reading& reading) {
    if (!paper.states) {
        return nullptr;
    }
    StateTable table = std::move(*paper.states);
    paper.states.reset();
    paper.pointers.reset();
    table.sheet_with = [paper, folder](const Json& values) {
        PaperFile changed = paper;
        schema::Reading unheard;
        schema::paper_key(changed).value->read(values, "", unheard);
        return paper_scene(changed, folder, unheard.warnings).sheets[0];
    };
    const auto complete = [&](const Json& sheet, const std::string& path) {
        PaperFile merged;
        merged.extensions = paper.extensions;
        const schema::Key key = schema::paper_key(merged);
        key.value->read(sheet, path, reading);
        check_paper(merged, path);
        try {
            std::vector<schema::Warning> unheard;
            check_consistency(paper_scene(merged, folder, unheard));
        } catch (const KeyError& error) {
            throw KeyError(path, error.what());
        }
        return key.value->write();
    };
    Copies copies;
    return schema::resolve_states(std::move(table), schema::paper_key(paper), complete, "", copies);
}

void resolve_sheet_states(Scene& scene, schema::Reading& reading) {
    Copies copies;
    for (const SheetSpec& sheet : scene.sheets) {
        if (sheet.states) copies.add_states(sheet.states->states.size(), "sheets");
    }
    Bulk largest;  // of the sheet in hand, in any of its states
    Bulk all;
    const auto complete = [&](const Json& sheet, const std::string& path) {
        SheetSpec merged;
        const schema::Key key = schema::sheet_key(merged, scene);
        key.value->read(sheet, path, reading);
        check_sheet(merged, path);
        const Bulk bulk = Bulk::of(merged);
        largest = {std::max(largest.nodes, bulk.nodes),
                   std::max(largest.crossings, bulk.crossings)};
        return key.value->write();
    };
    for (std::size_t i = 0; SheetSpec& sheet : scene.sheets) {
        const std::string path = path_to("sheets", i++);
        largest = Bulk::of(sheet);
        if (const std::shared_ptr<const StateTable> table = std::move(sheet.states)) {
            sheet.states = schema::resolve_states(*table, schema::sheet_key(sheet, scene), complete,
                                                  path, copies);
        }
        all.add(largest);
        all.check("when each is in its largest state");
    }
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
    resolve_sheet_states(scene, reading);
    warn_of_unused_keys(scene, reading.warnings);
    warn_of_wrong_units(scene, reading.warnings);
    parsed.full = root.value->write();
    restore_keys(parsed.full, parsed.minimal);
    apply_quality(scene);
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
    restore_keys(parsed.full, parsed.minimal);
    warn_of_unused_behavior(paper.shape, "", reading.warnings);
    parsed.scene = paper_scene(paper, folder, reading.warnings);
    parsed.scene.sheets[0].states = states_of(paper, folder, reading);
    check_consistency(parsed.scene);
    warn_of_unused_quality(parsed.scene, reading.warnings);
    apply_quality(parsed.scene);
    parsed.warnings = std::move(reading.warnings);
    return parsed;
}

}  // namespace tatter
