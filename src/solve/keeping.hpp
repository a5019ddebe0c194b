// The fields that one step hands to the next, to an Archive and back.
#pragma once

#include "math/archive.hpp"
#include "solve/machine.hpp"

namespace tatter::solve {

// Those of all the sheets together. Region::keep has the rest.
void keep_shared(Machine& machine, const Layout& at, Archive& archive);

}  // namespace tatter::solve
