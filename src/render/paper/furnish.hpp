// What each stock is made of, for the shaders and for baked maps.
#pragma once

#include <array>
#include <cstddef>

#include "scene/stocks.hpp"

namespace tatter::render::paper {

// Mirrors Furnish in stocks.wgsl. Tones are shares of the colour, and reliefs are slopes, for each
// deviation of their noise.
struct Furnish {
    std::array<float, 2> fibre_span;  // m that the fibre tile covers
    float tone;                       // these two are what is there with no grain
    float tooth;
    float strays;
    float clouds;     // formation, by reflected light
    float formation;  // by light from behind
    float cockle;
    float soak;  // how far the fibres show in ink
};

inline const Furnish& furnish_of(Stock stock) {
    static constexpr std::array<Furnish, 7> by_stock = {{
        {{0.105f, 0.105f}, 0.013f, 0.015f, 0.004f, 0.006f, 0.07f, 0.016f, 0.012f},
        {{0.08f, 0.08f}, 0.003f, 0.008f, 0, 0.004f, 0.06f, 0.014f, 0.03f},
        {{0.16f, 0.19f}, 0.016f, 0.01f, 0.17f, 0.018f, 0.2f, 0.02f, 0.03f},
        {{0.105f, 0.15f}, 0, 0, 0.06f, 0.009f, 0.11f, 0.018f, 0.04f},
        {{0.08f, 0.08f}, 0.004f, 0.012f, 0, 0.005f, 0.04f, 0.022f, 0},
        {{0.2f, 0.2f}, 0, 0.0008f, 0, 0, 0.05f, 0.003f, 0},
        {{0.15f, 0.15f}, 0.002f, 0.004f, 0, 0, 0.08f, 0.006f, 0},
    }};
    return by_stock[static_cast<std::size_t>(stock)];
}

}  // namespace tatter::render::paper
