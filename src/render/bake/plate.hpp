// A backdrop, laid out in the picture.
#pragma once

#include "render/bake/raster.hpp"
#include "scene/staging.hpp"

namespace tatter::render::bake {

// It is to be stretched over a picture of this size. Without an image it is one texel.
Raster backdrop_plate(const Backdrop& backdrop, const Bitmap& image, int width, int height);

}  // namespace tatter::render::bake
