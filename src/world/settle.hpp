// The shape in which a sheet comes to rest, by itself, before the scene begins.
#pragma once

#include "world/drape_cache.hpp"
#include "world/options.hpp"
#include "world/sheet.hpp"

namespace tatter {

// Of all in the sheet itself that decides its drape. It must not have been damaged yet.
std::uint64_t own_mechanics(Sheet& sheet, const Body& body);

// From the options' drapes or their cache if it is there. It is found on the cpu back end, so that
// all back ends start alike, except that a GPU settles a large sheet itself.
Drape settled_drape(const Scene& scene, const SheetSpec& spec, std::uint64_t own,
                    const WorldOptions& options);

}  // namespace tatter
