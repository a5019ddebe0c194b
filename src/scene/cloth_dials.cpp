// docs/paper-files.md has this mapping as a table.
#include "scene/cloth_dials.hpp"

#include <algorithm>
#include <cmath>

#include "scene/wording.hpp"

namespace tatter {
namespace {

using Pins = ClothDials::Pins;
using Warnings = std::vector<schema::Warning>;

constexpr double full_gravity = 9.81;  // m/s^2
constexpr double full_wind = 1.1;      // m/s
// Wind square on to a hanging sheet swings it like a board. From the side it lifts an edge.
constexpr Vec3d wind_heading = {2, 0, 1};
constexpr double gusts = 0.85;
constexpr double stiffness_decades = 3;  // from a dial of 1, the stock itself, down to 0
constexpr double floor_friction = 0.5;
constexpr double floor_gap = 1e-3;     // m, beyond the thickness, which keeps clear of contact
constexpr double most_stretch = 0.01;  // of paper that hangs
constexpr int most_nodes = 65;         // along a side

// A `.paper` file allows sheets with next to no size or thickness. These are a scene's least, in m.
constexpr double least_side = 1e-3;
constexpr double least_thickness = 1e-5;

std::vector<HoldSpec> pins_of(Pins pins, const Pair& size) {
    const double right = size[0] / 2;
    const double top = size[1] / 2;
    const auto along_top = [&](double from, double to) {
        return HoldSpec{{from, top, to, top}, {}};
    };
    switch (pins) {
        case Pins::top_edge:
            return {along_top(-right, right)};
        case Pins::top_corners:
            return {along_top(-right, -right), along_top(right, right)};
        case Pins::corner:
            return {along_top(-right, -right)};
        case Pins::none:
            break;
    }
    return {};
}

// How far below its top edge any part of the sheet can get.
double reach_of(Pins pins, const Pair& size) {
    if (pins == Pins::none) return HUGE_VAL;
    return (1 + most_stretch) * (pins == Pins::corner ? std::hypot(size[0], size[1]) : size[1]);
}

ColliderSpec floor_of(const ClothDials& dials, const SheetSpec& sheet, Warnings& warnings) {
    const double top = sheet.size[1] / 2;
    const double gap = sheet.material.thickness + floor_gap;
    const double asked = dials.floor * sheet.unit;
    const double level = std::min(asked, -top - gap);
    if (asked > -top) {
        warnings.push_back(
            {"physics.floor", "is above the bottom of the sheet, so it is lowered to " +
                                  number_text(level / sheet.unit)});
    }
    ColliderSpec floor;
    floor.point = {0, level, 0};
    floor.friction = floor_friction;
    floor.visible = level + gap >= top - reach_of(dials.pins, sheet.size);
    return floor;
}

void cap_grid(SheetSpec& sheet, Warnings& warnings) {
    if (!sheet.grid || std::ranges::max(*sheet.grid) <= most_nodes) return;
    for (int& nodes : *sheet.grid) nodes = std::min(nodes, most_nodes);
    warnings.push_back({"sheet.segments", "is lowered to " + std::to_string(most_nodes - 1) +
                                              " for cloth, to keep the simulation quick"});
}

}  // namespace

void apply_cloth(const ClothDials& dials, Scene& scene, Warnings& warnings) {
    SheetSpec& sheet = scene.sheets.front();
    if (std::ranges::min(sheet.size) < least_side) {
        warnings.push_back({"physics", "has no effect on a sheet with a side under " +
                                           number_text(least_side / sheet.unit) + " units"});
        return;
    }
    sheet.simulate = true;
    sheet.pins = pins_of(dials.pins, sheet.size);
    sheet.material.thickness = std::max(sheet.material.thickness, least_thickness);
    for (double& rigidity : sheet.material.bending) {
        rigidity *= std::pow(10.0, -stiffness_decades * std::sqrt(1 - dials.stiffness));
    }
    cap_grid(sheet, warnings);

    const Vec3d wind = normalized(wind_heading) * (full_wind * dials.wind);
    scene.air.wind = {wind.x, wind.y, wind.z};
    scene.air.gusts = gusts;
    scene.gravity = {0, -full_gravity * dials.gravity, 0};
    scene.colliders = {floor_of(dials, sheet, warnings)};
}

}  // namespace tatter
