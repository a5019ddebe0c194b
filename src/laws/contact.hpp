// Sheet against sheet: a penalty with a hard core for cloth, a barrier for paper, and Coulomb
// friction.
#pragma once

#include "laws/response.hpp"
#include "math/vec.hpp"

namespace tatter::laws {

inline constexpr float contact_margin = 0.3e-3f;  // m of nap, added to the thickness
inline constexpr float core_share = 0.3f;         // of the range
inline constexpr float nap_stiffness = 4.2e7f;    // N/m^3: 4 kPa at a depth of 0.3 in 1 mm
inline constexpr float core_stiffness = 4.2e9f;   // N/m^3: holds a hand's pull on a few nodes
inline constexpr float sticking_speed = 2e-3f;    // m/s below which friction is smoothed

// An energy of depth^3 / (3 range), continued as a parabola once the surfaces have crossed.
template <class Real>
Response<Real> cubic_penalty(const Real& gap, const Real& range) {
    const Real depth = clamp(range - gap, 0.0f, range);
    const Real crossed = positive_part(-gap);
    const Real share = depth / range;
    return {share * depth * depth * (1.0f / 3) + crossed * (range + crossed),
            share * depth + 2.0f * crossed, 2.0f * share};
}

// Per unit area. `force` is the pressure that pushes the gap open.
template <class Real>
Response<Real> contact_pressure(const Real& gap, const Real& range) {
    const Response<Real> nap = cubic_penalty(gap, range);
    const Response<Real> core = cubic_penalty(gap, range * core_share);
    return {nap_stiffness * nap.energy + core_stiffness * core.energy,
            nap_stiffness * nap.force + core_stiffness * core.force,
            nap_stiffness * nap.stiffness + core_stiffness * core.stiffness};
}

// What a Newton iteration uses. A guess can cross by centimetres, and the full law would then tear
// the iterate apart. So past a little crossing the pressure stops rising, and the stiffness is the
// secant that would bring an unresisting pair back to the core.
template <class Real>
Response<Real> iterate_pressure(const Real& gap, const Real& range) {
    const Real core = range * core_share;
    const Real deepest = core * -2.0f;
    const Response<Real> capped = contact_pressure(max(gap, deepest), range);
    return {capped.energy + capped.force * positive_part(deepest - gap), capped.force,
            select(gap < deepest, capped.force / (core - min(gap, deepest)), capped.stiffness)};
}

// Paper is so light that the nap of cloth would be 10^4 times stiffer than its inertia, and a stack
// would not converge. It has a barrier, which starts as soft as its weight needs.
// In N/m^3 for each kg/m^2 of the heaviest sheet, which then rests about a tenth into the range.
inline constexpr float barrier_per_density = 1.25e6f;
// Paper's margin is at least this share of a span, for the wrinkles that a cell hides.
inline constexpr float margin_per_span = 0.12f;
inline constexpr float widest_margin = 1.2e-3f;  // m
// Share of the range below which the barrier stiffens no further.
inline constexpr float barrier_core = 0.1f;

// The pressure is `softness` * range * (1 - x)^2 / x^4, where x is the gap over the range.
template <class Real>
Response<Real> barrier_pressure(const Real& gap, const Real& range, float softness) {
    const Real y = 1.0f / clamp(gap / range, barrier_core, 1.0f);
    const Real depth = y - 1.0f;
    return {(softness / 3) * range * range * depth * depth * depth,
            softness * range * square(depth * y), (2 * softness) * depth * y * y * y * (depth + y)};
}

// What a Newton iteration uses. The barrier is continued straight from `floor`, which each
// iteration lowers, so that a contact stiffens only as far as it has to. As for cloth, the pressure
// stops rising a little further on.
template <class Real>
Response<Real> iterate_barrier(const Real& gap, const Real& floor, const Real& range,
                               float softness) {
    const Real from = max(max(gap, floor), range * barrier_core);
    const Response<Real> at = barrier_pressure(from, range, softness);
    const Real past = positive_part(from - gap);
    const Real heeded = min(past, range);
    const Real force = at.force + at.stiffness * heeded;
    return {at.energy + 0.5f * (at.force + force) * heeded + force * (past - heeded), force,
            at.stiffness * range / max(past, range)};
}

// Smoothed friction creeps. So between sheets it acts on all that they have slid since
// they came to rest, up to this much, and holds like a spring.
inline constexpr float longest_creep = 2e-4f;  // m
// A node that is faster has not come to rest. Smoothed friction alone lets a sheet slide at five
// times the sticking speed when its load is 98% of the limit.
inline constexpr float fastest_creep = 5 * sticking_speed;

// The friction force over the distance slid in a step, in N/m.
template <class Real>
Real friction_secant(const Real& limit, const Vec3<Real>& slid, const Real& step) {
    return limit / sqrt(dot(slid, slid) + square(step * sticking_speed));
}

}  // namespace tatter::laws
