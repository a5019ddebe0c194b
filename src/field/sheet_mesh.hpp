// One sheet of a field, bent on the CPU.
#pragma once

#include "sheet/field_view.hpp"

namespace tatter {

// On the grid that its stack needs, for an exporter.
PaperSurface surface_of(const FieldSheetView& sheet);

// Where the point at these sheet coordinates is. Both are in metres.
Vec3d probe(const FieldSheetView& sheet, const Pair& at);

}  // namespace tatter
