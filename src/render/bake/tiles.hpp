// What paper looks like from close by, as tiles that repeat. Each is made once in a process. In a
// channel that is signed, 0.5 stands for 0 and 0.125 for one deviation. Rows run up the sheet.
#pragma once

#include "render/bake/raster.hpp"

namespace tatter::render::bake {

// 105 mm across. Tone, the slope along x and y, and stray fibres and specks: all signed.
const Raster& fibre_tile();

// 420 mm across. Formation (how much pulp lies where), the slope of cockling along x and y, and the
// bands of a thermal printer: all signed.
const Raster& cloud_tile();

// 420 mm across. Stains (signed), then the foxing that comes early and that which comes late.
const Raster& age_tile();

// 315 mm across. The slope along x and y of the small facets in crumpled paper (signed), and how
// sharply it is bent.
const Raster& wrinkle_tile();

}  // namespace tatter::render::bake
