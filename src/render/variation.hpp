// Repeatable randomness for the look of yarns. `stream` tells one use from another.
#pragma once

#include <cmath>
#include <cstdint>

#include "math/scalar.hpp"

namespace tatter::render {

// Uniform in [-1, 1).
inline float scatter(int stream, int i, int j = 0) {
    std::uint32_t bits = (static_cast<std::uint32_t>(stream) * 0x9e3779b1U) ^
                         (static_cast<std::uint32_t>(i) * 0x85ebca6bU) ^
                         (static_cast<std::uint32_t>(j) * 0xc2b2ae35U);
    bits = (bits ^ (bits >> 16U)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
    return static_cast<float>(static_cast<std::int32_t>(bits)) * 0x1p-31f;
}

// Uniform in [0, 1).
inline float chance(int stream, int i, int j = 0) {
    return 0.5f + (0.5f * scatter(stream, i, j));
}

// Eases between `at(floor(t))` and the next.
template <class Sample>
float eased(float t, Sample at) {
    const int cell = static_cast<int>(t) - (t < 0 ? 1 : 0);
    const float first = at(cell);
    return first + ((at(cell + 1) - first) * smoothstep(0.0f, 1.0f, t - static_cast<float>(cell)));
}

// Smooth along one yarn, in [-1, 1], with features a unit of `t` long. Yarns are out of step.
inline float wander(int stream, int yarn, float t) {
    return eased(t + chance(stream, yarn, -7), [&](int i) { return scatter(stream, yarn, i); });
}

// Smooth over the plane, in [-1, 1], with features a unit across.
inline float mottle(int stream, float x, float y) {
    return eased(y, [&](int j) { return eased(x, [&](int i) { return scatter(stream, i, j); }); });
}

}  // namespace tatter::render
