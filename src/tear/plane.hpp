// Points and segments in sheet coordinates.
#pragma once

#include <cmath>
#include <optional>

#include "scene/tuples.hpp"

namespace tatter::tear {

struct Flat {
    double x = 0;
    double y = 0;

    static Flat of(const Pair& pair) { return {pair[0], pair[1]}; }
    double operator[](int axis) const { return axis == 0 ? x : y; }
    double& operator[](int axis) { return axis == 0 ? x : y; }

    friend Flat operator+(Flat a, Flat b) { return {a.x + b.x, a.y + b.y}; }
    friend Flat operator-(Flat a, Flat b) { return {a.x - b.x, a.y - b.y}; }
    friend Flat operator*(Flat a, double s) { return {a.x * s, a.y * s}; }
    friend double dot(Flat a, Flat b) { return (a.x * b.x) + (a.y * b.y); }
    friend double cross(Flat a, Flat b) { return (a.x * b.y) - (a.y * b.x); }
    friend double length(Flat a) { return std::hypot(a.x, a.y); }
    friend Flat normalized(Flat a) { return a * (1 / (length(a) + 1e-300)); }
};

inline Flat turned(Flat v, double angle) {
    return (v * std::cos(angle)) + (Flat{-v.y, v.x} * std::sin(angle));
}

struct Segment {
    Flat from;
    Flat to;

    Flat run() const { return to - from; }
    Flat at(double share) const { return from + (run() * share); }
    Flat nearest(Flat point) const {
        return at(clamp(dot(point - from, run()) / (dot(run(), run()) + 1e-300), 0.0, 1.0));
    }
    double distance(Flat point) const { return length(point - nearest(point)); }

    // The share of the way along this one at which it meets the other.
    std::optional<double> meets(const Segment& other) const {
        const double area = cross(run(), other.run());
        if (area == 0) return std::nullopt;
        const double own = cross(other.from - from, other.run()) / area;
        const double others = cross(other.from - from, run()) / area;
        if (min(own, others) < 0 || max(own, others) > 1) return std::nullopt;
        return own;
    }
};

}  // namespace tatter::tear
