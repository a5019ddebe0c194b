// Textures with a texel for each crossing of a sheet, baked in square tiles so that a tear costs
// only the tiles it touches.
#pragma once

#include "render/cloth/image.hpp"
#include "render/cloth/interlacing.hpp"
#include "sheet/surface.hpp"

namespace tatter::render {

inline constexpr int map_levels = 7;
inline constexpr int map_tile = 1 << (map_levels - 1);  // crossings along a side
inline constexpr int map_margin = 8;  // crossings beyond a tile that its texels depend on

// The tile whose first crossing is (end, pick), for the final view. The channels are:
//   0: half the brightness, which varies from yarn to yarn and along each;
//   1: the share of the warp's surface that is pale;
//   2: 1 where only a pick is left, 0 where only a warp, and 0.5 where both;
//   3: coverage.
Image bake_look(const Surface& surface, const Interlacing& interlacing, int end, int pick);

// The same tile for the diagnostic views: the four bytes of each Crossing.
Image bake_state(const Surface& surface, int end, int pick);

}  // namespace tatter::render
