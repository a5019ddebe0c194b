// Small scenes and measurements that the tests of the world share.
#pragma once

#include <cmath>
#include <cstdlib>

#include "scene/scene.hpp"
#include "world/sheet.hpp"
#include "world/world.hpp"

namespace tatter::test {

// Sound denim with no scatter, in a vacuum with no gravity.
inline Scene swatch(double width, double height) {
    Scene scene;
    scene.gravity = {0, 0, 0};
    scene.air.density = 0;
    SheetSpec& sheet = scene.sheets.emplace_back();
    sheet.size = {width, height};
    sheet.material.scatter = 0;
    return scene;
}

// The whole of one side: -1 or 1 along an axis.
inline HoldSpec side(const SheetSpec& sheet, int axis, int sign, std::vector<PathRow> path = {}) {
    HoldSpec hold = {{-1, -1, 1, 1}, std::move(path)};
    hold.rect[axis] = hold.rect[axis + 2] = sign * sheet.size[axis] / 2;
    return hold;
}

inline PathRow row_along(int axis, double time, double distance) {
    PathRow row = {time, 0, 0, 0};
    row[1 + axis] = distance;
    return row;
}

// A small worn panel in a frame, which a hand rips open.
inline Scene small_tear() {
    Scene scene = swatch(0.12, 0.1);
    scene.gravity = {0, 0, -9.81};
    scene.air = {};
    SheetSpec& sheet = scene.sheets[0];
    sheet.material.scatter = 1;
    sheet.wear.amount = 1;
    sheet.frame = {2, {0.025, -0.002}, 0.06, 0.0025};
    sheet.grabs = {
        {.at = {0.005, 0}, .start = 0.05, .path = {{0.35, -0.08, 0, 0.04}}, .release = 0.45}};
    return scene;
}

inline WorldOptions on(Backend backend, int threads = 0) {
    WorldOptions options;
    options.solver = {backend, threads, nullptr};
    return options;
}

inline void run_until(World& world, double time) {
    while (world.time() < time - 1e-9) world.step();
}

inline SheetReport first_sheet(World& world) {
    return world.report().sheets[0];
}

inline float farthest_apart(const Surface& a, const Surface& b) {
    float farthest = 0;
    for (std::size_t node = 0; node < a.nodes.size(); ++node) {
        const float distance = length(a.nodes[node].position - b.nodes[node].position);
        if (!std::isfinite(distance)) return distance;
        farthest = max(farthest, distance);
    }
    return farthest;
}

// The mass-weighted mean of value(node) over one piece.
template <class Value>
Vec3d mean_over_piece(World& world, int piece, const Value& value) {
    const Lattice& lattice = world.sheet(0).lattice();
    Vec3d sum;
    double area = 0;
    for (int node = 0; node < lattice.count(); ++node) {
        if (world.surface(0).nodes[node].piece != piece) continue;
        const double own = lattice.tributary(node, 0) * lattice.tributary(node, 1);
        sum += vec_cast<double>(value(node)) * own;
        area += own;
    }
    return sum / area;
}

inline Vec3d centre_of(World& world, int piece) {
    return mean_over_piece(world, piece,
                           [&](int node) { return world.surface(0).nodes[node].position; });
}

inline Vec3d velocity_of(World& world, int piece) {
    const std::vector<Vec3f> velocities = world.sheet(0).velocities();
    return mean_over_piece(world, piece, [&](int node) { return velocities[node]; });
}

inline int piece_at(World& world, const Pair& point) {
    const Lattice& lattice = world.sheet(0).lattice();
    const auto place = [&](int axis) {
        return static_cast<int>(std::lround(lattice.place_of(axis, point[axis])));
    };
    return world.surface(0).node(place(0), place(1)).piece;
}

}  // namespace tatter::test
