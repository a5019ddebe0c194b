#include "field/picking.hpp"

#include "field/sheet_mesh.hpp"
#include "math/ray.hpp"

namespace tatter {
namespace {

// Waves and pleats stretch a sheet a little, so its sphere is wider than its diagonal.
bool passes_near(const FieldSheetView& sheet, const Vec3d& origin, const Vec3d& toward) {
    const double radius = sheet.scale * ((0.6 * std::hypot(sheet.size[0], sheet.size[1])) +
                                         (0.6 * sheet.paper->unit));
    return length(cross(probe(sheet, {0, 0}) - origin, toward)) < radius;
}

}  // namespace

std::optional<FieldHit> pick_sheet(const FieldView& field, const Vec3d& origin,
                                   const Vec3d& direction, int except) {
    std::vector<int> near;
    for (int i = 0; i < static_cast<int>(field.sheets.size()); ++i) {
        const FieldSheetView& sheet = field.sheets[i];
        if (sheet.entry >= 0 && i != except && passes_near(sheet, origin, normalized(direction))) {
            near.push_back(i);
        }
    }
    constexpr double most_cells = 20'000;
    const int segments =
        clamp(static_cast<int>(sqrt(most_cells / (static_cast<double>(near.size()) + 1))), 2, 48);
    std::optional<FieldHit> nearest;
    for (const int index : near) {
        const PaperSurface surface = surface_of(field.sheets[index], segments);
        for (const auto& triangle : surface.triangles) {
            const auto corner = [&](int k) { return surface.vertices[triangle[k]]; };
            const std::optional<TriangleHit> hit = ray_meets(
                origin, direction, {corner(0).position, corner(1).position, corner(2).position});
            if (!hit || (nearest && nearest->distance <= hit->distance)) continue;
            nearest = {index, {}, hit->distance};
            for (int k = 0; k < 3; ++k) {
                nearest->at[0] += hit->weights[k] * corner(k).at[0];
                nearest->at[1] += hit->weights[k] * corner(k).at[1];
            }
        }
    }
    return nearest;
}

}  // namespace tatter
