#include "play/changes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scene/schema.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

using Names = std::initializer_list<std::string_view>;

bool among(const std::string& name, Names names) {
    return std::ranges::find(names, name) != names.end();
}

// Null if there is none.
const Json& part(const Json& json, const std::string& name) {
    static const Json none;
    return json.contains(name) ? json[name] : none;
}

std::vector<std::string> keys_that_differ(const Json& before, const Json& after) {
    std::vector<std::string> names;
    for (const auto& entry : after.items()) {
        if (entry.value() != part(before, entry.key())) names.push_back(entry.key());
    }
    for (const auto& entry : before.items()) {
        if (!entry.value().is_null() && !after.contains(entry.key())) names.push_back(entry.key());
    }
    return names;
}

// Whether two lists of objects are as long, and agree in this key.
bool same_items(const Json& before, const Json& after, const std::string& name) {
    const auto agree = [&](const Json& a, const Json& b) { return part(a, name) == part(b, name); };
    return std::equal(before.begin(), before.end(), after.begin(), after.end(), agree);
}

bool is_simulated(const Json& sheet) {
    return part(sheet, "simulate") != false && !sheet.contains("strip");
}

// Of two papers, each a preset's name or the keys of a `.paper` file.
bool prints_differ(const Json& before, const Json& after) {
    const auto printed = [](const std::string& key) {
        return among(key, {"base", "content", "sheet", "stock"});
    };
    return !before.is_object() || !after.is_object() ||
           std::ranges::any_of(keys_that_differ(before, after), printed);
}

// A sheet of stamps decides how many there are, and so what pictures they need.
bool counts_differ(const Json& layout, const Json& other) {
    const auto counts = [](const std::string& key) {
        return among(key, {"type", "rows", "columns"});
    };
    return (part(layout, "type") == "sheet" || part(other, "type") == "sheet") &&
           std::ranges::any_of(keys_that_differ(layout, other), counts);
}

class Comparison {
public:
    SceneChanges changes;

    void scenes(const Json& before, const Json& after) {
        for (const std::string& key : keys_that_differ(before, after)) {
            changes.any = true;
            if (!among(key, {"seconds", "timestep", "timeScale"}))
                part_of_scene(key, part(before, key), part(after, key));
        }
    }

private:
    void misfit(const std::string& path) {
        if (changes.misfit.empty()) changes.misfit = path;
    }

    void rebuild(const std::string& path) {
        misfit(path);
        changes.rebuild = true;
    }

    void recast(const std::string& path) {
        rebuild(path);
        changes.revisions = {1, 1, 1, 1};
    }

    void part_of_scene(const std::string& key, const Json& before, const Json& after) {
        Revisions& revisions = changes.revisions;
        if (key == "camera") {
            revisions.camera = 1;
        } else if (among(key, {"lights", "staging"})) {
            revisions.look = 1;
            if (part(part(before, "backdrop"), "image") != part(part(after, "backdrop"), "image"))
                revisions.artwork = 1;
        } else if (among(key, {"gravity", "air", "damping"})) {
            changes.adjusted.surroundings = true;
        } else if (key == "colliders") {
            revisions.look = 1;
            changes.adjusted.surroundings = true;
            if (before.size() != after.size()) rebuild(key);
        } else if (among(key, {"field", "stage"}) && !before.is_null() && !after.is_null()) {
            many_sheets(key, before, after);
        } else if (key == "solver") {
            rebuild(key);
        } else if (key == "sheets" && before.is_array() && before.size() == after.size()) {
            for (std::size_t i = 0; i < after.size(); ++i)
                sheets(path_to(key, i), before[i], after[i]);
        } else {
            recast(key);
        }
    }

    // A field or a stage blends into its new keys by itself.
    void many_sheets(const std::string& path, const Json& before, const Json& after) {
        Revisions& revisions = changes.revisions;
        changes.adjusted.shapes = true;
        for (const std::string& key : keys_that_differ(before, after)) {
            if (key == "count") misfit(path_to(path, key));
            if (among(key, {"progress", "motion", "shot"})) {
                revisions.camera = 1;
                continue;
            }
            revisions.look = 1;
            if (key == "layout" && counts_differ(part(before, key), part(after, key)))
                revisions.artwork = 1;
            if (key == "paper" ? prints_differ(part(before, key), part(after, key))
                               : among(key, {"sheets", "images", "keepAspect", "count",
                                             "resolution", "text", "type", "lettering"}))
                revisions.artwork = 1;
        }
    }

    void sheets(const std::string& path, const Json& before, const Json& after) {
        if (part(before, "simulate") != part(after, "simulate") ||
            before.contains("strip") != after.contains("strip")) {
            recast(path);
            return;
        }
        for (const std::string& key : keys_that_differ(before, after)) {
            const Json& was = part(before, key);
            const Json& is = part(after, key);
            note_looks(key, was, is);
            if (among(key, {"behavior", "deformers", "memory", "idle", "onTwos", "play", "unit",
                            "surface"})) {
                changes.adjusted.shapes = true;
                changes.restacked |=
                    among(key, {"idle", "memory"}) || part(was, "type") != part(is, "type") ||
                    (key == "deformers" &&
                     !(same_items(was, is, "type") && same_items(was, is, "enabled")));
            } else if (key != "content") {
                mechanics(path_to(path, key), key, was, is, is_simulated(after));
            }
        }
    }

    void note_looks(const std::string& key, const Json& was, const Json& is) {
        Revisions& revisions = changes.revisions;
        if (among(key, {"content", "size", "surface", "unit"})) revisions.look = 1;
        if (among(key, {"content", "size"}) || part(was, "base") != part(is, "base"))
            revisions.artwork = 1;
        if (among(key, {"material", "wear", "mask", "seed", "yarnsPerSpan", "cutouts", "round"}))
            revisions.cast = 1;
    }

    void mechanics(const std::string& path, const std::string& key, const Json& was, const Json& is,
                   bool simulated) {
        if (among(key, {"grabs", "pins", "clamps", "loads"}) && same_items(was, is, "rect") &&
            same_items(was, is, "round")) {
            changes.adjusted.surroundings = true;
        } else if (simulated) {
            changes.rebuild = true;
            if (!among(key, {"settle", "velocity"})) misfit(path);
        } else {
            changes.adjusted.shapes = true;
            if (key == "strip") {
                dials(path, was, is);
            } else if (!among(key, {"position", "rotation"})) {
                misfit(path);
            }
        }
    }

    void dials(const std::string& path, const Json& before, const Json& after) {
        for (const std::string& dial : keys_that_differ(before, after)) {
            if (!among(dial, {"scroll", "feed"})) misfit(path_to(path, dial));
        }
    }
};

}  // namespace

Json Describer::describe(Scene scene, const Json& full) {
    scene.keyframes = nullptr;
    scene.pointers = nullptr;
    for (SheetSpec& sheet : scene.sheets) sheet.states = nullptr;
    const bool same_words = keys_.value && scene.extensions == scene_.extensions;
    scene_ = std::move(scene);
    if (!same_words) keys_ = schema::scene_key(scene_);
    Json description = keys_.value->write();
    if (scene_.stage) {
        Json& stage = description["stage"] = full;
        for (const char* const key : {"keyframes", "pointers", "seconds", "timeScale"})
            stage.erase(key);
    }
    return description;
}

Json without_content(Json description) {
    for (Json& sheet : description["sheets"]) sheet.erase("content");
    for (const char* const many : {"field", "stage"}) {
        if (!description.contains(many)) continue;
        for (const char* const key : {"paper", "sheets", "images"}) description[many].erase(key);
    }
    return description;
}

SceneChanges changes_between(const Json& before, const Json& after) {
    Comparison comparison;
    comparison.scenes(before, after);
    return comparison.changes;
}

}  // namespace tatter
