// The end of a frame: the film's curve, what is behind the sheets, and the target's encoding.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "render/renderer.hpp"
#include "render/sweep.hpp"

namespace tatter::render {

enum class Alpha : bool { straight, premultiplied };

class Display {
public:
    Display(gpu::Device& device, FrameLayouts layouts);

    // Call it before the first frame, and when any of these changes. `radiance` holds the sheets,
    // premultiplied by their coverage.
    void follow(const PictureSpec& picture, const Scene& scene, const std::optional<RigLight>& rig,
                const Bitmap& backdrop, bool repainted, const gpu::Texture& radiance);
    // It is laid over the top left of the picture, pixel for pixel. It may be empty.
    void set_overlay(const Bitmap& overlay);

    // What `radiance` must hold where there is no sheet.
    std::array<double, 4> clear_color(View view) const;

    void place(const Subject& framed, const Viewer& eye);
    void record(gpu::Commands& commands, const FrameGroups& frame, View view,
                const gpu::Texture& target, Alpha alpha);

private:
    // What the shaders and the sizes of their textures depend on.
    struct Variant {
        PictureSpec picture;
        Film film = Film::filmic;
        std::optional<SweepKind> sweep;
        bool backdrop = false;

        bool operator==(const Variant&) const = default;
    };

    void choose_pass(gpu::Format format, Alpha alpha);

    gpu::Device& device_;
    FrameLayouts layouts_;
    Variant variant_;
    Triple background_ = {};
    std::unique_ptr<Sweep> sweep_;
    std::optional<Backdrop> plated_;  // what `plate_` shows
    gpu::Texture plate_;
    gpu::Texture radiance_;
    gpu::Texture overlay_;
    UniformBlock<float> exposure_;
    std::optional<ScreenPass> pass_;
    std::pair<gpu::Format, Alpha> encoding_ = {};  // of `pass_`
    gpu::BindGroup group_;                         // null when it must be made again
};

}  // namespace tatter::render
