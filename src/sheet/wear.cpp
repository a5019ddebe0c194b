#include "sheet/wear.hpp"

#include <stdexcept>

#include "math/noise.hpp"
#include "sheet/lattice.hpp"

namespace tatter {
namespace {

constexpr double full_radius = 0.4;  // of the ellipse
constexpr double outer_radius = 1.1;
constexpr double outline_roughness = 0.18;
constexpr double wall_wear = 0.12;  // walls between cells stay nearly sound, and stop tears

double two_octaves(const Noise& noise, double x, double y) {
    return (0.72 * noise.smooth(x, y)) + (0.28 * noise.smooth((2.7 * x) + 11.3, (2.7 * y) - 5.9));
}

Wear zone_wear(const WearSpec& zone, int seed, const Pair& point) {
    const double x = point[0] - zone.center[0];
    const double y = point[1] - zone.center[1];
    const double angle = zone.angle * std::numbers::pi / 180;
    const double radius =
        std::sqrt(square(((x * std::cos(angle)) + (y * std::sin(angle))) / zone.radii[0]) +
                  square(((y * std::cos(angle)) - (x * std::sin(angle))) / zone.radii[1]));
    if (radius * (1 - outline_roughness) >= outer_radius) return {};

    const double u = x / zone.cell_size;
    const double v = y / zone.cell_size;
    const double rough =
        radius *
        (1 + (outline_roughness * two_octaves(Noise(seed, outline_noise), 1.3 * u, 1.3 * v)));
    const double rubbing = zone.amount * (1 - smoothstep(full_radius, outer_radius, rough));
    const auto distortion = [&](int axis) {
        return 0.22 * two_octaves(Noise(seed, distortion_noise + axis), 2 * u, 2 * v);
    };
    const auto nearest =
        Noise(seed, cell_noise).cellular(u + distortion(0) + 0.5, v + distortion(1) + 0.5);
    // 0 on a wall and 1 at a cell's own point. It rises steeply, so walls are narrow and floors
    // broad.
    const double inward = (nearest[1] - nearest[0]) / (nearest[1] + nearest[0]);
    const double cell = (0.8 * smoothstep(0.0, 0.15, inward)) + (0.135 * inward);
    return {rubbing * std::lerp(wall_wear, 1.0, cell),
            std::pow(rubbing * std::lerp(0.75, 1.0, cell), 1.8)};
}

// Bilinear, from 0 to 1. The picture covers the unit square, and its border runs on beyond it.
double level_at(const WearMap& map, double right, double down) {
    const double x = clamp((right * map.width) - 0.5, 0.0, map.width - 1.0);
    const double y = clamp((down * map.height) - 0.5, 0.0, map.height - 1.0);
    const auto left = static_cast<int>(x);
    const auto top = static_cast<int>(y);
    const auto in_row = [&](int row) {
        const std::uint8_t* levels = &map.levels[static_cast<std::size_t>(row) * map.width];
        return std::lerp(levels[left], levels[min(left + 1, map.width - 1)], x - left);
    };
    return std::lerp(in_row(top), in_row(min(top + 1, map.height - 1)), y - top) / 255;
}

// Rubbing follows the cloth, not the brush: it runs on along single yarns, and digs hollows that
// are longer along the weft. White wears the warp through in the hollows, and leaves it frail
// between.
Wear pictured_wear(const SheetSpec& sheet, const Pair& point) {
    constexpr double run_on = 3;           // yarns by which an edge of the picture strays
    constexpr Pair hollow = {40, 11};      // ends, picks
    constexpr Pair depths = {0.72, 0.97};  // between the hollows, and in them
    const Pair yarn = {point[0] / sheet.material.warp.spacing,
                       point[1] / sheet.material.weft.spacing};
    const Rect& rect = sheet.wear.rect;
    const bool placed = rect[0] < rect[2] && rect[1] < rect[3];
    Pair share = {};
    for (int axis = 0; axis < 2; ++axis) {
        const double stray = run_on * yarn_along(sheet.material, 1 - axis).spacing *
                             two_octaves(Noise(sheet.seed, distortion_noise + axis),
                                         yarn[axis] / 12, yarn[1 - axis] / 2);
        const double low = placed ? rect[axis] : -sheet.size[axis] / 2;
        const double high = placed ? rect[axis + 2] : sheet.size[axis] / 2;
        share[axis] = (point[axis] + stray - low) / (high - low);
        if (placed && abs(share[axis] - 0.5) > 0.5) return {};
    }
    const double rubbing = sheet.wear.amount * level_at(*sheet.wear.map, share[0], 1 - share[1]);
    const double dug = smoothstep(
        -0.5, 0.5,
        two_octaves(Noise(sheet.seed, cell_noise), yarn[0] / hollow[0], yarn[1] / hollow[1]));
    return {rubbing * std::lerp(depths[0], depths[1], dug),
            std::pow(rubbing * std::lerp(0.85, 1.0, dug), 1.8)};
}

}  // namespace

Wear wear_at(const SheetSpec& sheet, const Pair& point) {
    const WearSpec& wear = sheet.wear;
    if (wear.amount <= 0) return {};
    if (wear.map) return pictured_wear(sheet, point);
    if (!wear.image.empty())
        throw std::invalid_argument("wear.image has not been decoded into wear.map");
    return zone_wear(wear, sheet.seed, point);
}

}  // namespace tatter
