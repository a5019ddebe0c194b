// What math/elementary.hpp asks of a SIMD pack.
#pragma once

#include "math/pack.hpp"
// After Highway's main header.
#include <hwy/contrib/math/math-inl.h>

namespace tatter::HWY_NAMESPACE {

inline Pack nearest(Pack value) {
    return hn::Round(value.raw);
}

inline Pack power(Pack base, Pack exponent) {
    return hn::Exp(PackTag(), hn::Mul(exponent.raw, hn::Log(PackTag(), base.raw)));
}

}  // namespace tatter::HWY_NAMESPACE
