#include "checks.hpp"

#include <algorithm>
#include <span>

#include "support/triangles.hpp"

namespace tatter::test {
namespace {

void expect(bool holds, int sheet, const char* otherwise) {
    if (!holds) throw Fault("sheet " + std::to_string(sheet) + " " + otherwise);
}

bool all_finite(const float* values, std::size_t count) {
    return std::all_of(values, values + count, [](float value) { return std::isfinite(value); });
}

Vec3d position_of(const tt_mesh& mesh, std::size_t vertex) {
    const float* const at = mesh.positions + (3 * vertex);
    return {at[0], at[1], at[2]};
}

// The triangles of whole cells. A cell of paper that a crack runs through is drawn in parts, with
// vertices that are no nodes, and docs/simulated-paper.md says that it does not collide.
void add_whole_cells(const tt_mesh& mesh, const PlottedSheet& sheet, int first_vertex,
                     std::vector<Triangle>& triangles) {
    std::vector<char> is_node(mesh.vertex_count, 1);
    if (sheet.kind == PlottedSheet::Kind::paper) {
        std::vector<char> taken(static_cast<std::size_t>(sheet.grid[0]) * sheet.grid[1]);
        for (std::size_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
            const double x = mesh.uvs[2 * vertex] * (sheet.grid[0] - 1.0);
            const double y = mesh.uvs[(2 * vertex) + 1] * (sheet.grid[1] - 1.0);
            is_node[vertex] =
                std::hypot(x - std::round(x), y - std::round(y)) < 1e-5 &&
                std::exchange(taken.at((std::lround(y) * sheet.grid[0]) + std::lround(x)), 1) == 0;
        }
    }
    const std::span corners(mesh.indices, mesh.index_count);
    for (std::size_t at = 0; at + 6 <= corners.size(); at += 3) {
        const std::span cell = corners.subspan(at, 6);
        if (cell[0] != cell[3] || cell[2] != cell[4] ||
            !std::ranges::all_of(cell, [&](std::uint32_t vertex) { return is_node[vertex] != 0; }))
            continue;
        for (const int first : {0, 3}) {
            Triangle& triangle = triangles.emplace_back();
            for (int k = 0; k < 3; ++k) {
                triangle.nodes[k] = first_vertex + static_cast<int>(cell[first + k]);
                triangle.at[k] = position_of(mesh, cell[first + k]);
            }
        }
        at += 3;
    }
}

void add_pinned(const tt_mesh& mesh, const PlottedSheet& sheet, std::vector<Vec3d>& pinned) {
    using enum PlottedSheet::Pins;
    for (std::size_t vertex = 0; vertex < mesh.vertex_count && sheet.pins != none; ++vertex) {
        const bool on_side = abs(mesh.uvs[2 * vertex] - 0.5) > 0.4999;
        const double v = mesh.uvs[(2 * vertex) + 1];
        if ((v > 0.9999 && (on_side || sheet.pins != corners)) ||
            (v < 0.0001 && sheet.pins == top_and_bottom))
            pinned.push_back(position_of(mesh, vertex));
    }
}

// Whether a pin or a collider is within the triangle's own size of it.
bool is_forced(const Triangle& triangle, const std::vector<Vec3d>& pinned, const Plot& plot,
               const std::vector<tt_vec3>& solids) {
    const Vec3d middle = (triangle.low + triangle.high) / 2.0;
    const double reach = 1.5 * length(triangle.high - triangle.low);
    for (std::size_t i = 0; i < solids.size(); ++i) {
        const Vec3d from_solid = middle - Vec3d{solids[i].x, solids[i].y, solids[i].z};
        const double radius = plot.colliders[i].radius;
        if ((radius > 0 ? length(from_solid) - radius : from_solid.y) < reach) return true;
    }
    return std::ranges::any_of(pinned,
                               [&](const Vec3d& pin) { return length(pin - middle) < reach; });
}

}  // namespace

Checker::Checker(const World& world, const Plot& plot) : world_(world), plot_(plot) {
    for (int sheet = 0; const PlottedSheet& plotted : plot.sheets)
        densities_.push_back(world.info(sheet++).mass / (plotted.size[0] * plotted.size[1]));
}

void Checker::check_mass(int sheet) const {
    const auto [width, height] = plot_.sheets[sheet].size;
    const double share = world_.info(sheet).mass / (densities_[sheet] * width * height);
    expect(abs(share - 1) < 1e-4, sheet, "has lost or gained mass");
}

// It lies in the plane of y and z. It may have torn at any perforation, so no piece spans one.
bool Checker::strip_crosses(int sheet) const {
    constexpr int in_panel = 32;
    const double paper = plot_.sheets[sheet].size[1];
    std::vector<tt_vec3> points(std::lround(paper / Plot::panel) * in_panel);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double along = (static_cast<double>(i) + 0.5) * Plot::panel / in_panel;
        points[i] = world_.probe(sheet, {0, along - (paper / 2)});
    }
    const auto straddles = [&](std::size_t line, std::size_t other) {
        const tt_vec3& from = points[line - 1];
        const auto side = [&](const tt_vec3& point) {
            return ((points[line].y - from.y) * (point.z - from.z)) -
                   ((points[line].z - from.z) * (point.y - from.y));
        };
        return line % in_panel != 0 && side(points[other - 1]) * side(points[other]) < -1e-24;
    };
    for (std::size_t a = 1; a < points.size(); ++a) {
        for (std::size_t b = a + 2; b < points.size(); ++b) {
            if (straddles(a, b) && straddles(b, a)) return true;
        }
    }
    return false;
}

Crossing Checker::check(const std::vector<tt_vec3>& solids) {
    std::vector<Triangle> triangles;
    std::vector<Vec3d> pinned;
    int vertices = 0;
    Crossing found = Crossing::none;
    for (int sheet = 0; std::cmp_less(sheet, plot_.sheets.size()); ++sheet) {
        const tt_mesh mesh = world_.mesh(sheet);
        expect(all_finite(mesh.positions, 3 * mesh.vertex_count) &&
                   all_finite(mesh.normals, 3 * mesh.vertex_count) &&
                   all_finite(mesh.uvs, 2 * mesh.vertex_count),
               sheet, "has a mesh that is not finite");
        check_mass(sheet);
        if (plot_.sheets[sheet].kind == PlottedSheet::Kind::strip) {
            if (!tangled_ && strip_crosses(sheet)) found = Crossing::of_strip;
            continue;
        }
        add_whole_cells(mesh, plot_.sheets[sheet], vertices, triangles);
        add_pinned(mesh, plot_.sheets[sheet], pinned);
        vertices += static_cast<int>(mesh.vertex_count);
    }
    if (tangled_) return Crossing::none;
    for_each_crossing(triangles, [&](const Triangle& a, const Triangle& b) {
        if (is_forced(a, pinned, plot_, solids) || is_forced(b, pinned, plot_, solids)) {
            found = Crossing::forced;
        } else if (found == Crossing::none) {
            found = Crossing::in_step;
        }
    });
    tangled_ = found != Crossing::none;
    return found;
}

}  // namespace tatter::test
