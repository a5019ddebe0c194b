#include "lab/specimens.hpp"

#include <algorithm>
#include <cmath>

#include "scene/fabrics.hpp"
#include "scene/limits.hpp"
#include "scene/papers.hpp"

namespace tatter::lab {

Specimen specimen(const std::string& base) {
    return {base, paper_material(base).value_or(fabric_material(base))};
}

std::array<Specimen, 2> ideal_specimens(double rigidity) {
    std::array<Specimen, 2> both = {{{"paper", specimen("office-paper").material}, {"cloth", {}}}};
    for (Specimen& one : both) {
        one.material.areal_density = test_density;
        one.material.bending = {rigidity, rigidity};
        one.material.poisson = 0;
    }
    return both;
}

Scene swatch(const MaterialSpec& material, const Pair& size, double cell,
             const std::array<int, 2>& yarns_per_span) {
    Scene scene;
    scene.air.density = 0;
    SheetSpec& sheet = scene.sheets.emplace_back();
    sheet.size = size;
    sheet.material = material;
    sheet.yarns_per_span = yarns_per_span;
    const auto nodes = [&](int axis) {
        return std::max(static_cast<int>(std::lround(size[axis] / cell)) + 1,
                        limits::fewest_simulated_nodes);
    };
    if (sheet.is_paper()) sheet.grid = {nodes(0), nodes(1)};
    return scene;
}

Scene ribbon(const MaterialSpec& material, double length, int spans) {
    constexpr double width = 0.012;
    Scene scene = swatch(material, {length, width}, 1, SheetSpec().yarns_per_span);
    SheetSpec& sheet = scene.sheets[0];
    if (sheet.is_paper()) sheet.grid = {spans + 1, 4};
    sheet.material.warp.spacing = length / spans / sheet.yarns_per_span[0];
    lay_level(sheet);
    return scene;
}

void lay_level(SheetSpec& sheet, int axis) {
    sheet.rotation = {-90, axis == 0 ? 0.0 : -90, 0};
}

Rect edge_of(const SheetSpec& sheet, int axis, int sign) {
    Rect rect = everywhere;
    rect[axis] = rect[axis + 2] = sign * sheet.size[axis] / 2;
    return rect;
}

Pair point_along(int axis, double coordinate) {
    Pair point = {0, 0};
    point[axis] = coordinate;
    return point;
}

std::string name_along(const Specimen& specimen, int axis) {
    if (specimen.material.stock) return specimen.name + (axis == 0 ? ", x" : ", y");
    return specimen.name + (axis == 0 ? ", weft" : ", warp");
}

}  // namespace tatter::lab
