// All the pictures of a field in one texture.
#pragma once

#include <vector>

#include "gpu/device.hpp"
#include "render/field/instances.hpp"
#include "sheet/field_artwork.hpp"

namespace tatter::render::field {

struct Atlas {
    gpu::Texture texture;
    std::vector<Four> cells;  // for each picture, its corner and its size in texels
};

// It is at most 8192 texels each way, as every device allows.
Atlas upload_atlas(gpu::Device& device, const std::vector<Bitmap>& pictures);
// With all its levels.
std::size_t atlas_bytes(const std::vector<Bitmap>& pictures);

}  // namespace tatter::render::field
