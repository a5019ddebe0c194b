#include "framing.hpp"

#include <algorithm>

#include "scene/consistency.hpp"
#include "timeline.hpp"

namespace tatter::cli {

bool rehearsal_simulates(const Scene& scene) {
    return !scene.camera.position && std::ranges::all_of(scene.sheets, &SheetSpec::is_paper);
}

std::optional<SceneFile> rehearsal_of(SceneFile file, bool simulates) {
    file.amend([simulates](Scene& scene) {
        constexpr int most_nodes = 2500;  // about paper's usual grid
        scene.quality.reset();            // or `auto` might choose a finer one
        if (!simulates && std::erase_if(scene.sheets, is_simulated) > 0) {
            // These name sheets by their places.
            scene.pointers = nullptr;
            for (SheetSpec& sheet : scene.sheets) {
                sheet.states = nullptr;
            }
        }
        for (SheetSpec& sheet : scene.sheets) {
            if (is_simulated(sheet) && sheet.grid &&
                (*sheet.grid)[0] * (*sheet.grid)[1] > most_nodes) {
                sheet.grid.reset();
            }
        }
    });
    if (file.scene.sheets.empty()) {  // a field by itself knows its own extent
        return std::nullopt;
    }
    return file;
}

void rehearse(Show& show, const std::function<void()>& look) {
    constexpr double most_moments = 600;
    Timeline timeline = timeline_of(show.file().scene, 30);
    timeline.fps = min(timeline.fps, most_moments / max(timeline.seconds, 1.0));
    for (std::int64_t moment = 0; moment < timeline.frames(); ++moment) {
        bool moved = moment == 0;
        while (show.world().steps() < timeline.step_of(moment)) {
            moved = show.step() || moved;
        }
        if (moved) {
            look();
        }
    }
}

PictureSize natural_size(const Scene& scene) {
    if (scene.field || scene.sheets.empty()) {
        return full_size;
    }
    const SheetSpec& sheet = scene.sheets.front();
    const bool travels = !sheet.shape.deformers && sheet.shape.behavior &&
                         std::holds_alternative<shape::behavior::Flight>(*sheet.shape.behavior);
    const double aspect = sheet.size[0] / sheet.size[1];
    if (scene.sheets.size() > 1 || !sheet.is_paper() || scene.camera.position || travels ||
        aspect > 1.4) {
        return full_size;
    }
    return aspect < 0.9 ? upright_size : square_size;
}

}  // namespace tatter::cli
