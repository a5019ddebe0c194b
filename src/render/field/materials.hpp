// The papers of a field on the GPU. Papers that look the same share one, however they are shaped.
#pragma once

#include <map>

#include "render/paper/look.hpp"
#include "render/paper/programs.hpp"
#include "sheet/field_view.hpp"

namespace tatter::render::field {

struct Material {
    // `torn` is as in FieldSheetView.
    Material(gpu::Device& device, SheetSpec paper, std::uint8_t torn);

    paper::Features features;  // some are gathered from its sheets
    bool sheer = false;
    UniformBlock<paper::Look> look;
    std::array<gpu::Texture, 2> tears;
    gpu::BindGroup group;  // null when it must be made again
    std::uint64_t last_frame = 0;
    std::size_t rank = 0;  // in the order in which this frame's sheets use them
};

class Materials {
public:
    explicit Materials(gpu::Device& device) : device_(device) {}

    // Forgets what the last frame did not use.
    void begin_frame();
    // Valid until then.
    Material& of(const FieldSheetView& sheet);
    void unbind();

private:
    gpu::Device& device_;
    std::uint64_t frame_ = 0;
    std::map<std::uint64_t, Material> by_look_;
    std::map<std::pair<const SheetSpec*, std::uint8_t>, Material*> by_paper_;  // in this frame
};

}  // namespace tatter::render::field
