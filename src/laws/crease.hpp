// Paper bent past its yield: it keeps the bend, and is softer and weaker there.
//
// `creased` is the share of one crease that a hinge holds, 0 to 1. A whole crease is as compliant
// as `length` of sound paper (Lechenault, Thiria and Adda-Bedia 2014), whatever the grid.
#pragma once

#include "math/scalar.hpp"

namespace tatter::laws {

struct Creasing {
    float yield = 0;   // 1/m
    float length = 0;  // m
};

// The share of its stiffness that a hinge has left, where it stands for `span` of the sheet.
template <class Real>
Real creased_stiffness(const Creasing& law, const Real& creased, float span) {
    return 1.0f / (1.0f + creased * (law.length / span));
}

// The share of its elastic bend that a hinge gives up. `load` is the curvature that its moments
// would give sound paper.
template <class Real>
Real yielding_share(const Creasing& law, const Real& creased, const Real& load) {
    constexpr float strength_lost = 0.75f;
    const Real limit = law.yield * (1.0f - strength_lost * min(2.0f * creased, Real(1.0f)));
    return 1.0f - limit / max(load, limit);
}

// Fibres slip in a crease, and in paper that is about to yield, so both are viscous: this is the
// viscosity over the stiffness, in s. It also keeps a crush from snapping faster
// than contact can follow.
template <class Real>
Real slipping_time(const Creasing& law, const Real& creased, const Real& load_squared) {
    constexpr float longest = 0.15f;
    const Real nearness = square(load_squared * (1 / (law.yield * law.yield)));
    return longest * min(max(2.0f * creased, nearness), Real(1.0f));
}

template <class Real>
Real creased_by(const Real& kept_bend) {
    constexpr float full_crease = 0.6f;  // rad
    return min(abs(kept_bend) * (1 / full_crease), Real(1.0f));
}

}  // namespace tatter::laws
