// Three-vectors and 3 x 3 matrices over any scalar of math/scalar.hpp.
#pragma once

#include <type_traits>

#include "math/scalar.hpp"

namespace tatter {

template <class T>
struct Vec3 {
    T x = T(0.0f);
    T y = T(0.0f);
    T z = T(0.0f);

    T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    friend Vec3 operator+(const Vec3& a, const Vec3& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend Vec3 operator-(const Vec3& a, const Vec3& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
    friend Vec3 operator*(const Vec3& a, const T& s) { return {a.x * s, a.y * s, a.z * s}; }
    friend Vec3 operator*(const T& s, const Vec3& a) { return a * s; }
    friend Vec3 operator/(const Vec3& a, const T& s) { return a * (T(1.0f) / s); }
    Vec3& operator+=(const Vec3& b) { return *this = *this + b; }
    Vec3& operator-=(const Vec3& b) { return *this = *this - b; }
};

using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

template <class To, class From>
Vec3<To> vec_cast(const Vec3<From>& v) {
    return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

template <class T>
T dot(const Vec3<T>& a, const Vec3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
T length(const Vec3<T>& v) {
    return sqrt(dot(v, v));
}

// The zero vector stays zero.
template <class T>
Vec3<T> normalized(const Vec3<T>& v) {
    return v / sqrt(dot(v, v) + T(1e-30f));
}

template <class T>
Vec3<T> min(const Vec3<T>& a, const Vec3<T>& b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class T>
Vec3<T> max(const Vec3<T>& a, const Vec3<T>& b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

template <class Mask, class T>
Vec3<T> select(const Mask& mask, const Vec3<T>& yes, const Vec3<T>& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

template <class T>
struct Mat3 {
    Vec3<T> x;  // rows
    Vec3<T> y;
    Vec3<T> z;

    static Mat3 diagonal(const T& s) {
        const T zero(0.0f);
        return {{s, zero, zero}, {zero, s, zero}, {zero, zero, s}};
    }

    Vec3<T>& operator[](int row) { return row == 0 ? x : row == 1 ? y : z; }
    const Vec3<T>& operator[](int row) const { return row == 0 ? x : row == 1 ? y : z; }

    friend Mat3 operator+(const Mat3& a, const Mat3& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend Mat3 operator-(const Mat3& a, const Mat3& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend Mat3 operator-(const Mat3& a) { return {-a.x, -a.y, -a.z}; }
    friend Mat3 operator*(const Mat3& a, const T& s) { return {a.x * s, a.y * s, a.z * s}; }
    friend Vec3<T> operator*(const Mat3& a, const Vec3<T>& v) {
        return {dot(a.x, v), dot(a.y, v), dot(a.z, v)};
    }
    // The row vector v times a, which is the transpose of a times v.
    friend Vec3<T> operator*(const Vec3<T>& v, const Mat3& a) {
        return a.x * v.x + a.y * v.y + a.z * v.z;
    }
    friend Mat3 operator*(const Mat3& a, const Mat3& b) { return {a.x * b, a.y * b, a.z * b}; }
    Mat3& operator+=(const Mat3& b) { return *this = *this + b; }
    Mat3& operator-=(const Mat3& b) { return *this = *this - b; }
};

using Mat3f = Mat3<float>;
using Mat3d = Mat3<double>;

template <class T>
Mat3<T> transposed(const Mat3<T>& a) {
    return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}

template <class T>
Mat3<T> outer(const Vec3<T>& a, const Vec3<T>& b) {
    return {b * a.x, b * a.y, b * a.z};
}

// The matrix of v x (.).
template <class T>
Mat3<T> cross_matrix(const Vec3<T>& v) {
    const T zero(0.0f);
    return {{zero, -v.z, v.y}, {v.z, zero, -v.x}, {-v.y, v.x, zero}};
}

// `along` in the direction of the unit vector t, and `across` at right angles to it.
template <class T>
Mat3<T> axial(const Vec3<T>& t, const T& along, const T& across) {
    return outer(t * (along - across), t) + Mat3<T>::diagonal(across);
}

}  // namespace tatter
