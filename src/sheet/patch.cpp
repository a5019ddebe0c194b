#include "sheet/patch.hpp"

#include <algorithm>
#include <cmath>

namespace tatter {
namespace {

int nearest_node(const Lattice& lattice, const Pair& point) {
    const auto along = [&](int axis) {
        return clamp(static_cast<int>(std::lround(lattice.place_of(axis, point[axis]))), 0,
                     lattice.nodes[axis] - 1);
    };
    return lattice.index(along(0), along(1));
}

}  // namespace

bool has_material(const Lattice& lattice, const Surface& surface, const Pair& point,
                  const Pair& reach) {
    const auto crossing = [&](int axis, double side) {
        const double at =
            lattice.crossing_at(axis, lattice.place_of(axis, point[axis] + (side * reach[axis])));
        return clamp(static_cast<int>(std::lround(at)), 0, lattice.crossings(axis) - 1);
    };
    for (int pick = crossing(1, -1); pick <= crossing(1, 1); ++pick) {
        for (int end = crossing(0, -1); end <= crossing(0, 1); ++end) {
            if (surface.crossing(end, pick).warp > 0 || surface.crossing(end, pick).weft > 0)
                return true;
        }
    }
    return false;
}

std::vector<PatchNode> patch_at(const Lattice& lattice, const Links& links, const Surface& surface,
                                const Pair& point, double radius) {
    constexpr double aim = 1e-3;  // m by which a fingertip may miss a yarn
    const int seed = nearest_node(lattice, point);
    if (surface.nodes[seed].attachment == Attachment::retired ||
        !has_material(lattice, surface, point, {aim, aim})) {
        return {};
    }
    const auto distance = [&](int node) {
        return std::hypot(lattice.rest(node)[0] - point[0], lattice.rest(node)[1] - point[1]);
    };
    std::vector<int> reached = {seed};
    std::vector<bool> seen(lattice.count());
    seen[seed] = true;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for_each_linked(lattice, links, reached[next], [&](int neighbour) {
            if (seen[neighbour] || distance(neighbour) > 1.5 * radius) return;
            seen[neighbour] = true;
            reached.push_back(neighbour);
        });
    }
    const Pair own_block = {0.499 * lattice.span(0), 0.499 * lattice.span(1)};
    std::vector<PatchNode> patch = {{seed, 1}};
    for (const int node : reached) {
        const double weight = 1 - smoothstep(radius / 2, radius, distance(node));
        const bool beside =
            length(surface.nodes[node].position - surface.nodes[seed].position) < 1.5 * radius;
        if (node != seed && weight > 0 && beside &&
            has_material(lattice, surface, lattice.rest(node), own_block)) {
            patch.push_back({node, weight});
        }
    }
    return patch;
}

Vec3d position_at(const Lattice& lattice, const Surface& surface, const Pair& point) {
    const int nearest = nearest_node(lattice, point);
    const auto position = [&](int node) { return vec_cast<double>(surface.nodes[node].position); };
    const auto linked = [&](int node, int axis, int side) {
        const int start = side > 0 ? node : node - lattice.pitch(axis);
        return start >= 0 && surface.nodes[start].linked[axis];
    };
    Vec3d result = position(nearest);
    std::array<int, 2> toward = {};  // from the nearest node's index to those on the point's side
    double corner_share = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double offset = lattice.place_of(axis, point[axis]) - lattice.place(nearest, axis);
        const int near_side = offset < 0 ? -1 : 1;
        const int side = linked(nearest, axis, near_side) ? near_side : -near_side;
        toward[axis] = side * lattice.pitch(axis);
        corner_share *= offset * side;
        if (linked(nearest, axis, side))
            result += (position(nearest + toward[axis]) - position(nearest)) * (offset * side);
    }
    const int cell = nearest + min(toward[0], 0) + min(toward[1], 0);
    if (cell >= 0 && surface.nodes[cell].intact_cell) {
        result += (position(nearest + toward[0] + toward[1]) - position(nearest + toward[0]) -
                   position(nearest + toward[1]) + position(nearest)) *
                  corner_share;
    }
    return result;
}

}  // namespace tatter
