// Lays a material's drawdown and threads out on a sheet.
#pragma once

#include "sheet/lattice.hpp"
#include "sheet/weave.hpp"

namespace tatter {

// The shortest repeat that puts end 1 and pick 1 at the material's first corner.
Weave lay_weave(const MaterialSpec& material, const Lattice& lattice);

}  // namespace tatter
