// Repeatable randomness for the look of yarns. A stream tells one use from another.
#pragma once

#include "math/noise.hpp"

namespace tatter::fray {

enum Stream : std::uint8_t {
    unravelling,
    clumping,
    swaying,
    clinging,
    straying,
    lifting,
    kinking,
    slubbing,
    tufting,
    splaying,
    curling,
    sprouting,
};

// Uniform from 0 to 1.
inline float chance(Stream stream, int i, int j = 0) {
    return static_cast<float>(Noise(0, stream).uniform(i, j));
}

// Uniform from -1 to 1.
inline float scatter(Stream stream, int i, int j = 0) {
    return (2 * chance(stream, i, j)) - 1;
}

// Smooth along one yarn, from -1 to 1, with features a unit of `t` long. `t` is not negative.
// Yarns are out of step with each other.
inline float wander(Stream stream, int yarn, float t) {
    const float place = t + chance(stream, yarn, -1);
    const int cell = static_cast<int>(place);
    const float first = scatter(stream, yarn, cell);
    return first + ((scatter(stream, yarn, cell + 1) - first) *
                    smoothstep(0.0f, 1.0f, place - static_cast<float>(cell)));
}

// Smooth over the plane, from -1 to 1, with features a unit across.
inline float mottle(Stream stream, float x, float y) {
    return static_cast<float>(Noise(0, stream).smooth(x, y));
}

}  // namespace tatter::fray
