// Counters that tell a renderer which parts of a live scene have changed since it last looked.
#pragma once

#include <cstdint>

namespace tatter {

struct Revisions {
    std::uint64_t camera = 0;
    std::uint64_t look = 0;     // lights, staging, finishes, sizes, the colliders' shapes
    std::uint64_t artwork = 0;  // the faces or the backdrop must be painted again
    std::uint64_t cast = 0;     // sheets have come or gone, or changed their kind or material

    bool operator==(const Revisions&) const = default;
};

}  // namespace tatter
