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
