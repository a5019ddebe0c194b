// Wavefront OBJ meshes.
#pragma once

#include <string>

#include "scene/scene.hpp"
#include "sheet/snapshot.hpp"

namespace tatter {

// An object for each sheet, in the scene's `file_unit`. Triangles face the sheet's front, and
// texture coordinates run from 0 to 1 over the sheet. Paper has normals too. Of cloth, whole cells
// that still have material are triangles, and linked spans that border none of them are lines;
// nodes that neither uses are left out.
std::string encode_obj(const Scene& scene, const Snapshot& snapshot);

}  // namespace tatter
