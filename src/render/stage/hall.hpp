// The picture of a stage, up to the film's curve. It has passes of its own, in place of a frame's:
// shadows, beams in the haze, the floor's reflection, the hall itself and the grade.
#pragma once

#include <memory>

#include "render/passes.hpp"
#include "render/rigs.hpp"

namespace tatter::render {

class Hall {
public:
    // The artwork must outlive it. `viewer` is the frame's layout of that group.
    Hall(gpu::Device& device, const gpu::Layout& viewer, const Artwork& artwork);
    ~Hall();
    Hall(const Hall&) = delete;
    Hall& operator=(const Hall&) = delete;

    // As a Layer's. The scene must have a stage.
    void follow(const Scene& scene, const RigLight& rig, const Changes& changes);

    // Where it draws. `eye` has been set in `main`.
    struct Canvas {
        const Viewer& eye;
        const Viewpoint& main;
        const gpu::Texture& sampled;
        const gpu::Texture& radiance;
        bool transparent = false;  // leaves out the ground and all that is behind
    };

    // The snapshot must have a stage.
    void record(gpu::Commands& commands, const Snapshot& snapshot, const Canvas& canvas);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter::render
