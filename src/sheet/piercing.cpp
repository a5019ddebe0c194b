#include "sheet/piercing.hpp"

#include <algorithm>

namespace tatter {
namespace {

// A node is known by the address of its position.
using Corners = std::array<const Vec3f*, 3>;

// Not ray_meets, which counts a touch, and whose answer for an edge in the plane is rounding.
bool has_edge_through(const Corners& edges, const Corners& face) {
    const Vec3d origin = vec_cast<double>(*face[0]);
    const Vec3d u = vec_cast<double>(*face[1]) - origin;
    const Vec3d v = vec_cast<double>(*face[2]) - origin;
    const Vec3d normal = cross(u, v);
    for (int k = 0; k < 3; ++k) {
        const Vec3f* const end = edges[(k + 1) % 3];
        if (std::ranges::count(face, edges[k]) + std::ranges::count(face, end) > 0) continue;
        const Vec3d from = vec_cast<double>(*edges[k]) - origin;
        const Vec3d to = vec_cast<double>(*end) - origin;
        const double height = dot(from, normal);
        if (height * dot(to, normal) >= 0) continue;
        const Vec3d hit = from + ((to - from) * (height / (height - dot(to, normal))));
        const double along_u = dot(cross(hit, v), normal);
        const double along_v = dot(cross(u, hit), normal);
        if (along_u > 0 && along_v > 0 && along_u + along_v < dot(normal, normal)) return true;
    }
    return false;
}

// Boxes around blocks of cells, which are halved in the material.
class CellTree {
public:
    static constexpr int nothing = -1;

    // Of the cells from `first` up to `end`.
    int add_block(const PlacedCells& sheet, std::array<int, 2> first, std::array<int, 2> end) {
        const int axis = end[0] - first[0] >= end[1] - first[1] ? 0 : 1;
        if (end[axis] - first[axis] == 1) return add_cell(sheet, first[0], first[1]);
        std::array lower_end = end;
        std::array upper_first = first;
        lower_end[axis] = upper_first[axis] = (first[axis] + end[axis]) / 2;
        const int lower = add_block(sheet, first, lower_end);
        return join(lower, add_block(sheet, upper_first, end));
    }

    int join(int a, int b) {
        if (a == nothing || b == nothing) return max(a, b);
        boxes_.push_back(
            {min(boxes_[a].low, boxes_[b].low), max(boxes_[a].high, boxes_[b].high), {a, b}});
        return static_cast<int>(boxes_.size()) - 1;
    }

    // Any two cells are in different halves of just one box.
    bool is_pierced() const {
        return std::ranges::any_of(boxes_, [&](const Box& box) {
            return !box.is_cell() && meet(box.half[0], box.half[1]);
        });
    }

private:
    struct Box {
        Vec3f low;
        Vec3f high;
        std::array<int, 2> half = {nothing, nothing};
        const Vec3f* lower_row = nullptr;  // of a cell: its two corners in each
        const Vec3f* upper_row = nullptr;

        bool is_cell() const { return lower_row != nullptr; }
        // With the solver's diagonal.
        std::array<Corners, 2> triangles() const {
            return {
                {{lower_row, lower_row + 1, upper_row + 1}, {lower_row, upper_row + 1, upper_row}}};
        }
    };

    int add_cell(const PlacedCells& sheet, int x, int y) {
        const int width = sheet.nodes[0];
        const int node = (y * width) + x;
        if (sheet.whole[node] == 0) return nothing;
        const Vec3f* const lower = &sheet.positions[node];
        const Vec3f* const upper = lower + width;
        boxes_.push_back({.low = min(min(lower[0], lower[1]), min(upper[0], upper[1])),
                          .high = max(max(lower[0], lower[1]), max(upper[0], upper[1])),
                          .lower_row = lower,
                          .upper_row = upper});
        return static_cast<int>(boxes_.size()) - 1;
    }

    bool meet(int first, int second) const {
        const Box& a = boxes_[first];
        const Box& b = boxes_[second];
        const Vec3f gap = max(a.low - b.high, b.low - a.high);
        if (max(gap.x, max(gap.y, gap.z)) > 0) return false;
        // Swapping them divides each in turn.
        if (!a.is_cell()) return meet(second, a.half[0]) || meet(second, a.half[1]);
        if (!b.is_cell()) return meet(second, first);
        for (const Corners& one : a.triangles()) {
            for (const Corners& other : b.triangles()) {
                if (has_edge_through(one, other) || has_edge_through(other, one)) return true;
            }
        }
        return false;
    }

    std::vector<Box> boxes_;
};

}  // namespace

bool any_cell_is_pierced(std::span<const PlacedCells> sheets) {
    CellTree tree;
    int all = CellTree::nothing;
    for (const PlacedCells& sheet : sheets) {
        const auto [width, height] = sheet.nodes;
        all = tree.join(all, tree.add_block(sheet, {0, 0}, {width - 1, height - 1}));
    }
    return tree.is_pierced();
}

}  // namespace tatter
