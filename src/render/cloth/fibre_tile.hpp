// A patch of the fibres that make up a yarn's surface, which repeats both ways.
#pragma once

#include "gpu/device.hpp"

namespace tatter::render {

// 2.56 mm square, with the fibres running along y, and with all its levels. The channels are:
//   0: half the light that a fibre gets among its fellows, with a mean of 0.5;
//   1: how readily it is pale rather than dyed, with a mean of 0.3;
//   2: the slope of its surface along x; 0.5 is level;
//   3: its height, spread evenly from 0 to 1.
gpu::Texture make_fibre_tile(gpu::Device& device);

}  // namespace tatter::render
