// Builds the linear system of a Newton iteration: each node's star, then the sums between nodes.
#pragma once

#include "solve/kernels/arms.hpp"
#include "solve/kernels/tally.hpp"

namespace tatter::solve {

// The planes of Layout::stars.
namespace star_plane {
constexpr int spoke(int k) {
    return 9 * k;
}  // the node with the neighbour on arm k
constexpr int next(int k) {
    return 36 + (9 * k);
}
constexpr int opposite(int axis) {
    return 72 + (9 * axis);
}
constexpr int gradient(int k) {
    return 90 + (3 * k);
}
constexpr int direction(int axis) {
    return 102 + (3 * axis);
}
constexpr int strain(int axis) {
    return 108 + axis;
}
inline constexpr int count = 110;
}  // namespace star_plane

struct EvaluateStars {
    Layout at;

    template <class C>
    laws::Star<RealOf<C>> load_star(C& c) const {
        using Real = RealOf<C>;
        const SpanFields& spans = at.spans;
        const auto span = [&](int axis) {
            return laws::Span<Real>{c.load(spans.yarns, axis) * c.load(spans.carrying, axis),
                                    c.load(spans.yarns, axis) * c.load(spans.section, axis),
                                    c.load(spans.slip, axis),
                                    c.load(spans.inverse_gauge, axis),
                                    c.load(spans.strain, axis),
                                    c.load(at.expected_strain, axis)};
        };
        const auto hinge = [&](int axis) {
            return laws::Hinge<Real>{c.load(spans.hinge, axis), c.load(spans.bend, axis)};
        };
        const Real quarter = c.load(at.pressure, 0) * (0.25f * at.cloth.span[0] * at.cloth.span[1]);
        const auto corner = [&](int a, int b) {
            const Real whole = min(load_on_arm(c, spans.whole, a), load_on_arm(c, spans.whole, b));
            const Real section =
                max(load_on_arm(c, spans.section, a), load_on_arm(c, spans.section, b));
            return laws::Corner<Real>{quarter * whole,
                                      laws::locking_chord(at.cloth.crossings, section)};
        };
        return {moved_arms(c, at),
                {span(0), span(1)},
                {hinge(0), hinge(1)},
                {corner(0, 1), corner(1, 2), corner(2, 3), corner(3, 0)}};
    }

    template <class C>
    void operator()(C& c) const {
        const auto star = load_star(c);
        const auto out =
            laws::star_response(at.cloth, star, 1.0f / c.uniform(at.controls, control::step));
        unrolled<4>([&](auto k) {
            const MatOf<C> from_opposite =
                k < 2 ? transposed(out.opposite[k % 2]) : out.opposite[k % 2];
            store_mat(
                c, at.stars, star_plane::spoke(k),
                -(out.own[k] + out.next[(k + 3) % 4] + transposed(out.next[k]) + from_opposite));
            store_mat(c, at.stars, star_plane::next(k), out.next[k]);
            store_vec(c, at.stars, star_plane::gradient(k), out.gradient[k]);
        });
        unrolled<2>([&](auto axis) {
            store_mat(c, at.stars, star_plane::opposite(axis), out.opposite[axis]);
            store_vec(c, at.stars, star_plane::direction(axis), star.arms[axis].direction);
            c.store(at.stars, star_plane::strain(axis),
                    strain_of(c, at, axis, star.arms[axis].length));
        });
    }
};

// Adds the forces from outside a sheet to those within it.
template <class C>
void begin_solve(C& c, const Layout& at, const VecOf<C>& internal) {
    const VecOf<C> outside =
        load_vec(c, at.pull) - load_symmetric(c, at.external) * load_vec(c, at.move);
    store_vec(c, at.system.residual, 0, internal + outside + take_vec(c, at.contact.force));
    store_vec(c, at.update, 0, VecOf<C>{});
}

// The net force on each node, and its blocks in the order of `stencil_offsets`.
struct GatherStars {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        using namespace star_plane;
        const auto block = [&](int plane, int dx, int dy) {
            return load_mat(c, at.stars, plane, dx, dy);
        };
        const auto couple = [&](int index, const MatOf<C>& m) {
            store_mat(c, at.system.couplings, 9 * index, m);
        };
        couple(0, block(spoke(0), 0, 0) + transposed(block(spoke(2), 1, 0)));
        couple(1, transposed(block(opposite(0), 1, 0)));
        couple(2, block(spoke(1), 0, 0) + transposed(block(spoke(3), 0, 1)));
        couple(3, transposed(block(opposite(1), 0, 1)));
        couple(4, transposed(block(next(1), 1, 0)) + block(next(3), 0, 1));
        couple(5, block(next(0), -1, 0) + transposed(block(next(2), 0, 1)));

        VecOf<C> internal;
        unrolled<4>([&](auto k) {
            const Offset to = arm_offsets[k];
            internal += load_vec(c, at.stars, gradient(k)) -
                        load_vec(c, at.stars, gradient((k + 2) % 4), to.x, to.y);
        });
        begin_solve(c, at, internal);
    }
};

// Only the multigrid needs the diagonal. The cloth's part follows from its indifference to
// translation.
struct SumDiagonal {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        MatOf<C> diagonal =
            load_symmetric(c, at.external) + take_symmetric(c, at.contact.stiffness);
        unrolled<6>([&](auto k) {
            const Offset to = stencil_offsets[k];
            diagonal -= load_mat(c, at.system.couplings, 9 * k) +
                        transposed(load_mat(c, at.system.couplings, 9 * k, -to.x, -to.y));
        });
        store_mat(c, at.system.diagonal, 0, (diagonal + transposed(diagonal)) * 0.5f);
    }
};

}  // namespace tatter::solve
