// Surfaces to pixels.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/device.hpp"
#include "render/view.hpp"
#include "render/viewer.hpp"
#include "scene/revisions.hpp"
#include "scene/scene.hpp"
#include "sheet/artwork.hpp"
#include "sheet/snapshot.hpp"

namespace tatter {

struct PictureSpec {
    int width = 0;
    int height = 0;
    bool transparent = false;  // leaves out the background

    bool operator==(const PictureSpec&) const = default;
};

class Renderer {
public:
    // Throws gpu::Unsuitable if the device cannot draw a picture of this size.
    Renderer(std::shared_ptr<gpu::Device> device, const PictureSpec& picture, const Scene& scene,
             Artwork artwork = {}, const Revisions& revisions = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    // Takes up what has changed in a live scene, which is cheap enough for every frame. It calls
    // `paint` only for a new revision of the artwork.
    void follow(const Scene& scene, const Revisions& revisions,
                const std::function<Artwork()>& paint);
    // Throws as the constructor does, and then changes nothing.
    void resize(const PictureSpec& picture);
    // Takes the place of the scene's camera, in all but exposure.
    void set_camera(const std::optional<CameraSpec>& camera);
    // It is laid over the top left of the picture, pixel for pixel. It may be empty.
    void set_overlay(const Bitmap& overlay);

    // Call it before the first picture, with moments from across the clip. The camera, the rig and
    // the ground are then placed for all of them.
    void include_in_framing(const Snapshot& snapshot);
    // At any time: a camera without a position gives way just enough to hold this moment too.
    void widen_framing(const Snapshot& snapshot);
    // Forgets those moments, as if no picture had been drawn.
    void reframe();
    // The view that a picture of this moment has. It counts as a picture for the framing.
    const render::Viewer& eye(const Snapshot& snapshot);

    // Returns width * height sRGB pixels of four bytes (R, G, B and straight alpha), rows from the
    // top. A camera without a position frames the first call's sheets, and then holds still. Pass
    // the same sheets in the same order each time: their textures are kept between calls.
    std::vector<std::uint8_t> render(const Snapshot& snapshot, View view = View::final);
    // Records the same picture, with premultiplied alpha, and waits for nothing. The target has its
    // size and any format of bytes. Submit the commands before the next picture is asked for.
    void encode(gpu::Commands& commands, const gpu::Texture& target, const Snapshot& snapshot,
                View view = View::final);
    // Does to the framing and to loose threads what a picture of this moment would, and draws none.
    void skip(const Snapshot& snapshot, View view = View::final);
    // True while loose threads still swing, or leaves sway: the next picture will differ, even of
    // sheets at rest.
    bool restless() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter
