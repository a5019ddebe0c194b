// Scaling pictures, in linear light and with premultiplied alpha.
#pragma once

#include "paint/canvas.hpp"
#include "scene/content.hpp"

namespace tatter::paint {

// Centred and in proportion, so as to cover the canvas or to lie within it.
void draw_picture(Canvas& canvas, const Bitmap& picture, Fit fit);

// In proportion, if it has a side longer than `longest`.
Bitmap reduced(Bitmap picture, int longest);

}  // namespace tatter::paint
