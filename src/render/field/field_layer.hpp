// Draws a field: one instanced draw for each paper and level of detail.
#pragma once

#include <memory>

#include "render/layer.hpp"

namespace tatter::render {

// Another way to place and light the sheets. Its WGSL follows faces.wgsl, and has the entry points
// `dressed_face_vertex`, `dressed_face_whole` and `dressed_face_cut`. Its sheets are opaque, and
// need no `prepare`.
struct FieldDress {
    std::string wgsl = {};
    gpu::Layout shadow_layout = {};  // of the last group, in shadow passes
};

// The device and the artwork must outlive it.
std::unique_ptr<Layer> make_field_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Artwork& artwork, FieldDress dress = {});

}  // namespace tatter::render
