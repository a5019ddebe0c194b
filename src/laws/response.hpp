// The J-shaped curve that yarns follow in tension and a weave follows in shear.
#pragma once

#include "math/scalar.hpp"

namespace tatter::laws {

// An energy with its first and second derivatives in one variable.
template <class Real>
struct Response {
    Real energy;
    Real force;
    Real stiffness;
};

// A spring whose stiffness is `soft` until `onset`, rises linearly over `ramp`, and is then `hard`.
// For x >= 0.
template <class Real>
Response<Real> stiffening(const Real& x, float soft, float hard, const Real& onset, float ramp) {
    const float gain = hard - soft;
    const float slope = gain / ramp;
    const Real within = clamp(x - onset, 0.0f, ramp);
    const Real beyond = positive_part(x - onset - ramp);
    return {(0.5f * soft) * x * x + (slope / 6) * within * within * within +
                (0.5f * gain) * beyond * (beyond + ramp),
            soft * x + (0.5f * slope) * within * within + gain * beyond, soft + slope * within};
}

}  // namespace tatter::laws
