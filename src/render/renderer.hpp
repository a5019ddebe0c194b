// Surfaces to pixels.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gpu/device.hpp"
#include "render/view.hpp"
#include "scene/scene.hpp"
#include "sheet/artwork.hpp"
#include "sheet/snapshot.hpp"

namespace tatter {

struct PictureSpec {
    int width = 0;
    int height = 0;
    bool transparent = false;  // leaves out the background
};

class Renderer {
public:
    // Throws gpu::Error if the device cannot draw a picture of this size.
    Renderer(std::shared_ptr<gpu::Device> device, const PictureSpec& picture, const Scene& scene,
             Artwork artwork = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    // Call it before the first picture, with moments from across the clip. The camera, the rig and
    // the ground are then placed for all of them.
    void include_in_framing(const Snapshot& snapshot);

    // Returns width * height sRGB pixels of four bytes (R, G, B and straight alpha), rows from the
    // top. A camera without a position frames the first call's sheets, and then holds still. Pass
    // the same sheets in the same order each time: their textures are kept between calls.
    std::vector<std::uint8_t> render(const Snapshot& snapshot, View view = View::final);
    // True while loose threads still swing, or leaves sway: the next picture will differ, even of
    // sheets at rest.
    bool restless() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter
