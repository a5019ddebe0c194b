#include "scene_options.hpp"

#include "paint/images/maps.hpp"
#include "progress.hpp"

namespace tatter::cli {

SceneFile open_scene(const SceneChoice& choice) {
    SceneFile file = load_file(choice);
    try {
        file.amend(read_maps);
    } catch (const KeyError& error) {
        throw InputError(choice.name + ": " + error.what());
    }
    Progress progress(true);
    for (const std::string& warning : file.warnings) {
        progress.warn(warning);
    }
    for (const std::string& warning : unreadable_pictures(file.scene)) {
        progress.warn(warning);
    }
    return file;
}

void feed_strips(Scene& scene, std::optional<double> scroll, std::optional<double> seconds) {
    if (!scroll) {
        if (seconds) {
            throw InputError("--feed is the time that --scroll takes, so it needs --scroll");
        }
        return;
    }
    // The rest of the run lets the pile settle. With no run at all, any time will do.
    const double until = seconds.value_or(scene.seconds > 0 ? 0.75 * scene.seconds : 1);
    bool found = false;
    for (SheetSpec& sheet : scene.sheets) {
        if (sheet.is_paper() && sheet.strip) {
            sheet.strip->feed = {{until, sheet.strip->scroll + *scroll}};
            found = true;
        }
    }
    if (!found) {
        throw InputError("--scroll needs a sheet that is a strip, as in the preset toilet-roll");
    }
}

}  // namespace tatter::cli
