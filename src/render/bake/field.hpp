// Square fields of numbers that repeat without a seam, built up from random marks. Lengths are in
// texels.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "math/noise.hpp"

namespace tatter::render::bake {

class Chance {
public:
    explicit Chance(int stream) : noise_(0, stream) {}

    float between(float low, float high) {
        return low + ((high - low) * static_cast<float>(noise_.uniform(count_++, 0)));
    }
    float angle() { return between(0, 2 * std::numbers::pi_v<float>); }
    float sign() { return between(0, 1) < 0.5f ? -1 : 1; }

private:
    Noise noise_;
    int count_ = 0;
};

// Where a mark goes, and how far it reaches along its direction and across.
struct Mark {
    float x = 0;
    float y = 0;
    float angle = 0;
    float length = 1;
    float width = 1;
};

class Field {
public:
    // `side` is a power of two.
    explicit Field(int side) : side_(side), values_(static_cast<std::size_t>(side) * side) {}

    int side() const { return side_; }
    float& at(int x, int y) { return values_[index(x, y)]; }
    float at(int x, int y) const { return values_[index(x, y)]; }
    // The rise from one texel to the next, along x and along y.
    std::array<float, 2> slope(int x, int y) const {
        return {(at(x + 1, y) - at(x - 1, y)) / 2, (at(x, y + 1) - at(x, y - 1)) / 2};
    }

    // A mark anywhere, at any angle.
    Mark anywhere(Chance& chance, float length, float width) const;

    // Adds profile(u, v) inside the mark's ellipse, where u^2 + v^2 < 1.
    template <class Profile>
    void stamp(const Mark& mark, Profile profile) {
        const float c = std::cos(mark.angle);
        const float s = std::sin(mark.angle);
        const float reach_x = std::sqrt(square(c * mark.length) + square(s * mark.width));
        const float reach_y = std::sqrt(square(s * mark.length) + square(c * mark.width));
        const std::array along = {c / mark.length, s / mark.length};
        const std::array across = {-s / mark.width, c / mark.width};
        const auto first = [](float at) { return static_cast<int>(std::ceil(at)); };
        const int left = first(mark.x - reach_x);
        const int right = first(mark.x + reach_x);
        const int top = first(mark.y + reach_y);
        for (int y = first(mark.y - reach_y); y < top; ++y) {
            const float dy = static_cast<float>(y) - mark.y;
            for (int x = left; x < right; ++x) {
                const float dx = static_cast<float>(x) - mark.x;
                const float u = (dx * along[0]) + (dy * along[1]);
                const float v = (dx * across[0]) + (dy * across[1]);
                if ((u * u) + (v * v) < 1) at(x, y) += profile(u, v);
            }
        }
    }

    // A smooth mound.
    void blot(const Mark& mark, float height);
    // A line one texel wide that wanders, and tapers at both ends. It ignores the mark's width.
    void fibre(const Mark& mark, float height, Chance& chance);

    void add(const Field& other, float weight);
    // About a Gaussian of this deviation.
    void blur(int deviation);
    // The root mean square of the values, and of the slope along x.
    float deviation() const;
    float roughness() const;

private:
    std::size_t index(int x, int y) const {
        return (static_cast<std::size_t>(y & (side_ - 1)) * side_) + (x & (side_ - 1));
    }

    int side_;
    std::vector<float> values_;
};

// Blots of about this radius and either sign, all over. Its deviation is 1.
Field mottle(int side, float radius, int stream);

}  // namespace tatter::render::bake
