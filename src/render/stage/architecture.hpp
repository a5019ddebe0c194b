// What stands still in a hall: columns and arches, what the banners hang from, and its plan.
#pragma once

#include <array>

#include "render/bake/raster.hpp"
#include "render/stage/solids.hpp"
#include "stage/view.hpp"

namespace tatter::render::hall {

// m. Threads end there even in a hall without a room.
double ceiling_of(const StageView& stage);

Solids architecture_of(const StageView& stage);

// The hall from above. Red is how much of the key reaches a place, which is darker away from the
// path, and green how much light the banners shed on it.
struct Plan {
    bake::Raster raster;
    std::array<float, 4> frame;  // the least x and z, and the shares of the raster in a metre
};

Plan plan_of(const StageView& stage);

}  // namespace tatter::render::hall
