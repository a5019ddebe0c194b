// Draws a field: one instanced draw for each paper and level of detail.
#pragma once

#include <memory>

#include "render/layer.hpp"

namespace tatter::render {

// The device and the artwork must outlive it.
std::unique_ptr<Layer> make_field_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Artwork& artwork);

}  // namespace tatter::render
