// The shape in which a sheet comes to rest, by itself, before the scene begins.
#pragma once

#include "world/drape_cache.hpp"
#include "world/options.hpp"
#include "world/sheet.hpp"

namespace tatter {

// From the cache if it is there. It is always found on the cpu back end, so that all back ends
// start alike.
Drape settled_drape(const Scene& scene, Sheet& sheet, const Body& body,
                    const WorldOptions& options);

}  // namespace tatter
