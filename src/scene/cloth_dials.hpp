// The cloth physics of a `.paper` file, and the physical quantities that its dials stand for.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/scene.hpp"
#include "scene/value.hpp"

namespace tatter {

struct ClothDials {
    enum class Pins : std::uint8_t { top_edge, top_corners, corner, none };

    Pins pins = Pins::top_edge;
    double wind = 0.3;
    double stiffness = 0.8;  // against bending
    double gravity = 1;      // 0 to 2
    double floor = -1.4;     // y of the ground, in the file's unit
};

// `scene` holds the file's one sheet, posed.
void apply_cloth(const ClothDials& dials, Scene& scene, std::vector<schema::Warning>& warnings);

}  // namespace tatter
