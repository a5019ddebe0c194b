// The factor L of a symmetric positive definite 3 x 3 matrix L L^T.
#pragma once

#include "math/vec.hpp"

namespace tatter {

template <class T>
Vec3<T> diagonal_of(const Mat3<T>& a) {
    return {a.x.x, a.y.y, a.z.z};
}

template <class T>
struct Cholesky {
    Vec3<T> inverse_diagonal;
    Vec3<T> below;  // entries yx, zx, zy

    // Reads the lower triangle. A pivot that rounding has taken under its `least` is raised to it.
    static Cholesky of(const Mat3<T>& a, const Vec3<T>& least) {
        const T x = 1.0f / sqrt(max(a.x.x, least.x));
        const T yx = a.y.x * x;
        const T zx = a.z.x * x;
        const T y = 1.0f / sqrt(max(a.y.y - yx * yx, least.y));
        const T zy = (a.z.y - zx * yx) * y;
        return {{x, y, 1.0f / sqrt(max(a.z.z - zx * zx - zy * zy, least.z))}, {yx, zx, zy}};
    }

    // L^-1 times a vector, or times a matrix.
    template <class Rows>
    Rows forward(const Rows& b) const {
        const auto x = b.x * inverse_diagonal.x;
        const auto y = (b.y - x * below.x) * inverse_diagonal.y;
        return {x, y, (b.z - x * below.y - y * below.z) * inverse_diagonal.z};
    }

    // L^-T likewise.
    template <class Rows>
    Rows backward(const Rows& b) const {
        const auto z = b.z * inverse_diagonal.z;
        const auto y = (b.y - z * below.z) * inverse_diagonal.y;
        return {(b.x - z * below.y - y * below.x) * inverse_diagonal.x, y, z};
    }

    Mat3<T> inverse() const { return backward(forward(Mat3<T>::diagonal(1.0f))); }
};

}  // namespace tatter
