// A scalar that carries its derivatives along two directions, over any scalar of math/scalar.hpp.
#pragma once

#include "math/elementary.hpp"

namespace tatter {

template <class T>
struct Dual {
    T value;
    T dx;
    T dy;

    // The chain rule: a function of this number, given its result and its slope here.
    Dual through(const T& result, const T& slope) const { return {result, dx * slope, dy * slope}; }

    friend Dual operator+(const Dual& a, const Dual& b) {
        return {a.value + b.value, a.dx + b.dx, a.dy + b.dy};
    }
    friend Dual operator-(const Dual& a, const Dual& b) {
        return {a.value - b.value, a.dx - b.dx, a.dy - b.dy};
    }
    friend Dual operator*(const Dual& a, const Dual& b) {
        return {a.value * b.value, (a.dx * b.value) + (a.value * b.dx),
                (a.dy * b.value) + (a.value * b.dy)};
    }
    friend Dual operator+(const Dual& a, const T& b) { return {a.value + b, a.dx, a.dy}; }
    friend Dual operator-(const Dual& a, const T& b) { return {a.value - b, a.dx, a.dy}; }
    friend Dual operator-(const T& a, const Dual& b) { return {a - b.value, -b.dx, -b.dy}; }
    friend Dual operator*(const Dual& a, const T& b) { return a.through(a.value * b, b); }
};

// At the bound itself, these two keep the derivatives of `a`.
template <class T>
Dual<T> at_least(const Dual<T>& a, const T& bound) {
    return a.through(max(a.value, bound), indicator<T>(a.value >= bound));
}

template <class T>
Dual<T> at_most(const Dual<T>& a, const T& bound) {
    return a.through(min(a.value, bound), indicator<T>(a.value <= bound));
}

template <class T>
SinCos<Dual<T>> sin_cos(const Dual<T>& angle) {
    const SinCos<T> plain = sin_cos(angle.value);
    return {angle.through(plain.sin, plain.cos), angle.through(plain.cos, -plain.sin)};
}

// The length of (x, y). At the origin, where it has no slope, it is given none.
template <class T>
Dual<T> magnitude(const Dual<T>& x, const Dual<T>& y) {
    const Dual<T> squared = (x * x) + (y * y);
    const T root = sqrt(squared.value);
    return squared.through(root, T(0.5f) / max(root, T(1e-12f)));
}

// For a base of 0 or more. An exponent below 1 has a steep but finite slope at 0.
template <class T>
Dual<T> power(const Dual<T>& base, const T& exponent) {
    const T one_less = power(max(base.value, T(1e-12f)), exponent - T(1.0f));
    return base.through(base.value * one_less, exponent * one_less);
}

}  // namespace tatter
