// Vectors and matrices in the strip's plane: x is the sheet's z (depth), and y is up.
#pragma once

#include <cmath>

#include "math/scalar.hpp"

namespace tatter::strip {

struct Vec2 {
    double x = 0;
    double y = 0;

    friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
    friend Vec2 operator/(Vec2 a, double s) { return a * (1 / s); }
    Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    Vec2& operator-=(Vec2 b) { return *this = *this - b; }
};

inline double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

// The zero vector stays zero.
inline Vec2 normalized(Vec2 v) {
    return v / std::sqrt(dot(v, v) + 1e-60);
}

// A quarter turn anticlockwise.
inline Vec2 left_of(Vec2 v) {
    return {-v.y, v.x};
}

inline Vec2 mix(Vec2 a, Vec2 b, double share) {
    return a + (b - a) * share;
}

// Anticlockwise, from -pi to pi.
inline double angle_between(Vec2 from, Vec2 to) {
    return std::atan2(cross(from, to), dot(from, to));
}

struct Mat2 {
    Vec2 x;  // columns
    Vec2 y;

    friend Mat2 operator+(const Mat2& a, const Mat2& b) { return {a.x + b.x, a.y + b.y}; }
    friend Mat2 operator-(const Mat2& a, const Mat2& b) { return {a.x - b.x, a.y - b.y}; }
    friend Mat2 operator*(const Mat2& a, double s) { return {a.x * s, a.y * s}; }
    friend Vec2 operator*(const Mat2& a, Vec2 v) { return a.x * v.x + a.y * v.y; }
    friend Mat2 operator*(const Mat2& a, const Mat2& b) { return {a * b.x, a * b.y}; }
    Mat2& operator+=(const Mat2& b) { return *this = *this + b; }
    Mat2& operator-=(const Mat2& b) { return *this = *this - b; }
};

inline Mat2 transposed(const Mat2& a) {
    return {{a.x.x, a.y.x}, {a.x.y, a.y.y}};
}

inline Mat2 outer(Vec2 a, Vec2 b) {
    return {a * b.x, a * b.y};
}

// `along` in the direction of the unit vector t, and `across` at right angles to it.
inline Mat2 axial(Vec2 t, double along, double across) {
    return outer(t * (along - across), t) + Mat2{{across, 0}, {0, across}};
}

}  // namespace tatter::strip
