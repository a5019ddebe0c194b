// What posed and simulated paper share in running a stack of deformers.
#pragma once

#include <vector>

#include "scene/scene.hpp"
#include "shape/mapping.hpp"
#include "shape/player.hpp"
#include "sheet/paper_surface.hpp"
#include "solve/backend.hpp"

namespace tatter {

shape::Player player_for(const SheetSpec& sheet);
// The same, carrying on from another at this time.
shape::Player player_after(const shape::Player& old, const SheetSpec& sheet, double time);
shape::Mapper mapper_for(const BackendOptions& options);

// The sheet's `creaseLines`, and then the marks of a shape::Moment.
std::vector<ShadedCrease> shaded_creases(const SheetSpec& sheet,
                                         const std::vector<shape::Crease>& marks);

}  // namespace tatter
