// Fields for tests, which measure them in page units.
#pragma once

#include <string>

#include "field/field.hpp"
#include "field/sheet_mesh.hpp"
#include "scene/load.hpp"

namespace tatter::test {

inline constexpr double unit = shape::page_unit;

// `keys` are those of a `.field` file. Its sheets are in place from the start, unless they say.
inline Scene field_scene(const std::string& keys) {
    const bool enters = keys.find("entrance") != std::string::npos;
    return parse_scene("{" + keys + (enters ? "}" : R"(, "entrance": "none"})"), "test.field");
}

inline Field field_of(const std::string& keys) {
    return Field(field_scene(keys).field);
}

// Where the point at these shares of a sheet, from its centre, now is.
inline Vec3d point_of(Field& field, int sheet, double across = 0, double up = 0) {
    const FieldSheetView& view = field.view().sheets.at(sheet);
    return probe(view, {across * view.size[0], up * view.size[1]}) / unit;
}

inline void play(Field& field, double seconds) {
    for (long step = 0; step < std::lround(120 * seconds); ++step) field.step(1.0 / 120);
}

}  // namespace tatter::test
