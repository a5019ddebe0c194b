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

    // Reads the lower triangle. A pivot that rounding has left under its `least` is replaced by its
    // `fallback`, which should be large: dividing by a tiny one would blow up all that follows.
    static Cholesky of(const Mat3<T>& a, const Vec3<T>& least, const Vec3<T>& fallback) {
        const auto root = [&](const T& pivot, int k) {
            return 1.0f / sqrt(select(pivot > least[k], pivot, fallback[k]));
        };
        const T x = root(a.x.x, 0);
        const T yx = a.y.x * x;
        const T zx = a.z.x * x;
        const T y = root(a.y.y - yx * yx, 1);
        const T zy = (a.z.y - zx * yx) * y;
        return {{x, y, root(a.z.z - zx * zx - zy * zy, 2)}, {yx, zx, zy}};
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
