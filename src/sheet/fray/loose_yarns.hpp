// The lengths of yarn that are no longer cloth.
#pragma once

#include <array>
#include <vector>

#include "sheet/fray/interlacing.hpp"

namespace tatter::fray {

// Held at both ends it bridges a hole, and at one it is a tail. Held at neither, it clings to
// whatever is around it.
struct LooseYarn {
    int axis = 0;  // 0 for a pick, 1 for a warp
    int yarn = 0;
    // Its first crossing and the one past its last. They are equal for a yarn that ends at the rim.
    int from = 0;
    int to = 0;
    std::array<bool, 2> held = {};  // by the cloth before it, and after it

    bool is_tail() const { return held[0] != held[1]; }
    auto operator<=>(const LooseYarn&) const = default;
};

// In order. Those of retired pieces are left out.
std::vector<LooseYarn> find_loose_yarns(const Surface& surface, const Mesh& mesh,
                                        const Interlacing& interlacing);

}  // namespace tatter::fray
