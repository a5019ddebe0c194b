// Surfaces to pixels.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "gpu/device.hpp"
#include "scene/scene.hpp"
#include "sheet/surface.hpp"

namespace tatter {

// All but `final` are unlit diagnostics, with the same holes.
enum class View : std::uint8_t { final, normals, wear, presence, strain };

class Renderer {
public:
    // Throws gpu::Error if the device cannot draw a picture of this size.
    Renderer(std::shared_ptr<gpu::Device> device, int width, int height, const CameraSpec& camera,
             const LightsSpec& lights);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    // Returns width * height opaque sRGB pixels of four bytes (R, G, B, A), rows from the top.
    // A camera without a position frames the first call's sheets, and then holds still. Pass the
    // same sheets in the same order each time: their textures are kept between calls.
    std::vector<std::uint8_t> render(std::span<const Surface* const> sheets,
                                     View view = View::final);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter
