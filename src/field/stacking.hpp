// Keeps bent sheets that lie on each other from passing through each other.
#pragma once

#include <span>
#include <vector>

#include "sheet/field_view.hpp"

namespace tatter {

// How far (m) each sheet must move along the unit vector `up` to be `gap` clear of the dozen before
// it. The result changes smoothly as the sheets do.
std::vector<double> stacking_lifts(std::span<const FieldSheetView> sheets, const Vec3d& up,
                                   double gap);

}  // namespace tatter
