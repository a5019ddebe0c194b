// The lighting rigs of staged scenes, with a scene's overrides applied. Colours are linear.
#pragma once

#include <cstdint>

#include "math/vec.hpp"
#include "scene/scene.hpp"

namespace tatter::render {

enum class Pattern : std::uint8_t { none, blinds, leaves };

struct RigLight {
    Vec3f toward_key;  // unit
    Vec3f key;         // irradiance
    float spread = 0;  // the tangent of half the angle that the key fills
    Pattern pattern = Pattern::none;
    // The radiance of the surroundings above and below, and of the soft boxes in them.
    Vec3f sky;
    Vec3f ground;
    Vec3f boxes;
    // The seamless sweep behind and beneath the subject.
    Vec3f sweep;     // albedo
    Vec3f glow;      // radiance of its own, behind the subject
    float pool = 0;  // how much its light falls off away from the subject
    bool walled = true;
    Vec3f fog;
    float haze = 0;  // 0 is no fog
    float exposure = 1;
    Film film = Film::neutral;
};

// The scene must be staged.
RigLight rig_of(const Scene& scene);

}  // namespace tatter::render
