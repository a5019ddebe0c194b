// How a world's scene changes while it runs.
#pragma once

#include <cstdint>

namespace tatter {

// After a sudden change pins glide to their new places. A gradual one has moved them only a little.
enum class Change : std::uint8_t { sudden, gradual };

// What a world must take up. It needs to be told of nothing else, such as the camera or the pace.
struct Adjusted {
    bool surroundings =
        false;            // gravity, air, damping, colliders, and the paths of hands and holds
    bool shapes = false;  // deformers and the like, and any key of a posed sheet or a strip
};

}  // namespace tatter
