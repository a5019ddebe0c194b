// The operations that a law may use, for plain numbers. SIMD packs and traced expressions supply
// the same names, so one template serves all three. Comparisons give masks, which combine with
// `&&`, `||` and `!` and are consumed by `select`, never by `if`.
#pragma once

#include <cmath>
#include <concepts>
#include <type_traits>

namespace tatter {

template <class T>
concept PlainNumber = std::is_arithmetic_v<T>;

template <PlainNumber T>
constexpr T select(bool mask, T yes, T no) {
    return mask ? yes : no;
}

template <PlainNumber T>
constexpr T min(T a, T b) {
    return b < a ? b : a;
}

template <PlainNumber T>
constexpr T max(T a, T b) {
    return a < b ? b : a;
}

using std::abs;
using std::sqrt;

template <class T>
T clamp(const T& value, const std::type_identity_t<T>& low, const std::type_identity_t<T>& high) {
    return min(max(value, low), high);
}

template <class T>
T positive_part(const T& value) {
    return max(value, T(0));
}

template <class T>
T square(const T& value) {
    return value * value;
}

// 1 where the mask holds, 0 elsewhere.
template <class Real, class Mask>
Real indicator(const Mask& mask) {
    return select(mask, Real(1.0f), Real(0.0f));
}

template <std::floating_point T>
T smoothstep(T from, T to, T value) {
    const T t = clamp((value - from) / (to - from), T(0), T(1));
    return t * t * (3 - 2 * t);
}

}  // namespace tatter
