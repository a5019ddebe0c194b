// The mesh of a strip: the free paper, the outer wrap, and the roll's ends and tube.
#pragma once

#include "sheet/paper_surface.hpp"
#include "strip/placement.hpp"
#include "strip/strip.hpp"

namespace tatter::strip {

// The roll's share of the mesh is bounded, however many turns it has.
void build_surface(const Strip& strip, const Placement& placement, PaperSurface& surface);

}  // namespace tatter::strip
