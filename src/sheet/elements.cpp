#include "sheet/elements.hpp"

namespace tatter {
namespace {

bool is_shown(const Surface& sheet, int x, int y) {
    return sheet.node(x, y).attachment != Attachment::retired;
}

// A cell's crossings start in the middle of the block of its bottom left node.
bool has_material(const Surface& sheet, int x, int y) {
    const auto [ends, picks] = sheet.yarns_per_span;
    for (int pick = picks / 2; pick < picks + (picks / 2); ++pick) {
        for (int end = ends / 2; end < ends + (ends / 2); ++end) {
            const Crossing& crossing = sheet.crossing((x * ends) + end, (y * picks) + pick);
            if (crossing.warp > 0 || crossing.weft > 0) {
                return true;
            }
        }
    }
    return false;
}

bool is_face(const Surface& sheet, int x, int y) {
    return x >= 0 && y >= 0 && x + 1 < sheet.grid[0] && y + 1 < sheet.grid[1] &&
           sheet.node(x, y).intact_cell && is_shown(sheet, x, y) && is_shown(sheet, x + 1, y) &&
           is_shown(sheet, x, y + 1) && is_shown(sheet, x + 1, y + 1) && has_material(sheet, x, y);
}

}  // namespace

Elements elements_of(const Surface& sheet) {
    const auto [across, up] = sheet.grid;
    Elements elements;
    for (int y = 0; y < up; ++y) {
        for (int x = 0; x < across; ++x) {
            const int here = (y * across) + x;
            const int above = here + across;
            if (is_face(sheet, x, y)) {
                elements.triangles.push_back({here, here + 1, above + 1});
                elements.triangles.push_back({here, above + 1, above});
            } else if (is_shown(sheet, x, y)) {
                const auto [right_linked, up_linked] = sheet.node(x, y).linked;
                if (right_linked && x + 1 < across && is_shown(sheet, x + 1, y) &&
                    !is_face(sheet, x, y - 1)) {
                    elements.lines.push_back({here, here + 1});
                }
                if (up_linked && y + 1 < up && is_shown(sheet, x, y + 1) &&
                    !is_face(sheet, x - 1, y)) {
                    elements.lines.push_back({here, above});
                }
            }
        }
    }
    return elements;
}

}  // namespace tatter
