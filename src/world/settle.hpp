// The shape in which a sheet comes to rest before anything is done to it.
#pragma once

#include "sheet/body.hpp"
#include "sheet/yarn_field.hpp"
#include "world/drape_cache.hpp"
#include "world/world.hpp"

namespace tatter {

// From the cache if it is there. It is always found on `cpu`, so every back end starts alike.
Drape settled_drape(const Scene& scene, const MaterialSpec& material, const Body& body,
                    const YarnField& yarns, const WorldOptions& options);

}  // namespace tatter
