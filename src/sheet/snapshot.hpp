// The sheets of a world at one moment.
#pragma once

#include <variant>
#include <vector>

#include "sheet/paper_surface.hpp"
#include "sheet/surface.hpp"

namespace tatter {

struct FieldView;
struct StageView;

using SheetView = std::variant<const Surface*, const PaperSurface*>;

struct Snapshot {
    double time = 0;                           // s
    std::vector<SheetView> sheets;             // in the scene's order
    std::vector<Vec3d> collider_offsets = {};  // m that each of the scene's has moved
    const FieldView* field = nullptr;
    const StageView* stage = nullptr;
};

}  // namespace tatter
