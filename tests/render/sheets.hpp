// Surfaces made by hand, with no solver.
#pragma once

#include "sheet/surface.hpp"

namespace tatter {

inline constexpr float test_span = 0.004f;  // m
inline constexpr int test_yarns = 8;        // a span, each way

// Sound 3/1 twill of `spans` by `spans` cells, centred on the origin and facing +z.
inline Surface flat_sheet(int spans) {
    Surface sheet;
    const float side = static_cast<float>(spans) * test_span;
    sheet.size = {side, side};
    sheet.grid = {spans + 1, spans + 1};
    sheet.yarns_per_span = {test_yarns, test_yarns};
    sheet.weave.rows = {"1110", "0111", "1011", "1101"};
    sheet.thickness = 0.7e-3f;
    sheet.warp_section = {1.4f, 0.52f};
    sheet.weft_section = {0.8f, 0.32f};
    sheet.linear_density = {60e-6f, 84e-6f};
    for (int y = 0; y <= spans; ++y) {
        for (int x = 0; x <= spans; ++x) {
            SurfaceNode& node = sheet.nodes.emplace_back();
            node.position = {(static_cast<float>(x) * test_span) - (side / 2),
                             (static_cast<float>(y) * test_span) - (side / 2), 0};
            node.linked = {x < spans, y < spans};
            node.intact_cell = x < spans && y < spans;
        }
    }
    sheet.crossings.assign(static_cast<std::size_t>(sheet.ends()) * sheet.picks(),
                           {255, 255, 0, 0});
    return sheet;
}

// The same with the yarns of 12 oz denim: warps 0.38 mm apart, and picks 0.58 mm.
inline Surface denim_sheet(int spans) {
    Surface sheet = flat_sheet(spans);
    const std::array scale = {0.38e-3f * test_yarns / test_span, 0.58e-3f * test_yarns / test_span};
    for (int axis = 0; axis < 2; ++axis) {
        sheet.size[axis] *= scale[axis];
        for (SurfaceNode& node : sheet.nodes) node.position[axis] *= scale[axis];
    }
    sheet.warp_section = {0.70f / 0.38f, 0.26f / 0.38f};
    sheet.weft_section = {0.40f / 0.58f, 0.16f / 0.58f};
    return sheet;
}

// Calls `change(node, x, y)` for every node.
template <class Change>
void change_nodes(Surface& sheet, Change change) {
    for (int y = 0; y < sheet.grid[1]; ++y) {
        for (int x = 0; x < sheet.grid[0]; ++x) {
            change(sheet.nodes[(y * sheet.grid[0]) + x], x, y);
        }
    }
}

// Calls `change(crossing)` for those in a rectangle of sheet coordinates, in metres.
template <class Change>
void change_crossings(Surface& sheet, std::array<float, 4> rect, Change change) {
    const auto place = [](int index, int count) {
        return (static_cast<float>(index) + 0.5f - (static_cast<float>(count) / 2)) * test_span /
               test_yarns;
    };
    for (int pick = 0; pick < sheet.picks(); ++pick) {
        for (int end = 0; end < sheet.ends(); ++end) {
            const float x = place(end, sheet.ends());
            const float y = place(pick, sheet.picks());
            if (x > rect[0] && y > rect[1] && x < rect[2] && y < rect[3]) {
                change(sheet.crossings[(pick * sheet.ends()) + end]);
            }
        }
    }
    ++sheet.crossings_revision;
}

inline void cut_hole(Surface& sheet, std::array<float, 4> rect) {
    change_crossings(sheet, rect, [](Crossing& crossing) { crossing = {}; });
}

// Moves the nodes right of `column` by `gap` along x. The picks between break, or else slip.
inline void pull_apart(Surface& sheet, int column, float gap, bool broken) {
    change_nodes(sheet, [&](SurfaceNode& node, int x, int) {
        node.position.x += x > column ? gap : 0;
        if (x == column) {
            node.linked[0] = !broken;
            node.slip[0] = broken ? 0 : gap;
            node.intact_cell = false;
        }
    });
}

// Turns the sheet about the y axis, so that its front comes to face +x.
inline void turn(Surface& sheet, float radians) {
    for (SurfaceNode& node : sheet.nodes) {
        const Vec3f was = node.position;
        node.position.x = (was.x * std::cos(radians)) + (was.z * std::sin(radians));
        node.position.z = (was.z * std::cos(radians)) - (was.x * std::sin(radians));
    }
}

inline void shift(Surface& sheet, const Vec3f& offset) {
    for (SurfaceNode& node : sheet.nodes) {
        node.position += offset;
    }
}

}  // namespace tatter
