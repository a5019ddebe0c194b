#include "graphics.hpp"

#include "commands.hpp"
#include "last_words.hpp"
#include "scene/input_error.hpp"

#if TATTER_GPU
#include "gpu/device.hpp"
#include "render/field/atlas.hpp"
#include "render/renderer.hpp"
#endif

namespace tatter::cli {

BackendOptions Graphics::solver(Backend backend, int threads) {
    return {backend, threads, backend == Backend::gpu ? device() : nullptr};
}

#if TATTER_GPU

static_assert(view_names[static_cast<std::size_t>(View::strain)] == "strain");

bool Graphics::has_hardware() {
    if (!device_) {
        watch_graphics_driver();
        device_ = gpu::Device::open_hardware();
    }
    return device_ && !device_->is_software();
}

const std::shared_ptr<gpu::Device>& Graphics::device() {
    if (!device_) {
        watch_graphics_driver();
        device_ = gpu::Device::open();
    }
    return device_;
}

std::string Graphics::device_name() {
    return device()->name();
}

Painter Graphics::painter(const Scene& scene, const PictureOptions& picture,
                          const Artwork& artwork) {
    const PictureSpec spec = {picture.size.width, picture.size.height, picture.transparent};
    const auto renderer = std::make_shared<Renderer>(device(), spec, scene, artwork);
    const auto view = static_cast<View>(picture.view);
    return {[renderer](const Snapshot& snapshot) { renderer->include_in_framing(snapshot); },
            [renderer, view](const Snapshot& snapshot) { return renderer->render(snapshot, view); },
            [renderer, view](const Snapshot& snapshot) { renderer->skip(snapshot, view); },
            [renderer] { return renderer->restless(); },
            std::bind_front(&Renderer::follow, renderer)};
}

std::size_t Graphics::print_bytes(const FieldArtwork& artwork) {
    return render::field::atlas_bytes(artwork.pictures);
}

#else

namespace {

[[noreturn]] void refuse() {
    throw InputError(
        "this build has no GPU code (-DTATTER_GPU=OFF), so it makes no pictures or video and has "
        "no gpu back end; it can write .obj files and reports");
}

}  // namespace

bool Graphics::has_hardware() {
    return false;
}

const std::shared_ptr<gpu::Device>& Graphics::device() {
    refuse();
}

std::string Graphics::device_name() {
    refuse();
}

Painter Graphics::painter(const Scene& /*scene*/, const PictureOptions& /*picture*/,
                          const Artwork& /*artwork*/) {
    refuse();
}

std::size_t Graphics::print_bytes(const FieldArtwork& /*artwork*/) {
    refuse();
}

#endif

}  // namespace tatter::cli
