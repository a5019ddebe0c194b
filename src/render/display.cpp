#include "render/display.hpp"

#include <algorithm>

#include "render/bake/plate.hpp"

namespace tatter::embedded {
extern const std::string_view display_wgsl;
extern const std::string_view film_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

using gpu::Binding;

constexpr std::uint32_t row_alignment = 256;  // bytes, for a copy out of a texture

std::string display_source(const PictureSpec& picture, const Scene& scene,
                           const std::optional<RigLight>& rig) {
    return (wgsl_constant("FILM", static_cast<int>(rig ? rig->film : Film::filmic)) +
            wgsl_constant("STAGED", rig.has_value()) +
            wgsl_constant("BACKDROP", rig && scene.staging->backdrop) +
            wgsl_constant("TRANSPARENT", picture.transparent))
        .append(embedded::film_wgsl)
        .append(embedded::display_wgsl);
}

}  // namespace

Display::Display(gpu::Device& device, const FrameLayouts& layouts, const PictureSpec& picture,
                 const Scene& scene, const std::optional<RigLight>& rig, const Bitmap& backdrop,
                 const gpu::Texture& radiance)
    : device_(device),
      transparent_(picture.transparent),
      background_(scene.lights.background),
      exposure_(device),
      pass_(device, layouts, display_source(picture, scene, rig), "display",
            {Binding::uniform, Binding::texture, Binding::texture, Binding::texture,
             Binding::sampler},
            gpu::Format::rgba8),
      picture_(create_target(device, "picture", picture.width, picture.height, gpu::Format::rgba8)),
      row_pitch_(((4 * picture.width) + row_alignment - 1) / row_alignment * row_alignment),
      readback_(device.create_buffer("picture", gpu::BufferKind::readback,
                                     std::uint64_t{row_pitch_} * picture.height)) {
    const float exposure = static_cast<float>(scene.camera.exposure) * (rig ? rig->exposure : 1);
    exposure_.set(exposure);
    bake::Raster plate(1, 1);
    if (rig) {
        const std::optional<Backdrop>& given = scene.staging->backdrop;
        const SweepKind kind = transparent_ || (given && !backdrop.empty())
                                   ? SweepKind::floor_shadow
                               : given ? SweepKind::shade
                                       : SweepKind::lit;
        sweep_.emplace(device, layouts, picture.width, picture.height, kind, *rig, exposure);
        if (given && !transparent_)
            plate = bake::backdrop_plate(*given, backdrop, picture.width, picture.height);
    }
    const gpu::Texture plate_texture =
        bake::upload(device, "backdrop", plate, hdr_format, bake::Levels::one);
    group_ = pass_.group({exposure_.buffer(), radiance, sweep_ ? sweep_->picture() : plate_texture,
                          plate_texture, device.create_sampler({})});
}

std::array<double, 4> Display::clear_color(View view) const {
    if (view != View::final || transparent_ || sweep_) return {};
    return {background_[0], background_[1], background_[2], 1};
}

void Display::place(const Subject& framed, const Viewer& eye) {
    if (sweep_) sweep_->place(framed, eye);
}

void Display::record(gpu::Commands& commands, const FrameGroups& frame, View view) {
    if (sweep_ && view == View::final) sweep_->record(commands, frame);
    pass_.draw(commands, frame, group_, picture_);
    commands.copy(picture_, readback_, row_pitch_);
}

std::vector<std::uint8_t> Display::read() {
    std::vector<std::uint8_t> pixels = device_.read(readback_);
    const std::size_t row = static_cast<std::size_t>(picture_.spec.width) * 4;
    const std::size_t rows = picture_.spec.height;
    for (std::size_t y = 1; y < rows && row != row_pitch_; ++y) {
        std::copy_n(&pixels[y * row_pitch_], row, &pixels[y * row]);
    }
    pixels.resize(row * rows);
    return pixels;
}

}  // namespace tatter::render
