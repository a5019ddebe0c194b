// Sums in fixed point, which come out the same in any order. A value is two ints: whole units, and
// 2^-20ths of a unit, which leaves room for 2,048 additions.
#pragma once

#include <array>

#include "solve/kernels/context.hpp"

namespace tatter::solve {

inline constexpr int ints_per_tally = 2;
inline constexpr float tally_fraction = 1 << 20;
inline constexpr float force_unit = 1.0f / (1 << 14);  // N, or m
inline constexpr float stiffness_unit = 1;             // N/m

template <class C>
void tally(C& c, const TallyField& field, int value, const NodeOf<C>& node, const RealOf<C>& amount,
           float unit) {
    const RealOf<C> units = clamp(amount * (1 / unit), -1e8f, 1e8f);
    const IntOf<C> whole = c.to_int(units);
    const IntOf<C> index = field.index(ints_per_tally * value, node.x, node.y);
    c.accumulate(field.array, index, whole);
    c.accumulate(field.array, index + field.stride,
                 c.to_int((units - c.to_real(whole)) * tally_fraction));
}

// From a grid kernel. The sum starts again from zero.
template <class C>
RealOf<C> take_tally(C& c, const TallyField& field, int value, float unit) {
    const RealOf<C> whole = c.take(field, ints_per_tally * value);
    return (whole + c.take(field, (ints_per_tally * value) + 1) * (1 / tally_fraction)) * unit;
}

// The six entries that describe a symmetric matrix.
template <class Real>
std::array<Real, 6> symmetric_entries(const Mat3<Real>& m) {
    return {m.x.x, m.x.y, m.x.z, m.y.y, m.y.z, m.z.z};
}

template <class Entry>
auto symmetric_from(const Entry& entry) {
    using Real = decltype(entry(0));
    const std::array<Real, 6> e = {entry(0), entry(1), entry(2), entry(3), entry(4), entry(5)};
    return Mat3<Real>{{e[0], e[1], e[2]}, {e[1], e[3], e[4]}, {e[2], e[4], e[5]}};
}

template <class C>
MatOf<C> load_symmetric(C& c, const Field& field) {
    return symmetric_from([&](int k) { return c.load(field, k); });
}

template <class C>
void store_symmetric(C& c, const Field& field, const MatOf<C>& m) {
    const auto entries = symmetric_entries(m);
    for (int k = 0; k < 6; ++k) c.store(field, k, entries[k]);
}

template <class C>
void tally_vec(C& c, const TallyField& field, const NodeOf<C>& node, const VecOf<C>& v) {
    tally(c, field, 0, node, v.x, force_unit);
    tally(c, field, 1, node, v.y, force_unit);
    tally(c, field, 2, node, v.z, force_unit);
}

template <class C>
VecOf<C> take_vec(C& c, const TallyField& field) {
    return {take_tally(c, field, 0, force_unit), take_tally(c, field, 1, force_unit),
            take_tally(c, field, 2, force_unit)};
}

template <class C>
void tally_symmetric(C& c, const TallyField& field, const NodeOf<C>& node, const MatOf<C>& m) {
    const auto entries = symmetric_entries(m);
    for (int k = 0; k < 6; ++k) tally(c, field, k, node, entries[k], stiffness_unit);
}

template <class C>
MatOf<C> take_symmetric(C& c, const TallyField& field) {
    return symmetric_from([&](int k) { return take_tally(c, field, k, stiffness_unit); });
}

}  // namespace tatter::solve
