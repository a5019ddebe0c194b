#include "sheet/wear.hpp"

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

}  // namespace

Wear wear_at(const WearSpec& zone, int seed, const Pair& point) {
    if (zone.amount <= 0) return {};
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

}  // namespace tatter
