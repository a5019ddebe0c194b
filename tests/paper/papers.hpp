// Small scenes of simulated paper, and measurements on them.
#pragma once

#include "math/rotation.hpp"
#include "scene/papers.hpp"
#include "world/scenes.hpp"

namespace tatter::test {

inline constexpr double gravity = 9.81;

// Upright, in still air.
inline Scene paper(const Pair& size, const std::array<int, 2>& grid,
                   const char* material = "office-paper") {
    Scene scene;
    SheetSpec& sheet = scene.sheets.emplace_back();
    sheet.size = size;
    sheet.grid = grid;
    sheet.material = paper_material(material).value_or(MaterialSpec{});
    return scene;
}

inline Scene a4() {
    return paper({0.21, 0.297}, {15, 21});
}

inline Scene afloat(Scene scene) {
    scene.gravity = {0, 0, 0};
    scene.air.density = 0;
    return scene;
}

inline HoldSpec pin_at(double x, double y) {
    return {{x, y, x, y}, {}};
}

inline ColliderSpec ground(double height = 0, double friction = 0.4) {
    ColliderSpec plane;
    plane.point = {0, height, 0};
    plane.friction = friction;
    return plane;
}

// Tests run side by side, so each takes one core.
inline WorldOptions one_thread() {
    return on(Backend::cpu, 1);
}

inline const PaperSurface& shown(World& world, int sheet = 0) {
    return *std::get<const PaperSurface*>(world.snapshot().sheets[sheet]);
}

// Of the triangles in sheet coordinates.
inline double shown_area(const PaperSurface& paper) {
    double area = 0;
    for (const auto& [a, b, c] : paper.triangles) {
        const auto from_a = [&, first = a](std::uint32_t to, int axis) {
            return double{paper.vertices[to].at[axis]} - paper.vertices[first].at[axis];
        };
        area += ((from_a(b, 0) * from_a(c, 1)) - (from_a(b, 1) * from_a(c, 0))) / 2;
    }
    return area;
}

}  // namespace tatter::test
