// The program's only contact with the GPU, so that a build without one differs only here.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/picture.hpp"
#include "scene/scene.hpp"
#include "sheet/surface.hpp"
#include "solve/backend.hpp"

namespace tatter::cli {

using Painter = std::function<std::vector<std::uint8_t>(std::span<const Surface* const>)>;

// Opens a device only when one is first needed.
class Graphics {
public:
    // False also where there is no driver at all.
    bool has_hardware();

    // These throw if there is not even a software device.
    std::string device_name();
    BackendOptions solver(Backend backend, int threads);
    Painter painter(const Scene& scene, PictureSize size, std::size_t view);

private:
    const std::shared_ptr<gpu::Device>& device();

    std::shared_ptr<gpu::Device> device_;
};

}  // namespace tatter::cli
