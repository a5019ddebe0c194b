// What is printed on a woven sheet.
#pragma once

#include "gpu/device.hpp"
#include "sheet/artwork.hpp"

namespace tatter::render {

// Both faces in one sRGB texture, the front above the back, with premultiplied alpha. Each is
// reduced to at most `width` by `height` texels.
gpu::Texture make_prints(gpu::Device& device, const Faces& faces, int width, int height);

}  // namespace tatter::render
