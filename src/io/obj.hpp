// Wavefront OBJ meshes.
#pragma once

#include <span>
#include <string>

#include "sheet/surface.hpp"

namespace tatter {

// An object for each sheet, in metres. Whole cells that still have material are triangles that
// face the sheet's front, and linked spans that border none of them are lines. Texture coordinates
// run from 0 to 1 over the sheet. Nodes that neither uses are left out.
std::string encode_obj(std::span<const Surface* const> sheets);

}  // namespace tatter
