// The vertices, edges and triangles of a cell, and which cell answers for those that it shares.
#pragma once

#include "solve/kernels/arms.hpp"

namespace tatter::solve {
namespace feature {

// Corner k of a cell is at (k & 1, k >> 1). Features 0 to 3 are the corners, and 4 to 8 the edges:
// bottom, left, diagonal, right, top. ContactFields::features has a bit for each that a cell owns.
inline constexpr int corners = 4;
inline constexpr int count = 9;

// The corners at the ends of a feature, which for a vertex are both itself.
template <class Int>
Int first_corner(const Int& feature) {
    return (Int(0b10'01'00'00'00'11'10'01'00) >> (feature * 2)) & 3;
}

template <class Int>
Int last_corner(const Int& feature) {
    return (Int(0b11'11'11'10'01'11'10'01'00) >> (feature * 2)) & 3;
}

}  // namespace feature

// A woven cell is intact while all four of its spans are linked and none has slipped by half its
// length. Once not, it never is again. A shared feature belongs to the last intact cell that has
// it.
struct MarkCells {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        const auto intact = [&](int x, int y) {
            if (at.is_paper) return c.load(at.shell.present, 0, x, y);
            const auto whole = [&](int axis, int dx, int dy) {
                return c.load(at.system.links, axis, x + dx, y + dy) > 0.0f &&
                       c.load(at.spans.slip, axis, x + dx, y + dy) < 0.5f * at.cloth.span[axis];
            };
            return indicator<Real>(whole(0, 0, 0) && whole(1, 0, 0) && whole(0, 0, 1) &&
                                   whole(1, 1, 0));
        };
        const Real one(1.0f);
        const Real right = one - intact(1, 0);  // whether it is left to this cell
        const Real top = one - intact(0, 1);
        const std::array<Real, feature::count> owned = {one,
                                                        right,
                                                        top * (one - intact(-1, 1)),
                                                        right * top * (one - intact(1, 1)),
                                                        one,
                                                        one,
                                                        one,
                                                        right,
                                                        top};
        Real bits(0.0f);
        unrolled<feature::count>(
            [&](auto k) { bits = bits + owned[k] * static_cast<float>(1 << k); });
        c.store(at.contact.features, 0,
                bits * intact(0, 0) * (one - c.load(at.contact.retired, 0)));
    }
};

}  // namespace tatter::solve
