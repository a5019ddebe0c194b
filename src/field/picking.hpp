// Which sheet of a field a ray meets.
#pragma once

#include "field/field.hpp"

namespace tatter {

// A backing is never met, and neither is sheet `except`.
std::optional<FieldHit> pick_sheet(const FieldView& field, const Vec3d& origin,
                                   const Vec3d& direction, int except);

}  // namespace tatter
