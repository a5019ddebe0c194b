// Gradient noise from a table: quick enough for every pixel, and without the square look of
// interpolated values.
#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "math/noise.hpp"

namespace tatter::paint {

class Clouds {
public:
    explicit Clouds(const Noise& noise) : slopes_(side * side) {
        for (int i = 0; i < side * side; ++i) {
            const auto angle = static_cast<float>(2 * std::numbers::pi * noise.uniform(i, 0));
            slopes_[i] = {2 * std::cos(angle), 2 * std::sin(angle)};
        }
    }

    // Of mean 0 and deviation about 0.45, varying over a distance of 1.
    float at(float x, float y) const {
        const int i = static_cast<int>(x) - (x < 0 ? 1 : 0);
        const int j = static_cast<int>(y) - (y < 0 ? 1 : 0);
        const float u = x - i;
        const float v = y - j;
        const auto corner = [&](int right, int down) {
            const auto& slope =
                slopes_[(((j + down) & (side - 1)) * side) + ((i + right) & (side - 1))];
            return (slope[0] * (u - right)) + (slope[1] * (v - down));
        };
        const auto ease = [](float a, float b, float t) {
            return a + ((b - a) * t * t * (3 - (2 * t)));
        };
        return ease(ease(corner(0, 0), corner(1, 0), u), ease(corner(0, 1), corner(1, 1), u), v);
    }

    // Each octave is twice as fine as the one before, turned, and `gain` times as strong.
    float layered(float x, float y, int octaves, float gain = 0.5f) const {
        return sum(x, y, octaves, gain, [](float value) { return value; });
    }

    // Rounded lobes that meet in sharp creases, like a cauliflower.
    float billows(float x, float y, int octaves, float gain = 0.5f) const {
        return sum(x, y, octaves, gain, [](float value) { return (2 * std::abs(value)) - 0.7f; });
    }

private:
    static constexpr int side = 128;

    template <class Shape>
    float sum(float x, float y, int octaves, float gain, const Shape& shape) const {
        float total = 0;
        float strength = 1;
        for (int octave = 0; octave < octaves; ++octave, strength *= gain) {
            const float turned = (1.6f * x) + (1.2f * y) + 17.3f;
            total += strength * shape(at(x, y));
            y = (1.6f * y) - (1.2f * x) + 5.7f;
            x = turned;
        }
        return total;
    }

    std::vector<std::array<float, 2>> slopes_;
};

}  // namespace tatter::paint
