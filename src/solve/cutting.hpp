// Severs yarns between steps, on any machine.
#pragma once

#include <span>

#include "sheet/cut.hpp"
#include "solve/layout.hpp"
#include "solve/machine.hpp"

namespace tatter::solve {

// Leaves the yarns as a step that broke them would. Follow it with a run of recount_program.
void write_severings(Machine& machine, const Layout& at, std::span<const Severing> severings);

}  // namespace tatter::solve
