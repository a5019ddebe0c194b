// Forces that a scene applies to a sheet.
#pragma once

#include "sheet/body.hpp"
#include "solve/step.hpp"

namespace tatter {

// Adds the loads as they are at this time.
void ask_loads(const SheetSpec& spec, const Body& body, double time, solve::Holding& holding);

bool loads_change_between(const SheetSpec& spec, double from, double to);

}  // namespace tatter
