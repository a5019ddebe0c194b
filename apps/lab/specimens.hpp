// The materials that the lab tests, and the pieces that it cuts from them. Up is +y.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace tatter::lab {

inline constexpr double gravity = 9.81;

// The test paper.
inline constexpr double test_density = 0.08;   // kg/m^2
inline constexpr double test_rigidity = 4e-4;  // N m

struct Specimen {
    std::string name;
    MaterialSpec material;
};

// A built-in material.
Specimen specimen(const std::string& base);
// One for each set of laws, "paper" and "cloth", with the test paper's weight and no Poisson
// effect.
std::array<Specimen, 2> ideal_specimens(double rigidity = test_rigidity);

// Upright, in a vacuum. Paper gets cells of about `cell` m.
Scene swatch(const MaterialSpec& material, const Pair& size, double cell,
             const std::array<int, 2>& yarns_per_span);
// Level and narrow, with its length along x. Cloth is given the sett that makes these spans.
Scene ribbon(const MaterialSpec& material, double length, int spans);
// Lays the sheet level, with this axis of it along the world's x.
void lay_level(SheetSpec& sheet, int axis = 0);

// The whole of one side: -1 or 1 along an axis.
Rect edge_of(const SheetSpec& sheet, int axis, int sign);
inline constexpr Rect everywhere = {-100, -100, 100, 100};

Pair point_along(int axis, double coordinate);
// Such as "denim, warp" or "printer, y".
std::string name_along(const Specimen& specimen, int axis);

}  // namespace tatter::lab
