// The program's only contact with the GPU, so that a build without one differs only here.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "io/picture.hpp"
#include "scene/revisions.hpp"
#include "scene/scene.hpp"
#include "sheet/artwork.hpp"
#include "sheet/snapshot.hpp"
#include "solve/backend.hpp"

namespace tatter::cli {

struct PictureOptions {
    PictureSize size;
    std::size_t view = 0;  // in view_names
    bool transparent = false;
};

// A Renderer, as far as a run needs one.
struct Painter {
    std::function<void(const Snapshot&)> include_in_framing;
    std::function<std::vector<std::uint8_t>(const Snapshot&)> render;
    std::function<void(const Snapshot&)> skip;
    std::function<bool()> restless;
    std::function<void(const Scene&, const Revisions&, const std::function<Artwork()>&)> follow;
};

// Opens a device only when one is first needed.
class Graphics {
public:
    // False also where there is no driver at all.
    bool has_hardware();

    // These throw if there is not even a software device.
    std::string device_name();
    BackendOptions solver(Backend backend, int threads);
    Painter painter(const Scene& scene, const PictureOptions& picture, const Artwork& artwork);
    const std::shared_ptr<gpu::Device>& device();
    // Of the texture that holds them.
    static std::size_t print_bytes(const FieldArtwork& artwork);

private:
    std::shared_ptr<gpu::Device> device_;
};

}  // namespace tatter::cli
