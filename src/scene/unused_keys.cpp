#include "scene/unused_keys.hpp"

#include <algorithm>
#include <utility>

#include "scene/consistency.hpp"
#include "scene/quality.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

void warn_of_unsimulated(const SheetSpec& sheet, const std::string& path,
                         std::vector<schema::Warning>& warnings) {
    for (const auto& [key, given] : {
             std::pair{"cuts", !sheet.cuts.empty()},
             {"scores", !sheet.scores.empty()},
             {"perforations", !sheet.perforations.empty()},
             {"mask", !sheet.mask.image.empty()},
             {"frame", sheet.frame.collar > 0},
             {"settle", sheet.settle},
             {"velocity", sheet.velocity != Triple()},
             {"pins", !sheet.pins.empty()},
             {"clamps", !sheet.clamps.empty()},
             {"loads", !sheet.loads.empty()},
             {"round", sheet.round},
             {"grabs", !sheet.grabs.empty() && !sheet.strip},
         }) {
        if (given) {
            warnings.push_back({path_to(path, key), sheet.strip
                                                        ? "has no effect on a strip"
                                                        : "has no effect, as simulate is false"});
        }
    }
}

}  // namespace

void warn_of_unused_behavior(const shape::ShapeSpec& shape, const std::string& path,
                             std::vector<schema::Warning>& warnings) {
    if (shape.deformers && shape.behavior) {
        warnings.push_back(
            {path_to(path, "behavior"), "has no effect, as deformers take its place"});
    }
}

void warn_of_unused_quality(const Scene& scene, std::vector<schema::Warning>& warnings) {
    const std::optional<QualitySpec>& quality = scene.quality;
    if (!quality || std::ranges::any_of(scene.sheets, [&](const SheetSpec& sheet) {
            return follows_quality(sheet, *quality);
        })) {
        return;
    }
    warnings.push_back({"quality", std::ranges::any_of(scene.sheets, is_simulated)
                                       ? "has no effect, as every simulated sheet gives its own "
                                         "resolution; set quality.rescale to true to scale that"
                                       : "has no effect, as no sheet is simulated on a grid"});
}

void warn_of_unused_keys(const Scene& scene, std::vector<schema::Warning>& warnings) {
    warn_of_unused_quality(scene, warnings);
    for (std::size_t i = 0; i < scene.sheets.size(); ++i) {
        const SheetSpec& sheet = scene.sheets[i];
        warn_of_unused_behavior(sheet.shape, path_to("sheets", i), warnings);
        if (!is_simulated(sheet)) {
            warn_of_unsimulated(sheet, path_to("sheets", i), warnings);
        }
    }
    if (!scene.colliders.empty() && std::ranges::none_of(scene.sheets, is_simulated)) {
        warnings.push_back(
            {"colliders", "has no effect, as every sheet is a strip or is not simulated"});
    }
    if (scene.air.gusts > 0 && scene.air.wind == Triple()) {
        warnings.push_back(
            {"air.gusts", "has no effect, as it is a share of air.wind, which is zero"});
    }
}

}  // namespace tatter
