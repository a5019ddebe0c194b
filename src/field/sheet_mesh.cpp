#include "field/sheet_mesh.hpp"

#include "shape/mapping.hpp"
#include "sheet/posing.hpp"

namespace tatter {

PaperSurface surface_of(const FieldSheetView& sheet, int most_segments) {
    const shape::Outline flat = sheet.outline();
    shape::Segments segments = shape::standard_segments({&sheet.pose.stack, 1}, flat);
    for (int& count : segments) count = min(count, most_segments);
    shape::Points points = shape::flat_grid(flat, segments);
    PaperSurface surface = flat_surface(points, segments, sheet.paper->unit);
    shape::map_simd(shape::Program(sheet.pose.stack, flat, sheet.pose.time), points);
    place_vertices(surface, points, sheet.pose, sheet.paper->unit * sheet.scale);
    surface.creases = sheet.creases;
    return surface;
}

int segments_to_export(const FieldView& field) {
    constexpr double most_cells = 2e6;
    const double each = most_cells / static_cast<double>(max<std::size_t>(field.sheets.size(), 1));
    return min(static_cast<int>(sqrt(each)), 128);
}

Vec3d probe(const FieldSheetView& sheet, const Pair& at) {
    const shape::Outline flat = sheet.outline();
    const double unit = sheet.paper->unit;
    return sheet.to_world(shape::Program(sheet.pose.stack, flat, sheet.pose.time)
                              .map(shape::flat_point(flat, {at[0] / unit, at[1] / unit}))
                              .position);
}

}  // namespace tatter
