// Gives a Layout its memory.
#pragma once

#include "solve/machine.hpp"

namespace tatter::solve {

// `at` arrives with its grid and bundles. `held` is the most nodes that pins and hands can hold.
void allocate(Layout& at, Machine& machine, int held);

}  // namespace tatter::solve
