// One repeat of a weave, prefiltered.
#pragma once

#include <cstdint>
#include <vector>

#include "render/cloth/image.hpp"
#include "sheet/surface.hpp"

namespace tatter::render {

enum class Face : std::uint8_t { front, back };

// The levels of the tile, down to one texel; each is a blur of the whole weave with the same mean.
// Both faces are in the sheet's own coordinates. The channels are:
//   0: how much warp is seen, and 1: how much weft, both less the light that grooves lose;
//   2: how much of the first is the crowns of floats, which wear first;
//   3: the tilt of the yarns toward +y, weighted likewise; 0.5 is level.
std::vector<Image> make_weave_tile(const Surface& surface, Face face);

}  // namespace tatter::render
