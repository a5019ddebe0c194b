// The rigs of a textile laboratory.
#pragma once

#include <numbers>

#include "world/scenes.hpp"

namespace tatter::test {

inline constexpr double degree = std::numbers::pi / 180;

inline Scene strip(int axis, double width, double length, const std::vector<PathRow>& pull) {
    Scene scene = axis == 0 ? swatch(length, width) : swatch(width, length);
    SheetSpec& sheet = scene.sheets[0];
    sheet.clamps = {side(sheet, axis, -1), side(sheet, axis, 1, pull)};
    return scene;
}

// A trellis frame: each node of the border is led so that no yarn changes length. The work that the
// pins do over a small turn gives the shear stress, in N/m, at each of the angles.
inline std::vector<double> trellis_stress(
    const std::vector<double>& angles,
    const std::vector<std::string>& weave = MaterialSpec().weave) {
    Scene scene = swatch(0.021, 0.021);
    scene.solver = {.newton_iterations = 10,
                    .linear_iterations = 40,
                    .tolerance = 1e-8,
                    .linear_tolerance = 1e-3};
    SheetSpec& sheet = scene.sheets[0];
    sheet.material.weave = weave;
    const Lattice lattice = Lattice::of(sheet);
    constexpr double seconds_per_radian = 1 / (120 * 0.5 * degree);
    for (int node = 0; node < lattice.count(); ++node) {
        if (lattice.tributary(node, 0) * lattice.tributary(node, 1) >
            0.9 * lattice.span(0) * lattice.span(1))
            continue;
        const auto [x, y] = lattice.rest(node);
        HoldSpec& pin = sheet.pins.emplace_back(HoldSpec{{x, y, x, y}, {}});
        for (int step = 1; step <= 80; ++step) {
            const double angle = step * 0.5 * degree;
            pin.path.push_back(
                {angle * seconds_per_radian, y * std::sin(angle), y * (std::cos(angle) - 1), 0});
        }
    }
    World world(scene, {});
    std::vector<double> stresses;
    for (const double angle : angles) {
        run_until(world, angle * seconds_per_radian);
        const SheetReport report = first_sheet(world);
        double torque = 0;
        for (std::size_t k = 0; k < sheet.pins.size(); ++k) {
            torque += dot(report.pins[k].reaction, Vec3d{std::cos(angle), -std::sin(angle), 0}) *
                      sheet.pins[k].rect[1];
        }
        stresses.push_back(torque / (sheet.size[0] * sheet.size[1]));
    }
    return stresses;
}

// Every second yarn is cut on one line and the rest on another, so only friction joins the two
// ends. They are pulled slowly for 4 s, and then apart.
inline Scene lapped_strip(int axis, double lap) {
    Scene scene = strip(axis, 0.021, 0.07, {row_along(axis, 4, 0.004), row_along(axis, 5, 0.04)});
    SheetSpec& sheet = scene.sheets[0];
    sheet.yarns_per_span = {6, 6};
    for (int first = 0; first < 2; ++first) {
        CutoutSpec cut = {{-1, -1, 1, 1}, {0, 0}, first};
        cut.rect[axis] = cut.rect[axis + 2] = (first - 0.5) * lap;
        cut.every[1 - axis] = 2;
        sheet.cutouts.push_back(cut);
    }
    return scene;
}

}  // namespace tatter::test
