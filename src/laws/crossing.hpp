// Where a warp crosses a pick: friction, trellis shear and the sharing of load.
#pragma once

#include "laws/response.hpp"

namespace tatter::laws {

struct Crossings {
    float normal_force = 0;  // N between two unloaded, sound yarns
    float friction = 0;
    float shear = 0;        // N/m per radian
    float lock_cosine = 0;  // of the shear angle at which sound yarns jam
};

// Coulomb's law with a capstan term: the force in N at which a yarn slides through one crossing.
// `pressure` scales the unloaded normal force.
template <class Real>
Real sliding_force(const Crossings& law, const Real& pressure, const Real& crossing_tension) {
    constexpr float wrap = 0.3f;  // rad through which a woven yarn turns at a crossing
    return law.friction * (law.normal_force * pressure + wrap * crossing_tension);
}

// Shear angles are measured as the chord 2 sin(angle / 2), which needs no inverse sine and is
// within 1% of the angle up to 28 degrees. Yarns of width D and spacing p jam at cos(angle) = D /
// p, and D goes as the root of the remaining cross-section.
template <class Real>
Real locking_chord(const Crossings& law, const Real& section) {
    return sqrt(2.0f - (2 * law.lock_cosine) * sqrt(section));
}

// Per unit area, for a chord >= 0.
template <class Real>
Response<Real> shear_response(const Crossings& law, const Real& chord, const Real& locking) {
    constexpr float locked_gain = 20;
    constexpr float locking_range = 0.137f;  // 8 degrees
    return stiffening(chord, law.shear, locked_gain * law.shear, locking, locking_range);
}

inline constexpr float sharing_window = 1.2e-3f;  // m along a yarn, each way
inline constexpr int sharing_neighbours = 6;      // on each side
inline constexpr float greatest_overload = 2;

// The factor by which broken neighbours raise a yarn's load. They can pass it no more than the
// friction in the window, which is why a loose weave blunts a tear and a tight one does not.
template <class Real>
Real overload(const Real& broken_neighbours, const Real& window_friction, const Real& strength) {
    return min(1.0f + min(0.3f * broken_neighbours, window_friction / strength),
               Real(greatest_overload));
}

}  // namespace tatter::laws
