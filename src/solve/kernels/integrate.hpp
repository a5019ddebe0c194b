// The scheme of a step, what pins and hands ask of it, and accepting the answer.
//
// With b the weight of history, the new velocity is (move - b last_move) / ((1 - b) step), and the
// acceleration follows from velocities in the same way: backward Euler at b = 0, BDF2 at b = 1/3.
#pragma once

#include "laws/contact.hpp"
#include "solve/kernels/arms.hpp"
#include "solve/kernels/tally.hpp"

namespace tatter::solve {

inline constexpr float resting_speed = 0.003f;  // m/s
inline constexpr int floats_per_target = 4;
inline constexpr int floats_per_watch = 6;

// The step's rate of change is (value - carried) * this.
template <class C>
RealOf<C> scheme_rate(C& c, const Layout& at) {
    return 1.0f / ((1.0f - c.uniform(at.controls, control::history)) *
                   c.uniform(at.controls, control::step));
}

// For each held node: a pin sets its move, and a hand adds a spring.
struct Hold {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const auto node = NodeOf<C>::unpack(c.get(at.held_nodes, c.item()));
        const IntOf<C> first = c.item() * floats_per_target;
        const VecOf<C> wanted =
            get_vec(c, at.held_targets, first) - get_vec_at(c, at.position, 0, node);
        const RealOf<C> stiffness = c.get(at.held_targets, first + 3);
        put_at(c, at.anchored, 0, node, RealOf<C>(1.0f));
        c.when(stiffness <= 0.0f, [&] { put_vec_at(c, at.move, 0, node, wanted); });
        put_vec_at(c, at.pull, 0, node, get_vec_at(c, at.pull, 0, node) + wanted * stiffness);
        for (const int diagonal : {0, 3, 5}) {
            put_at(c, at.external, diagonal, node,
                   get_at(c, at.external, diagonal, node) + stiffness);
        }
    }
};

// Finds the strains and bends that a woven sheet ends the step with, and whether it can be
// believed.
struct Measure {
    Layout at;
    Counter failed;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        const auto arms = moved_arms(c, at);
        const VecOf<C> move = load_vec(c, at.move);
        Real error(0.0f);
        unrolled<2>([&](auto axis) {
            const Real strain = strain_of(c, at, axis, arms[axis].length);
            const Real expected = c.load(at.expected_strain, axis);
            const Real linked = c.load(at.system.links, axis);
            // The same strain shows more in a long span. On fine grids a stricter limit would have
            // loose threads repeat many steps, for a fraction of a millimetre.
            constexpr float short_span = 4e-3f;  // m
            const float stricter = clamp(at.cloth.span[axis] / short_span, 1.0f, 2.5f);
            error = max(error, (strain - expected) * c.load(at.spans.carrying, axis) * stricter);
            // At convergence the two agree. Short of it, their difference must not tear the cloth.
            c.store(at.measured, axis, min(strain, expected) * linked);
            c.store(at.measured, 2 + axis, laws::bend(arms[axis], arms[axis + 2]));
        });
        c.raise(failed,
                !(dot(move, move) < 1e6f && error < c.uniform(at.controls, control::tolerated)));
    }
};

// Makes the step's motion the accepted state.
template <class C>
void advance_motion(C& c, const Layout& at, Counter moving, Total kinetic_energy) {
    const VecOf<C> move = load_vec(c, at.move);
    const VecOf<C> carried = load_vec(c, at.last_move) * c.uniform(at.controls, control::history);
    const VecOf<C> velocity = (move - carried) * scheme_rate(c, at);
    const RealOf<C> speed_squared = dot(velocity, velocity);
    c.raise(moving, speed_squared > resting_speed * resting_speed);
    c.add(kinetic_energy, 0.5f * c.load(at.mass, 0) * speed_squared);

    store_vec(c, at.earlier_velocity, 0, load_vec(c, at.velocity));
    store_vec(c, at.velocity, 0, velocity);
    store_vec(c, at.last_move, 0, move);
    store_vec(c, at.position, 0, load_vec(c, at.position) + move);
    const VecOf<C> crept = load_vec(c, at.contact.crept) + move;
    const RealOf<C> kept = laws::longest_creep / max(length(crept), RealOf<C>(laws::longest_creep));
    store_vec(c, at.contact.crept, 0,
              crept * select(speed_squared > square(laws::fastest_creep), RealOf<C>(0.0f), kept));
}

// For a woven sheet.
struct Advance {
    Layout at;
    Counter moving;
    Total kinetic_energy;

    template <class C>
    void operator()(C& c) const {
        advance_motion(c, at, moving, kinetic_energy);
        unrolled<2>([&](auto axis) {
            c.store(at.spans.strain, axis, c.load(at.measured, axis));
            c.store(at.spans.bend, axis, c.load(at.measured, 2 + axis));
        });
    }
};

// For each watched node: copies out where it is, and the force that keeps it there if it is pinned.
struct Watch {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const auto node = NodeOf<C>::unpack(c.get(at.watched_nodes, c.item()));
        const IntOf<C> first = c.item() * floats_per_watch + 1;
        put_vec(c, at.watched_values, first, get_vec_at(c, at.position, 0, node));
        put_vec(c, at.watched_values, first + 3, -get_vec_at(c, at.system.residual, 0, node));
    }
};

// One item.
struct ReportEnergy {
    Layout at;
    Total kinetic_energy;

    template <class C>
    void operator()(C& c) const {
        c.put(at.watched_values, IntOf<C>(0), c.total(kinetic_energy));
    }
};

}  // namespace tatter::solve
