// One yarn of full cross-section: stretching, breaking and pulling out.
#pragma once

#include "laws/response.hpp"

namespace tatter::laws {

struct Yarn {
    float crimped_stiffness = 0;      // N per unit strain
    float straight_stiffness = 0;     // N per unit strain
    float decrimp_strain = 0;         // where the second is reached
    float compression_stiffness = 0;  // N per unit strain
    float viscosity = 0;              // N s
    float opening = 0;                // m over which a break loses its tension
};

// The curve of a Kawabata tensile test: the yarn stiffens as its crimp is pulled out. `force` is in
// N and `energy` in J/m. Compression counts as no strain.
template <class Real>
Response<Real> tension(const Yarn& yarn, const Real& strain) {
    return stiffening(positive_part(strain), yarn.crimped_stiffness, yarn.straight_stiffness,
                      Real(0.0f), yarn.decrimp_strain);
}

// Tension, or a linear push scaled by `bracing` in compression.
template <class Real>
Response<Real> axial_response(const Yarn& yarn, const Real& strain, const Real& bracing) {
    const Response<Real> pull = tension(yarn, strain);
    const Real shortening = min(strain, Real(0.0f));
    const Real push = bracing * yarn.compression_stiffness;
    return {pull.energy + 0.5f * push * shortening * shortening, pull.force + push * shortening,
            select(strain < 0.0f, push, pull.stiffness)};
}

// The crossing yarns pack tight when a span is crushed to a `stretch` of about half. Without that a
// hard push could collapse it to a point, where it has no direction.
template <class Real>
Response<Real> jamming(const Yarn& yarn, const Real& stretch) {
    const auto packed =
        stiffening(positive_part(0.7f - stretch), 0, yarn.straight_stiffness, Real(0.0f), 0.5f);
    return {packed.energy, -packed.force, packed.stiffness};
}

// The inverse of `tension`.
template <class Real>
Real strain_at(const Yarn& yarn, const Real& force) {
    const float soft = yarn.crimped_stiffness;
    const float slope = (yarn.straight_stiffness - soft) / yarn.decrimp_strain;
    const float knee = 0.5f * (soft + yarn.straight_stiffness) * yarn.decrimp_strain;
    const Real below = min(force, Real(knee));
    return 2.0f * below / (soft + sqrt(soft * soft + (2 * slope) * below)) +
           (force - below) * (1 / yarn.straight_stiffness);
}

// A cohesive zone with linear softening, smeared over a span (a crack band). Returns the share of
// its elastic tension that the yarn can still carry at this strain: 1 up to `strength`, 0 once
// broken.
template <class Real>
Real cohesion(const Yarn& yarn, const Real& strain, const Real& strength, float span) {
    const Real past_peak = positive_part(strain - strain_at(yarn, strength));
    const Real softened = strength * positive_part(1.0f - past_peak * (span / yarn.opening));
    return softened / max(tension(yarn, strain).force, strength);
}

// Shear lag: the distance in m that the end of a yarn slides back when it is cut under `force`,
// against a friction of `grip` N/m.
template <class Real>
Real withdrawal(const Yarn& yarn, const Real& force, const Real& grip) {
    const Real strain = strain_at(yarn, force);
    return (force * strain - tension(yarn, strain).energy) / grip;
}

}  // namespace tatter::laws
