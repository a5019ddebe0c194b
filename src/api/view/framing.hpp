// Framing a live scene, whose future is not known.
#pragma once

#include <utility>
#include <vector>

#include "render/renderer.hpp"

namespace tatter {
class Show;
}

namespace tatter::api {

// Posed sheets are framed for their whole clip at once. Simulated paper is too slow to rehearse, so
// the camera gives way to it as it goes, for the length of the clip or until someone takes hold.
class Framing {
public:
    // Both must outlive it.
    Framing(Show& show, Renderer& renderer) : show_(show), renderer_(renderer) {}

    // Before each use of the renderer's camera.
    void follow(const Snapshot& snapshot);
    void start_again() { started_ = false; }
    void hold_still() { widens_until_ = 0; }

private:
    void start(const Snapshot& snapshot);

    Show& show_;
    Renderer& renderer_;
    bool started_ = false;
    std::vector<std::pair<Pair, std::size_t>> kinds_;  // of the sheets that were framed
    double widens_until_ = 0;                          // s
    double time_ = 0;                                  // s, when it last looked
};

}  // namespace tatter::api
