// The flat sheet that deformers start from, and directions on it.
#pragma once

#include <array>
#include <cmath>

#include "math/rotation.hpp"
#include "shape/options.hpp"

namespace tatter::shape {

using Planar = std::array<double, 2>;

// Exact at right angles, so that a deformer along one axis leaves the other alone.
inline Planar direction(double degrees) {
    const auto snapped = [](double part) { return std::abs(part) < 1e-15 ? 0 : part; };
    return {snapped(std::cos(radians(degrees))), snapped(std::sin(radians(degrees)))};
}

// Lengths are in the sheet's unit.
struct Outline {
    double width = 1;
    double height = 1.4;
    double page = 1;  // the length of `page_unit`

    static Outline of(const Planar& metres, double unit) {
        return {metres[0] / unit, metres[1] / unit, page_unit / unit};
    }

    // The sheet's extent along a direction.
    double span(double degrees) const {
        const auto [x, y] = direction(degrees);
        return (width * std::abs(x)) + (height * std::abs(y));
    }

    // `automatic` is the bottom right.
    Planar corner(Corner which) const {
        const bool left = which == Corner::bottom_left || which == Corner::top_left;
        const bool top = which == Corner::top_left || which == Corner::top_right;
        return {left ? -width / 2 : width / 2, top ? height / 2 : -height / 2};
    }

    // The direction in which a curl winds, in degrees.
    double heading(const Curl& curl) const {
        const auto [x, y] = corner(curl.corner);
        return (std::atan2(y, x) / radians(1)) + curl.skew;
    }
};

}  // namespace tatter::shape
