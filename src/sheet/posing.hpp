// The surface of a sheet that a stack of deformers alone has shaped.
#pragma once

#include <vector>

#include "scene/finish.hpp"
#include "scene/tuples.hpp"
#include "shape/grid.hpp"
#include "sheet/paper_surface.hpp"

namespace tatter {

// The triangles and the sheet coordinates of shape::flat_grid. `unit` is its unit in metres.
PaperSurface flat_surface(const shape::Points& flat, const shape::Segments& segments, double unit);

// Moves the vertices to the same points once they have been shaped.
void place_vertices(PaperSurface& surface, const shape::Points& shaped, const PaperPose& pose,
                    double unit);

// The `creaseLines` of a sheet of this size (m), and then the marks of a shape::Moment.
std::vector<ShadedCrease> shaded_creases(const FinishSpec& finish, const Pair& size, double unit,
                                         const std::vector<shape::Crease>& marks);

}  // namespace tatter
