// The visible colliders in a frame.
#pragma once

#include <memory>

#include "render/layer.hpp"
#include "render/props/props.hpp"

namespace tatter::render {

// It draws the props where they are at each update, and a plane as a disc under the subject. Both
// must outlive it.
std::unique_ptr<Layer> make_prop_layer(gpu::Device& device, const FrameLayouts& layouts,
                                       const Props& props, const Subject& framed);

}  // namespace tatter::render
