#include "render/display.hpp"

#include <tuple>

#include "render/bake/plate.hpp"

namespace tatter::embedded {
extern const std::string_view display_wgsl;
extern const std::string_view film_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

using gpu::Binding;

auto looks(const Backdrop& backdrop) {
    return std::tie(backdrop.color, backdrop.fit, backdrop.fade, backdrop.blur);
}

}  // namespace

Display::Display(gpu::Device& device, FrameLayouts layouts)
    : device_(device),
      layouts_(std::move(layouts)),
      plate_(device.create_texture("backdrop", {})),
      overlay_(plate_),
      exposure_(device) {}

void Display::follow(const PictureSpec& picture, const Scene& scene,
                     const std::optional<RigLight>& rig, const Bitmap& backdrop, bool repainted,
                     const gpu::Texture& radiance) {
    const Backdrop* const given =
        rig && scene.staging->backdrop ? &*scene.staging->backdrop : nullptr;
    Variant variant = {picture, rig ? rig->film : Film::filmic, {}, given != nullptr};
    if (rig && !scene.stage) {
        variant.sweep = picture.transparent || (variant.backdrop && !backdrop.empty())
                            ? SweepKind::floor_shadow
                        : variant.backdrop ? SweepKind::shade
                                           : SweepKind::lit;
    }
    if (variant != variant_) {
        variant_ = variant;
        pass_.reset();
        plated_.reset();
        sweep_.reset();
        if (variant.sweep) {
            sweep_ = std::make_unique<Sweep>(device_, layouts_, picture.width, picture.height,
                                             *variant.sweep, variant.film);
        }
    }
    if (given != nullptr && !picture.transparent &&
        (repainted || !plated_ || looks(*plated_) != looks(*given))) {
        plate_ = bake::upload(device_, "backdrop",
                              bake::backdrop_plate(*given, backdrop, picture.width, picture.height),
                              hdr_format, bake::Levels::one);
        plated_ = *given;
    }
    const float exposure = static_cast<float>(scene.camera.exposure) * (rig ? rig->exposure : 1);
    exposure_.set(exposure);
    if (sweep_ && rig) sweep_->light(*rig, exposure);
    background_ = scene.lights.background;
    radiance_ = radiance;
    group_ = {};
}

void Display::set_overlay(const Bitmap& overlay) {
    overlay_ = device_.create_texture("overlay", {max(overlay.width, 1), max(overlay.height, 1)});
    if (!overlay.empty()) {
        device_.write(overlay_, 0, {0, 0, overlay.width, overlay.height},
                      std::as_bytes(std::span(overlay.pixels)), std::size_t{4} * overlay.width);
    }
    group_ = {};
}

std::array<double, 4> Display::clear_color(View view) const {
    if (view != View::final || variant_.picture.transparent || sweep_) return {};
    return {background_[0], background_[1], background_[2], 1};
}

void Display::place(const Subject& framed, const Viewer& eye) {
    if (sweep_) sweep_->place(framed, eye);
}

void Display::choose_pass(gpu::Format format, Alpha alpha) {
    if (pass_ && encoding_ == std::pair(format, alpha)) return;
    std::string source = wgsl_constant("FILM", static_cast<int>(variant_.film));
    for (const auto& [name, value] :
         {std::pair{"STAGED", sweep_ != nullptr},
          {"BACKDROP", variant_.backdrop},
          {"TRANSPARENT", variant_.picture.transparent},
          {"PREMULTIPLIED", variant_.picture.transparent && alpha == Alpha::premultiplied},
          {"TARGET_ENCODES",
           format == gpu::Format::rgba8_srgb || format == gpu::Format::bgra8_srgb}}) {
        source += wgsl_constant(name, value);
    }
    pass_.emplace(device_, layouts_,
                  source.append(embedded::film_wgsl).append(embedded::display_wgsl), "display",
                  std::vector{Binding::uniform, Binding::texture, Binding::texture,
                              Binding::texture, Binding::sampler, Binding::texture},
                  format);
    encoding_ = {format, alpha};
    group_ = {};
}

void Display::record(gpu::Commands& commands, const FrameGroups& frame, View view,
                     const gpu::Texture& target, Alpha alpha) {
    if (sweep_ && view == View::final) sweep_->record(commands, frame);
    choose_pass(target.spec.format, alpha);
    if (!group_) {
        group_ = pass_->group({exposure_.buffer(), radiance_, sweep_ ? sweep_->picture() : plate_,
                               plate_, device_.create_sampler({}), overlay_});
    }
    pass_->draw(commands, frame, group_, target);
}

}  // namespace tatter::render
