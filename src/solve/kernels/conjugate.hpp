// Preconditioned conjugate gradients, in the order of Chronopoulos and Gear: the matrix multiplies
// the correction and not the search direction, so both inner products come from one pass.
#pragma once

#include "solve/kernels/assemble.hpp"

namespace tatter::solve {

struct IterationTotals {
    Total residual;   // residual . correction
    Total stiffness;  // correction . matrix correction
    Total curvature;  // search . matrix search
};

// Blocks multiply differences, so a translation meets exactly no stiffness from the cloth.
struct Multiply {
    Layout at;
    IterationTotals totals;

    template <class C>
    void operator()(C& c) const {
        const MultigridFields& system = at.system;
        const VecOf<C> correction = load_vec(c, system.correction);
        VecOf<C> product =
            load_symmetric(c, at.external) * correction - take_vec(c, at.contact.force);
        unrolled<6>([&](auto k) {
            const Offset to = stencil_offsets[k];
            const VecOf<C> ahead = load_vec(c, system.correction, 0, to.x, to.y) - correction;
            const VecOf<C> behind = load_vec(c, system.correction, 0, -to.x, -to.y) - correction;
            product += load_mat(c, system.couplings, 9 * k) * ahead +
                       behind * load_mat(c, system.couplings, 9 * k, -to.x, -to.y);
        });
        c.add(totals.residual, dot(correction, load_vec(c, system.residual)));
        c.add(totals.stiffness, dot(correction, product));
        store_vec(c, at.product, 0, product);
    }
};

// The residual is kept at pinned nodes too, where it is the reaction.
struct Descend {
    Layout at;
    bool first = false;
    IterationTotals totals;
    IterationTotals before;
    Total initial_residual;
    float tolerance = 0;
    Counter unconverged;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        const Real residual = c.total(totals.residual);
        Real curvature = c.total(totals.stiffness);
        VecOf<C> search = load_vec(c, at.system.correction);
        VecOf<C> product = load_vec(c, at.product);
        if (!first) {
            const Real kept = residual / c.total(before.residual);
            curvature = curvature - kept * kept * c.total(before.curvature);
            search += load_vec(c, at.search) * kept;
            product += load_vec(c, at.search_product) * kept;
        }
        const auto usable = curvature > 1e-30f && residual > 1e-30f;
        const Real stride = select(usable, residual / max(curvature, Real(1e-30f)), Real(0.0f));
        c.raise(unconverged,
                usable && residual > c.total(initial_residual) * (tolerance * tolerance));
        c.add(totals.curvature, dot(search, product));

        store_vec(c, at.search, 0, search);
        store_vec(c, at.search_product, 0, product);
        store_vec(c, at.update, 0, load_vec(c, at.update) + search * stride);
        store_vec(c, at.system.residual, 0, load_vec(c, at.system.residual) - product * stride);
    }
};

// Adds the solved update to the move.
struct ApplyUpdate {
    Layout at;
    float tolerance = 0;  // m
    Counter unconverged;

    template <class C>
    void operator()(C& c) const {
        const VecOf<C> update = load_vec(c, at.update);
        c.raise(unconverged, dot(update, update) > tolerance * tolerance);
        for (int axis = 0; axis < 2 && !at.is_paper; ++axis) {
            const RealOf<C> stretch = dot(load_vec(c, at.stars, star_plane::direction(axis)),
                                          load_difference(c, at.update, arm_offsets[axis]));
            c.store(at.expected_strain, axis,
                    c.load(at.stars, star_plane::strain(axis)) +
                        stretch * c.load(at.spans.inverse_gauge, axis));
        }
        store_vec(c, at.move, 0, load_vec(c, at.move) + update);
    }
};

}  // namespace tatter::solve
