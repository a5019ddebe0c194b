// A hall's light and air, as the numbers that its shaders read.
#pragma once

#include <array>

#include "render/rigs.hpp"
#include "render/viewer.hpp"
#include "stage/view.hpp"

namespace tatter::render::hall {

// Mirrors Hall in hall.wgsl.
struct Light {
    Viewer key_view;
    Vec3f toward_key;
    float windows = 0;
    Vec3f key;
    float extinction = 0;
    Vec3f ambient;
    float shafts = 0;
    Vec3f fog;
    float time = 0;
    Vec3f source;
    float source_size = 0;
    Vec3f source_color;
    float source_height = 0;
    Vec3f source_axis;
    float doorway = 0;
    Vec3f zenith;
    float ceiling = 0;
    Vec3f room;
    float pooled = 0;
    Vec3f ground;
    float slab = 0;
    std::array<float, 4> plan = {};
    std::array<std::array<float, 4>, 2> feet = {};
    float polish = 0;
    float grounded = 0;
    float sheerness = 0;
    float unused = 0;
};

// All but `plan` and `sheerness`. The rig is turned so that its -z is toward the source. `haze`
// multiplies the fog's density.
Light light_of(const StageView& stage, const RigLight& rig, double haze, double time);

}  // namespace tatter::render::hall
