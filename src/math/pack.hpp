// A Highway vector of floats as a scalar for the laws. It is as wide as the instruction set that
// the including file is compiled for, and each width has a namespace of its own.
#pragma once

#include <hwy/highway.h>

namespace tatter::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using PackTag = hn::FixedTag<float, HWY_MIN(16, HWY_LANES(float))>;

struct PackMask {
    hn::Mask<PackTag> raw;

    friend PackMask operator&&(PackMask a, PackMask b) { return {hn::And(a.raw, b.raw)}; }
    friend PackMask operator||(PackMask a, PackMask b) { return {hn::Or(a.raw, b.raw)}; }
    friend PackMask operator!(PackMask a) { return {hn::Not(a.raw)}; }
};

struct Pack {
    hn::Vec<PackTag> raw;

    Pack() = default;
    // NOLINTBEGIN(google-explicit-constructor): a constant in a law must convert by itself
    Pack(hn::Vec<PackTag> value) : raw(value) {}
    Pack(float value) : raw(hn::Set(PackTag(), value)) {}
    // NOLINTEND(google-explicit-constructor)

    friend Pack operator+(Pack a, Pack b) { return hn::Add(a.raw, b.raw); }
    friend Pack operator-(Pack a, Pack b) { return hn::Sub(a.raw, b.raw); }
    friend Pack operator*(Pack a, Pack b) { return hn::Mul(a.raw, b.raw); }
    friend Pack operator/(Pack a, Pack b) { return hn::Div(a.raw, b.raw); }
    friend Pack operator-(Pack a) { return hn::Neg(a.raw); }
    friend PackMask operator<(Pack a, Pack b) { return {hn::Lt(a.raw, b.raw)}; }
    friend PackMask operator<=(Pack a, Pack b) { return {hn::Le(a.raw, b.raw)}; }
    friend PackMask operator>(Pack a, Pack b) { return b < a; }
    friend PackMask operator>=(Pack a, Pack b) { return b <= a; }
    friend Pack min(Pack a, Pack b) { return hn::Min(a.raw, b.raw); }
    friend Pack max(Pack a, Pack b) { return hn::Max(a.raw, b.raw); }
    friend Pack abs(Pack a) { return hn::Abs(a.raw); }
    friend Pack sqrt(Pack a) { return hn::Sqrt(a.raw); }
    friend Pack select(PackMask mask, Pack yes, Pack no) {
        return hn::IfThenElse(mask.raw, yes.raw, no.raw);
    }
};

}  // namespace tatter::HWY_NAMESPACE
