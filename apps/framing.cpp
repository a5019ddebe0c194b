#include "framing.hpp"

#include <algorithm>

#include "scene/consistency.hpp"
#include "timeline.hpp"
#include "world/world.hpp"

namespace tatter::cli {

void rehearse(Scene scene, const std::function<void(const Snapshot&)>& show) {
    // Cloth is too slow to simulate twice. Paper is, only if the camera depends on it, and then on
    // no more than about its usual grid.
    constexpr int most_nodes = 2500;
    const bool simulates =
        !scene.camera.position && std::ranges::all_of(scene.sheets, &SheetSpec::is_paper);
    if (!simulates) {
        std::erase_if(scene.sheets, is_simulated);
    }
    for (SheetSpec& sheet : scene.sheets) {
        if (is_simulated(sheet) && sheet.grid && (*sheet.grid)[0] * (*sheet.grid)[1] > most_nodes) {
            sheet.grid.reset();
        }
    }
    if (scene.sheets.empty()) {
        return;
    }
    constexpr double most_moments = 600;
    const Timeline timeline = {scene.seconds, scene.timestep,
                               min(30.0, most_moments / max(scene.seconds, 1.0))};
    World world(std::move(scene), {});
    for (std::int64_t moment = 0; moment < timeline.frames(); ++moment) {
        bool moved = moment == 0;
        while (world.steps() < timeline.step_of(moment)) {
            moved = world.step() || moved;
        }
        if (moved) {
            show(world.snapshot());
        }
    }
}

PictureSize natural_size(const Scene& scene) {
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
