// Repeatable randomness for the look of yarns. `stream` tells one use from another.
#pragma once

#include "math/noise.hpp"

namespace tatter::render {

// Uniform from 0 to 1.
inline float chance(int stream, int i, int j = 0) {
    return static_cast<float>(Noise(0, stream).uniform(i, j));
}

// Uniform from -1 to 1.
inline float scatter(int stream, int i, int j = 0) {
    return (2 * chance(stream, i, j)) - 1;
}

// Smooth along one yarn, from -1 to 1, with features a unit of `t` long. `t` is not negative.
// Yarns are out of step with each other.
inline float wander(int stream, int yarn, float t) {
    const float place = t + chance(stream, yarn, -1);
    const int cell = static_cast<int>(place);
    const float first = scatter(stream, yarn, cell);
    return first + ((scatter(stream, yarn, cell + 1) - first) *
                    smoothstep(0.0f, 1.0f, place - static_cast<float>(cell)));
}

// Smooth over the plane, from -1 to 1, with features a unit across.
inline float mottle(int stream, float x, float y) {
    return static_cast<float>(Noise(0, stream).smooth(x, y));
}

}  // namespace tatter::render
