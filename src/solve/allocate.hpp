// Makes a Layout's arrays.
#pragma once

#include "solve/machine.hpp"

namespace tatter::solve {

// For the Layout of all the sheets. `held` is the most nodes that pins and hands will hold at once.
void allocate_shared(Layout& at, Machine& machine, int held, int obstacles);

// For a sheet's copy of that, once its grid, first row and material are set.
void allocate_own(Layout& at, Machine& machine, int obstacles);

}  // namespace tatter::solve
