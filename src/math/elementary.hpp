// Rounding, powers and sines for any scalar. A scalar supplies `nearest` and `power`: plain numbers
// here, and the others in pack_elementary.hpp and traced_elementary.hpp.
#pragma once

#include <cmath>
#include <concepts>
#include <numbers>

#include "math/scalar.hpp"

namespace tatter {

inline double nearest(double value) {
    return std::nearbyint(value);
}

// For magnitudes below 2^22. Adding this much leaves no room for a fraction, and spares a library
// call on processors that cannot round.
inline float nearest(float value) {
    constexpr float no_fraction = 0x1.8p23f;
    return (value + no_fraction) - no_fraction;
}

// The base is above 0.
template <std::floating_point T>
T power(T base, T exponent) {
    return std::pow(base, exponent);
}

template <class T>
T round_down(const T& value) {
    const T whole = nearest(value);
    return whole - indicator<T>(whole > value);
}

// From 0 to divisor - 1, also for a negative whole number.
template <class T>
T modulo(const T& whole, int divisor) {
    const T quotient = nearest((whole - T((divisor - 1) / 2.0)) * T(1.0 / divisor));
    return whole - (quotient * T(1.0 * divisor));
}

template <class T>
struct SinCos {
    T sin;
    T cos;
};

inline SinCos<double> sin_cos(double angle) {
    return {std::sin(angle), std::cos(angle)};
}

// In 32 bits, by Taylor's series within a quarter turn of a multiple of pi. WGSL's own sine may be
// off by 2^-11, and by any amount beyond pi; this one also keeps its relative accuracy near 0.
template <class T>
SinCos<T> sin_cos(const T& angle) {
    constexpr double pi_head = 3.140625;  // so short that its multiples are exact
    const T half_turns = nearest(angle * T(std::numbers::inv_pi));
    const T rest =
        (angle - (half_turns * T(pi_head))) - (half_turns * T(std::numbers::pi - pi_head));
    const T odd = abs(half_turns - (T(2.0) * nearest(half_turns * T(0.5))));
    const T sign = T(1.0) - (T(2.0) * odd);

    const T squared = rest * rest;
    const auto series = [&](auto highest, auto... lower) {
        T sum = T(1 / highest);
        ((sum = T(1 / lower) - (sum * squared)), ...);
        return sum;
    };
    return {sign * rest * series(39916800.0, 362880.0, 5040.0, 120.0, 6.0, 1.0),
            sign * series(479001600.0, 3628800.0, 40320.0, 720.0, 24.0, 2.0, 1.0)};
}

}  // namespace tatter
