// The vectors from a node to its four neighbours.
#pragma once

#include <array>

#include "solve/kernels/context.hpp"
#include "solve/layout.hpp"

namespace tatter::solve {

inline constexpr std::array<Offset, 4> arm_offsets = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// Calls body(k) for k = 0 to Count - 1, each as a constant, so that nothing indexed by it needs
// memory.
template <int Count, class Body>
void unrolled(const Body& body) {
    [&]<int... K>(std::integer_sequence<int, K...>) {
        (body(std::integral_constant<int, K>()), ...);
    }(std::make_integer_sequence<int, Count>());
}

// The value of a two-plane span field on arm k. Arms 2 and 3 are spans of the neighbours.
template <class C>
RealOf<C> load_on_arm(C& c, const Field& field, int k) {
    return k < 2 ? c.load(field, k) : c.load(field, k - 2, arm_offsets[k].x, arm_offsets[k].y);
}

template <class C>
VecOf<C> load_difference(C& c, const Field& field, const Offset& to) {
    return load_vec(c, field, 0, to.x, to.y) - load_vec(c, field);
}

// Differences are taken before the move is added, which keeps its small digits.
template <class C>
laws::Arm<RealOf<C>> moved_arm(C& c, const Layout& at, int k) {
    return laws::Arm<RealOf<C>>::of(load_difference(c, at.position, arm_offsets[k]) +
                                    load_difference(c, at.move, arm_offsets[k]));
}

template <class C>
std::array<laws::Arm<RealOf<C>>, 4> moved_arms(C& c, const Layout& at) {
    return {moved_arm(c, at, 0), moved_arm(c, at, 1), moved_arm(c, at, 2), moved_arm(c, at, 3)};
}

template <class C>
RealOf<C> strain_of(C& c, const Layout& at, int axis, const RealOf<C>& length) {
    return laws::span_strain(length, at.cloth.span[axis], c.load(at.spans.slip, axis),
                             c.load(at.spans.inverse_gauge, axis));
}

}  // namespace tatter::solve
