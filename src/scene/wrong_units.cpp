#include "scene/wrong_units.hpp"

#include <algorithm>

#include "scene/wording.hpp"

namespace tatter {

std::string size_advice(const SheetSpec& sheet) {
    // A postage stamp in millimetres is larger, and a theatre's curtain in metres is smaller.
    constexpr double least_side = 12;
    const auto [width, height] = sheet.size;
    if (std::min(width, height) < least_side) return "";
    return "; lengths are in metres, so if these are millimetres, write [" +
           number_text(width / 1000) + ", " + number_text(height / 1000) + "]";
}

void warn_of_wrong_units(const Scene& scene, std::vector<schema::Warning>& warnings) {
    constexpr double least_thickness = 0.03;  // m; the thinnest tissue, in millimetres
    constexpr double least_density = 15;      // kg/m^2; the same, in grams
    for (std::size_t i = 0; const SheetSpec& sheet : scene.sheets) {
        const std::string path = path_to("sheets", i++);
        if (const std::string advice = size_advice(sheet); !advice.empty()) {
            warnings.push_back({path_to(path, "size"), "is " + number_text(sheet.size[0]) + " by " +
                                                           number_text(sheet.size[1]) + " m" +
                                                           advice});
        }
        const auto doubt = [&](const char* key, double value, const char* problem) {
            warnings.push_back({path_to(path, key),
                                "is " + number_text(value) + problem + number_text(value / 1000)});
        };
        const MaterialSpec& material = sheet.material;
        if (material.thickness >= least_thickness)
            doubt("material.thickness", material.thickness, " m; if that is millimetres, write ");
        if (material.areal_density >= least_density)
            doubt("material.arealDensity", material.areal_density,
                  " kg/m^2; if that is grams, write ");
    }
}

}  // namespace tatter
