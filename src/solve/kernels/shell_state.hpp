// The end of a step for a sheet of paper: whether it can be believed, and what the paper keeps.
#pragma once

#include "solve/kernels/integrate.hpp"
#include "solve/kernels/shell_forces.hpp"

namespace tatter::solve {

// Runs straight after the iterations, so that undoing a crossing does not count as tension.
struct CheckShell {
    Layout at;
    Counter failed;

    template <class C>
    void operator()(C& c) const {
        // Paper breaks long before the strain that a weave's solve may be wrong by.
        constexpr float stricter = 0.2f;
        const auto error = update_error(c, at);
        const auto strain = expected_strain(c, at, elastic_strain(c, at, moved_cell(c, at)));
        unrolled<laws::InPlane<float>::count>(
            [&](auto k) { c.store(at.shell.solved, k, strain[k]); });
        const VecOf<C> move = load_vec(c, at.move);
        const RealOf<C> worst = max(error.mean_x(), error.mean_y());
        c.raise(failed, !(dot(move, move) < 1e6f &&
                          worst < stricter * c.uniform(at.controls, control::tolerated)));
    }
};

// Keeps the strains and bends that the step ends with.
struct MeasureShell {
    Layout at;
    Counter tense;

    template <class C>
    void operator()(C& c) const {
        const ShellFields& shell = at.shell;
        const auto cell = moved_cell(c, at);
        const auto strain =
            laws::InPlane<RealOf<C>>::from([&](int k) { return c.load(shell.solved, k); });
        unrolled<laws::InPlane<float>::count>([&](auto k) { c.store(shell.strain, k, strain[k]); });
        const auto wrinkles =
            laws::relaxed(shell.law, cell, strain, load_wrinkles(c, at), shell.buckling);
        unrolled<laws::wrinkle_count>([&](auto k) { c.store(shell.wrinkles, k, wrinkles[k]); });
        const auto circle = laws::Mohr<RealOf<C>>::of(laws::tension_of(shell.law, strain));
        c.raise(tense, circle.centre + circle.radius > shell.notable_tension);

        const auto arms = linked_arms(c, at);
        const std::array<RealOf<C>, flexures> bends = {laws::bend_of(arms, 0).amount,
                                                       laws::bend_of(arms, 1).amount,
                                                       laws::twist_of(shell.law, cell).amount};
        unrolled<flexures>([&](auto k) {
            const RealOf<C> exists = indicator<RealOf<C>>(c.load(shell.rigidity, k) > 0.0f);
            const RealOf<C> load =
                (bends[k] - c.load(shell.kept, k)) * (1 / shell.length(k)) *
                laws::creased_stiffness(shell.creasing, c.load(shell.creased, k), shell.length(k));
            const auto further = (bends[k] - c.load(shell.bend, k)) * load > 0.0f;
            c.store(shell.rising, k, indicator<RealOf<C>>(further) * exists);
            c.store(shell.bend, k, bends[k]);
            c.store(shell.loads, k, square(load) * exists);
        });
    }
};

// Yield is judged on the whole tensor of moments, so that it is the same in every direction. Bends
// lie at nodes and twists between them, so each takes the mean of the other around it.
struct AdvanceShell {
    Layout at;
    Counter moving;
    Total kinetic_energy;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        const ShellFields& shell = at.shell;
        const auto bending = [&](int dx, int dy) {
            return c.load(shell.loads, 0, dx, dy) + c.load(shell.loads, 1, dx, dy);
        };
        const auto twisting = [&](int dx, int dy) {
            return 2.0f * c.load(shell.loads, twist_plane, dx, dy);
        };
        const Real at_node = sqrt(bending(0, 0) + 0.25f * (twisting(0, 0) + twisting(-1, 0) +
                                                           twisting(0, -1) + twisting(-1, -1)));
        const Real in_cell = sqrt(twisting(0, 0) + 0.25f * (bending(0, 0) + bending(1, 0) +
                                                            bending(0, 1) + bending(1, 1)));
        unrolled<flexures>([&](auto k) {
            const Real creased = c.load(shell.creased, k);
            const Real before = c.load(shell.kept, k);
            const Real share = laws::yielding_share(shell.creasing, creased,
                                                    k == twist_plane ? in_cell : at_node) *
                               c.load(shell.rising, k);
            const Real kept = before + (c.load(shell.bend, k) - before) * share;
            c.store(shell.kept, k, kept);
            c.store(shell.creased, k,
                    select(share > 0.0f, max(creased, laws::creased_by(kept)), creased));
        });
        advance_motion(c, at, moving, kinetic_energy);
    }
};

}  // namespace tatter::solve
