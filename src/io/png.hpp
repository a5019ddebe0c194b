// PNG pictures.
#pragma once

#include <string>

#include "io/picture.hpp"

namespace tatter {

// The bytes of an 8-bit file that is marked as sRGB. It keeps alpha only if `transparent`.
std::string encode_png(Pixels pixels, PictureSize size, bool transparent = false);

}  // namespace tatter
