// Closest points of a vertex and a triangle, or of two edges, without branches.
#pragma once

#include <array>

#include "math/vec.hpp"

namespace tatter {

// The four points of a pair: a vertex and then a triangle, or two edges.
template <class Real>
using Quartet = std::array<Vec3<Real>, 4>;

// Weights that sum to 1 on the first shape and to -1 on the second.
template <class Real>
using Weights = std::array<Real, 4>;

template <class Real>
Vec3<Real> weighted(const Weights<Real>& w, const Quartet<Real>& p) {
    return p[0] * w[0] + p[1] * w[1] + p[2] * w[2] + p[3] * w[3];
}

// The share along `edge` of the point nearest to `offset`.
template <class Real>
Real nearest_along(const Vec3<Real>& edge, const Vec3<Real>& offset) {
    return clamp(dot(edge, offset) / (dot(edge, edge) + 1e-24f), 0.0f, 1.0f);
}

template <class Real>
Weights<Real> closest_vertex_triangle(const Quartet<Real>& p) {
    const Vec3<Real> a = p[2] - p[1];
    const Vec3<Real> b = p[3] - p[1];
    const Vec3<Real> offset = p[0] - p[1];
    const auto distance = [&](const Real& s, const Real& t) {
        const Vec3<Real> gap = offset - a * s - b * t;
        return dot(gap, gap);
    };
    const Real zero(0.0f);
    Real s = nearest_along(a, offset);
    Real t = zero;
    Real best = distance(s, t);
    const auto consider = [&](const Real& other_s, const Real& other_t) {
        const Real other = distance(other_s, other_t);
        const auto nearer = other < best;
        s = select(nearer, other_s, s);
        t = select(nearer, other_t, t);
        best = min(best, other);
    };
    consider(zero, nearest_along(b, offset));
    const Real far = nearest_along(b - a, offset - a);
    consider(1.0f - far, far);

    const Vec3<Real> normal = cross(a, b);
    const Real scale = 1.0f / (dot(normal, normal) + 1e-36f);
    const Real face_s = clamp(dot(cross(offset, b), normal) * scale, 0.0f, 1.0f);
    consider(face_s, clamp(dot(cross(a, offset), normal) * scale, 0.0f, 1.0f - face_s));
    return {Real(1.0f), s + t - 1.0f, -s, -t};
}

template <class Real>
Weights<Real> closest_edge_edge(const Quartet<Real>& p) {
    const Vec3<Real> a = p[1] - p[0];
    const Vec3<Real> b = p[3] - p[2];
    const Vec3<Real> offset = p[2] - p[0];
    const Vec3<Real> normal = cross(a, b);
    const Real on_lines = dot(cross(offset, b), normal) / (dot(normal, normal) + 1e-36f);
    const Real t = nearest_along(b, a * clamp(on_lines, 0.0f, 1.0f) - offset);
    const Real s = nearest_along(a, offset + b * t);
    return {1.0f - s, s, t - 1.0f, -t};
}

}  // namespace tatter
