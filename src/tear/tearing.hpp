// Decides where paper tears.
#pragma once

#include "tear/driving_force.hpp"

namespace tatter::tear {

// Nicks the sheet's edge wherever a perforation runs out of it.
void open_perforations(const SheetSpec& sheet, Cracks& cracks);

// Moves on each tip that releases more energy than the paper takes to tear (Griffith's rule), the
// way that releases most, and starts a crack where sound paper is pulled past its strength.
// Returns whether anything tore.
bool tear_further(const SheetSpec& sheet, const Loading& loading, Cracks& cracks);

}  // namespace tatter::tear
