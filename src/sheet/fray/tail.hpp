// A loose end of yarn: an inextensible rod of a few links, clamped at a root that moves. It has
// weight, inertia, bending stiffness and air drag, and acts on nothing.
#pragma once

#include <array>

#include "math/vec.hpp"

namespace tatter::fray {

inline constexpr int most_links = 8;
using Directions = std::array<Vec3f, most_links>;  // a unit vector for each link, from the root

struct TailSpec {
    float length = 0;  // m
    int links = 1;
    float stiffness = 0;  // bending rigidity over linear density, m^4/s^2
    float drag = 0;       // 1/s
    Directions rest;      // in the root's axes, with no load
};

struct TailRoot {
    Vec3f position;
    Mat3f axes;  // rows: the way the yarn leaves the cloth, across it, and the cloth's normal
};

class Tail {
public:
    static constexpr double rate = 120;  // steps a second

    // Starts from rest, with its links in these directions.
    Tail(const TailSpec& spec, const Directions& directions, const TailRoot& root);

    // Hangs it in equilibrium.
    void settle(const TailRoot& root, const Vec3f& gravity);
    // One step of BDF2, at whose end the root is here.
    void step(const TailRoot& root, const Vec3f& gravity);

    const TailSpec& spec() const { return spec_; }
    const Directions& directions() const { return links_.now; }
    // It then stays exactly as it is until its root moves.
    bool resting() const { return calm_steps_ >= steps_to_rest; }

private:
    static constexpr int steps_to_rest = 12;

    template <class Value>
    struct History {
        Value now;
        Value before;
        Value rate_now;
        Value rate_before;
    };

    TailSpec spec_;
    TailRoot root_;
    History<Directions> links_;
    History<Vec3f> anchor_;
    int calm_steps_ = 0;
};

// The rest shape in the world.
Directions unloaded(const TailSpec& spec, const TailRoot& root);

inline bool same_place(const TailRoot& a, const TailRoot& b) {
    const auto same = [](const Vec3f& u, const Vec3f& v) { return dot(u - v, u - v) == 0; };
    return same(a.position, b.position) && same(a.axes.x, b.axes.x) && same(a.axes.z, b.axes.z);
}

}  // namespace tatter::fray
