// PNG pictures.
#pragma once

#include <string>

#include "io/picture.hpp"

namespace tatter {

// The bytes of an 8-bit RGB file that is marked as sRGB.
std::string encode_png(Pixels pixels, PictureSize size);

}  // namespace tatter
