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

private:
    Noise noise_;
    int thrown_ = 0;
};

}  // namespace tatter::test
