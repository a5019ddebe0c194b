// Seeded random numbers that are the same with every standard library.
#pragma once

#include <cmath>

#include "math/noise.hpp"
#include "math/vec.hpp"

namespace tatter::test {

class Dice {
public:
    explicit Dice(int seed) : noise_(seed, 0) {}

    double between(double low, double high) {
        return std::lerp(low, high, noise_.uniform(thrown_++, 0));
    }
    double within(double reach) { return between(-reach, reach); }
    Vec3d vector(double reach) { return {within(reach), within(reach), within(reach)}; }
    // As likely in any decade as in another.
    double scale(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
    int whole(int low, int high) { return static_cast<int>(std::floor(between(low, high + 1))); }
    bool chance(double share) { return between(0, 1) < share; }
    template <class List>
    const auto& one_of(const List& list) {
        return list[whole(0, static_cast<int>(list.size()) - 1)];
    }

private:
    Noise noise_;
    int thrown_ = 0;
};

}  // namespace tatter::test
