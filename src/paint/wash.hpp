// Watercolour.
#pragma once

#include "paint/canvas.hpp"
#include "scene/content.hpp"

namespace tatter::paint {

// Pools of the two pigments in turn, multiplied onto the canvas.
void paint_wash(Canvas& canvas, const Wash& wash, const Color& first, const Color& second);

}  // namespace tatter::paint
