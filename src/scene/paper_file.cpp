#include "scene/paper_file.hpp"

#include <algorithm>
#include <cmath>

#include "scene/keyframes.hpp"
#include "scene/papers.hpp"
#include "scene/pointer_script.hpp"
#include "shape/player.hpp"

namespace tatter {
namespace {

constexpr double unit = shape::page_unit;

constexpr double still_seconds = 2;
constexpr double moving_seconds = 4;
constexpr double longest_playback = 8;  // s, unless a single loop is longer

// A behavior plays a whole number of loops, so that the last frame shows the file's own progress.
double clip_seconds(const PaperFile& paper, const shape::ShapeSpec& spec) {
    if (spec.behavior && !spec.deformers && spec.play) {
        if (const double loop = shape::loop_seconds(*spec.behavior); loop > 0) {
            const double wanted = std::min(2 * shape::duration(*spec.behavior), longest_playback);
            return loop * std::max(1.0, std::floor(wanted / loop));
        }
    }
    const shape::Player player(spec, {paper.sheet.width, paper.sheet.height}, 0);
    return player.is_still() && !paper.simulation ? still_seconds : moving_seconds;
}

SheetSpec sheet_of(const PaperFile& paper) {
    SheetSpec sheet;
    sheet.size = {paper.sheet.width * unit, paper.sheet.height * unit};
    sheet.unit = unit;
    sheet.material = *paper_material(look_of(paper.stock).name);
    sheet.material.thickness = paper.sheet.thickness / 1000;
    if (const std::optional<int> segments = paper.sheet.segments) {
        sheet.grid = {*segments + 1, *segments + 1};
    }
    sheet.content = paper.content;
    sheet.finish = paper.surface;
    sheet.shape = paper.shape;
    sheet.shape.play = paper.play.value_or(true);
    sheet.simulate = false;
    return sheet;
}

}  // namespace

CameraSpec in_metres(CameraSpec camera) {
    for (std::optional<Triple>* point : {&camera.position, &camera.target}) {
        if (*point) {
            std::ranges::for_each(**point, [](double& length) { length *= unit; });
        }
    }
    return camera;
}

Scene paper_scene(const PaperFile& paper, const std::string& folder,
                  std::vector<schema::Warning>& warnings) {
    Scene scene;
    scene.file_unit = unit;
    scene.folder = folder;
    scene.extensions = paper.extensions;
    scene.staging = paper.scene;
    scene.camera = in_metres(paper.camera.value_or(PaperCamera()).view);
    scene.sheets = {sheet_of(paper)};
    scene.seconds = clip_seconds(paper, scene.sheets[0].shape);
    scene.pointers = paper.pointers;
    fit_clip_to_pointers(scene);
    scene.time_scale = paper.time_scale.value_or(1);
    scene.quality = paper.quality;
    scene.keyframes = paper.keyframes;
    if (paper.keyframes) scene.seconds = std::max(scene.seconds, paper.keyframes->end());
    if (const StripSpec* strip = paper.strip()) {
        scene.sheets[0].strip = *strip;
        scene.gravity = {0, -paper_strip_gravity * unit, 0};
    } else if (paper.simulation) {
        apply_cloth(std::get<ClothDials>(*paper.simulation), scene, warnings);
    }
    return scene;
}

}  // namespace tatter
