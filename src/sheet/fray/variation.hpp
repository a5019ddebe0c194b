// Repeatable randomness for the look of yarns. A stream tells one use from another.
#pragma once

#include <utility>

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
};

// Uniform from 0 to 1. A tear asks for this a few hundred thousand times in a frame, so it mixes
// just once.
inline float chance(Stream stream, int i, int j = 0) {
    const std::uint64_t key =
        (std::uint64_t{static_cast<std::uint32_t>(i)} << 32) | static_cast<std::uint32_t>(j);
    return static_cast<float>(
               static_cast<int>(scramble(key + ((stream + 1U) * 0x9e3779b97f4a7c15)) >> 40)) /
           (1 << 24);
}

// Uniform from -1 to 1.
inline float scatter(Stream stream, int i, int j = 0) {
    return (2 * chance(stream, i, j)) - 1;
}

// The whole part of a number, and its fraction eased in and out.
inline std::pair<int, float> eased(float place) {
    const int cell = static_cast<int>(place) - (place < 0 ? 1 : 0);
    const float fraction = place - static_cast<float>(cell);
    return {cell, fraction * fraction * (3 - (2 * fraction))};
}

inline float along_row(Stream stream, int row, float place) {
    const auto [cell, share] = eased(place);
    const float first = scatter(stream, row, cell);
    return first + ((scatter(stream, row, cell + 1) - first) * share);
}

// Smooth along one yarn, from -1 to 1, with features a unit of `t` long. Yarns are out of step with
// each other.
inline float wander(Stream stream, int yarn, float t) {
    return along_row(stream, yarn, t + (0.618f * static_cast<float>(yarn & 63)));
}

// Smooth over the plane, from -1 to 1, with features a unit across.
inline float mottle(Stream stream, float x, float y) {
    const auto [row, share] = eased(y);
    const float first = along_row(stream, row, x);
    return first + ((along_row(stream, row + 1, x) - first) * share);
}

}  // namespace tatter::fray
