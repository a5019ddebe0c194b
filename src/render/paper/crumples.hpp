// Where simulated paper is drawn as crumpled, and the frame that its facets keep to.
#pragma once

#include <vector>

#include "sheet/paper_surface.hpp"

namespace tatter::render::paper {

// From 0 to 1 for each vertex. A bend along one of the sheet's creases is a clean fold and does not
// count. Any other also marks the paper beside it.
std::vector<float> crumpling_of(const PaperSurface& paper);

// The rows are three axes at right angles that turn with the sheet as a whole.
Mat3d body_frame(const PaperSurface& paper);

}  // namespace tatter::render::paper
