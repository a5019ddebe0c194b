// The sheets of paper in a frame.
#pragma once

#include <memory>

#include "render/layer.hpp"
#include "sheet/artwork.hpp"

namespace tatter::render {

// The device and the artwork must outlive it.
std::unique_ptr<Layer> make_paper_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Artwork& artwork);

}  // namespace tatter::render
