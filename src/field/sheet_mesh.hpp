// One sheet of a field, bent on the CPU.
#pragma once

#include <optional>
#include <vector>

#include "shape/grid.hpp"
#include "sheet/field_view.hpp"

namespace tatter {

// On the grid that its stack needs, with at most this many segments each way.
PaperSurface surface_of(const FieldSheetView& sheet, int most_segments = 128);

// The most segments each way with which the surfaces of a whole field are fit to be written out.
int segments_to_export(const FieldView& field);

// Where the point at these sheet coordinates is. Both are in metres.
Vec3d probe(const FieldSheetView& sheet, const Pair& at);

}  // namespace tatter
