// A sheet against a solid: its distance from it, and the push and the friction that it meets.
#pragma once

#include <array>

#include "math/vec.hpp"

namespace tatter::laws {

// A half-space, or everything within `radius` of a box: a sphere and a capsule are boxes too.
struct Obstacle {
    Mat3f axes = Mat3f::diagonal(1);  // rows; a half-space lies below the first
    Vec3f half;                       // m
    float radius = 0;                 // m
    float friction = 0;
    bool is_half_space = false;

    bool has_corners() const { return !is_half_space && radius == 0; }
};

template <class Real>
Vec3<Real> widen(const Vec3f& v) {
    return {Real(v.x), Real(v.y), Real(v.z)};
}

// The obstacle lies wholly behind the plane that this describes.
template <class Real>
struct Separation {
    Vec3<Real> normal;
    Real gap;
};

// `offset` is from the obstacle's centre. A round one is widened so that a cell whose corners are
// `reach` from its middle cannot cut into it.
template <class Real>
Separation<Real> separation(const Obstacle& obstacle, const Vec3<Real>& offset, float reach) {
    const Mat3<Real> axes = {widen<Real>(obstacle.axes.x), widen<Real>(obstacle.axes.y),
                             widen<Real>(obstacle.axes.z)};
    if (obstacle.is_half_space) return {axes.x, dot(axes.x, offset)};
    const Vec3<Real> local = axes * offset;
    const Vec3<Real> beyond = max(local, -local) - widen<Real>(obstacle.half);
    // From inside, the way out is through the nearest face.
    const Real most = max(beyond.x, max(beyond.y, beyond.z));
    const auto outward = [&](int axis) {
        const Real amount = select(most > 1e-9f, positive_part(beyond[axis]),
                                   indicator<Real>(beyond[axis] >= most));
        return select(local[axis] < 0.0f, -amount, amount);
    };
    const Vec3<Real> out = {outward(0), outward(1), outward(2)};
    const float radius = obstacle.has_corners() ? 0 : std::hypot(obstacle.radius, reach);
    return {normalized(out) * axes, select(most > 1e-9f, length(out), most) - radius};
}

template <class Real>
struct Touch {
    Vec3<Real> force;
    Vec3<Real> friction;  // its part along the surface
    Mat3<Real> stiffness;
};

// The outer part of the skin is soft: a sheet's own weight rests on that, many roundings deep. The
// rest is half the sheet's thickness, which is what a gauge finds.
inline constexpr float soft_skin = 0.15e-3f;  // m
// The last of the soft part firms up, to the 1 kPa of such a gauge. Were the hard layer met all at
// once, a sheet that is pressed on it and slides would chatter, and friction would lock it.
inline constexpr float firm_skin = 0.03e-3f;  // m

// How far a node is into the skin, and which of the skin's layers push on it.
template <class Real>
struct Sinking {
    Real depth;
    Real soft;  // 1 or 0
    Real hard;
    Real firm;  // the depth about which that layer is linearised

    // As it really is.
    static Sinking exactly(const Real& depth) {
        return {depth, indicator<Real>(depth > 0.0f), indicator<Real>(depth > soft_skin), depth};
    }

    // A node that an iteration lets go of falls through the whole skin, and were the next to throw
    // it out again, a sheet would chatter for ever. So one that was touching is held on through
    // the first iteration, or while it is barely out, and the hard layer waits until the third.
    static Sinking in_iteration(int iteration, const Real& start, const Real& depth, float skin) {
        constexpr float barely = -3e-6f;  // m
        const Real soft = iteration == 0 ? max(start, depth) : depth;
        const Real hard = iteration < 2 ? min(start + 0.05f * skin, depth) : depth;
        return {depth, indicator<Real>(soft > barely), indicator<Real>(hard > soft_skin),
                iteration == 0 ? max(start, hard) : hard};
    }
};

// `slid` is the node's move along the surface in this step. Friction starts from what it `held` at
// the end of the last step, so a node that sticks does not creep.
template <class Real>
Touch<Real> touch(const Vec3<Real>& normal, const Sinking<Real>& sinking, const Vec3<Real>& slid,
                  const Vec3<Real>& held, float area, float friction) {
    constexpr float soft = 4e5f;        // N/m^3
    constexpr float hard = 4e8f;        // N/m^3
    constexpr float sticking = 20e-6f;  // m in which friction can rise by as much as the push
    constexpr float firm = (1e3f - (soft * soft_skin)) / (firm_skin * firm_skin);  // N/m^4
    const Real into_firm = clamp(sinking.firm - (soft_skin - firm_skin), 0.0f, firm_skin);
    const Real firming = (2 * firm * area) * into_firm;
    const Real pushing = (soft * area) * sinking.soft + firming + (hard * area) * sinking.hard;
    const Real push =
        (soft * area) * sinking.soft * positive_part(sinking.depth) +
        firming * positive_part(sinking.depth - (soft_skin - firm_skin) - 0.5f * into_firm) +
        (hard * area) * sinking.hard * (sinking.depth - soft_skin);
    const Real holding = (soft * area) + push * (1 / sticking);
    const Vec3<Real> wanted = held - normal * dot(normal, held) - slid * holding;
    const Real limit = friction * push;
    const Real share = limit / max(limit, length(wanted) + 1e-20f);
    return {normal * push + wanted * share, wanted * share,
            axial(normal, pushing, holding * share)};
}

}  // namespace tatter::laws
