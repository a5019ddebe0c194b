// Seeded noise that is the same on every platform.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "math/scalar.hpp"

namespace tatter {

// The finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

class Noise {
public:
    // Each stream of a seed is independent of the others.
    Noise(int seed, int stream) : key_(scramble(pair(seed, stream) + 0x9e3779b97f4a7c15)) {}

    // In (0, 1), and unrelated from one lattice point to the next.
    double uniform(int x, int y) const { return share(bits(x, y)); }

    // Of mean 0 and deviation 1 (Box and Muller).
    double normal(int x, int y) const {
        const std::uint64_t both = bits(x, y);
        return std::sqrt(-2 * std::log(share(both))) *
               std::cos(2 * std::numbers::pi * share(both >> 32));
    }

    // In (-1, 1), varying over a distance of 1.
    double smooth(double x, double y) const {
        const int i = static_cast<int>(std::floor(x));
        const int j = static_cast<int>(std::floor(y));
        const double s = smoothstep(0.0, 1.0, x - i);
        const auto row = [&](int at) { return std::lerp(uniform(i, at), uniform(i + 1, at), s); };
        return (2 * std::lerp(row(j), row(j + 1), smoothstep(0.0, 1.0, y - j))) - 1;
    }

    // Worley's: the distances to the nearest two of a set of points, one in each unit square.
    std::array<double, 2> cellular(double x, double y) const {
        std::array<double, 2> nearest = {9, 9};
        for (int k = 0; k < 9; ++k) {
            const int i = static_cast<int>(std::floor(x)) + (k % 3) - 1;
            const int j = static_cast<int>(std::floor(y)) + (k / 3) - 1;
            const std::uint64_t both = bits(i, j);
            const double squared = square(i + 0.1 + (0.8 * share(both)) - x) +
                                   square(j + 0.1 + (0.8 * share(both >> 32)) - y);
            nearest = {min(nearest[0], squared), min(nearest[1], max(nearest[0], squared))};
        }
        return {std::sqrt(nearest[0]), std::sqrt(nearest[1])};
    }

private:
    static std::uint64_t pair(int a, int b) {
        return (std::uint64_t{static_cast<std::uint32_t>(a)} << 32) | static_cast<std::uint32_t>(b);
    }
    static double share(std::uint64_t bits) {
        return (static_cast<std::uint32_t>(bits) + 0.5) / 4294967296.0;
    }
    std::uint64_t bits(int x, int y) const { return scramble(key_ + scramble(pair(x, y))); }

    std::uint64_t key_;
};

}  // namespace tatter
