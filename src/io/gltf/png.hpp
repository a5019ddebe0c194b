// PNG for textures, small enough for a browser, which has no libpng.
#pragma once

#include <string>

#include "sheet/artwork.hpp"

namespace tatter::gltf {

// It names no colour space, as glTF asks, and leaves out an alpha that is 1 everywhere. It finds
// runs but no other repeats, of which noisy maps have few.
std::string texture_png(const Bitmap& bitmap);

}  // namespace tatter::gltf
