// The end of a frame: the film's curve, what is behind the sheets, and the picture's bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/renderer.hpp"
#include "render/sweep.hpp"

namespace tatter::render {

class Display {
public:
    // `radiance` holds the sheets, premultiplied by their coverage.
    Display(gpu::Device& device, const FrameLayouts& layouts, const PictureSpec& picture,
            const Scene& scene, const std::optional<RigLight>& rig, const Bitmap& backdrop,
            const gpu::Texture& radiance);

    // What `radiance` must hold where there is no sheet.
    std::array<double, 4> clear_color(View view) const;

    void place(const Subject& framed, const Viewer& eye);
    void record(gpu::Commands& commands, const FrameGroups& frame, View view);
    // Waits for the recorded work, once that is submitted.
    std::vector<std::uint8_t> read();

private:
    gpu::Device& device_;
    bool transparent_;
    Triple background_;
    std::optional<Sweep> sweep_;
    UniformBlock<float> exposure_;
    ScreenPass pass_;
    gpu::BindGroup group_;
    gpu::Texture picture_;
    std::uint32_t row_pitch_;
    gpu::Buffer readback_;
};

}  // namespace tatter::render
