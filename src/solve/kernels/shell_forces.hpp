// Builds a sheet of paper's part of the linear system of a Newton iteration.
#pragma once

#include "solve/kernels/assemble.hpp"

namespace tatter::solve {

// The planes of ShellFields::hinges. A hinge's Hessian is the outer product of one vector with
// itself, whose part for each arm is kept, and its gradient is that vector times its load.
namespace hinge_plane {
constexpr int arm(int axis, int k) {
    return (13 * axis) + (3 * k);
}
constexpr int load(int axis) {
    return (13 * axis) + 12;
}
inline constexpr int count = 26;
}  // namespace hinge_plane

// The planes of ShellFields::cells.
namespace cell_plane {
constexpr int gradient(int corner) {
    return 3 * corner;
}
// For corners i < j.
constexpr int block(int i, int j) {
    return 12 + (9 * (i == 0 ? j - 1 : i + j));
}
inline constexpr int count = 66;
}  // namespace cell_plane

// `to(offset)` gives the vector to a corner. A cell that is not there has no sides, whatever lies
// where its corners would.
template <class C, class To>
laws::Cell<RealOf<C>> cell_from(C& c, const Layout& at, const To& to) {
    const RealOf<C> present = c.load(at.shell.present, 0);
    auto cell = laws::Cell<RealOf<C>>::of(at.shell.law, to({1, 0}) * present, to({0, 1}) * present,
                                          to({1, 1}) * present);
    cell.fold = c.load(at.shell.wrinkles, laws::fold_index);
    return cell;
}

template <class C>
laws::Cell<RealOf<C>> moved_cell(C& c, const Layout& at) {
    return cell_from(c, at, [&](const Offset& corner) {
        return load_difference(c, at.position, corner) + load_difference(c, at.move, corner);
    });
}

// The strain that the last update caused beyond what its linear solve knew of.
template <class C>
laws::InPlane<RealOf<C>> update_error(C& c, const Layout& at) {
    return laws::squares_of(at.shell.law, cell_from(c, at, [&](const Offset& corner) {
                                return load_difference(c, at.update, corner);
                            }));
}

template <class C>
std::array<laws::Arm<RealOf<C>>, 4> linked_arms(C& c, const Layout& at) {
    auto arms = moved_arms(c, at);
    unrolled<4>([&](auto k) {
        const RealOf<C> linked = load_on_arm(c, at.system.links, k);
        arms[k].direction = arms[k].direction * linked;
        arms[k].inverse_length = arms[k].inverse_length * linked;
    });
    return arms;
}

template <class C>
laws::Wrinkles<RealOf<C>> load_wrinkles(C& c, const Layout& at) {
    laws::Wrinkles<RealOf<C>> wrinkles;
    unrolled<laws::wrinkle_count>([&](auto k) { wrinkles[k] = c.load(at.shell.wrinkles, k); });
    return wrinkles;
}

template <class C>
laws::InPlane<RealOf<C>> elastic_strain(C& c, const Layout& at, const laws::Cell<RealOf<C>>& cell) {
    return laws::without(laws::strain_of(at.shell.law, cell), load_wrinkles(c, at));
}

// The strain that the last linear solve expected. A linear update stretches whatever it turns, and
// tension that is only that error must not stiffen the next update, or tear the paper.
template <class C>
laws::InPlane<RealOf<C>> expected_strain(C& c, const Layout& at,
                                         const laws::InPlane<RealOf<C>>& strain) {
    const auto error = update_error(c, at);
    return laws::InPlane<RealOf<C>>::from(
        [&](int k) { return (strain[k] - error[k]) * c.load(at.shell.present, 0); });
}

struct EvaluateShell {
    Layout at;
    bool first = false;  // of the step's iterations

    template <class Real>
    struct Spring {
        Real root;  // of its stiffness
        Real load;  // its moment over that
    };

    // Kelvin-Voigt, about the bend that it has kept.
    template <class C>
    Spring<RealOf<C>> spring(C& c, int flexure, const RealOf<C>& amount) const {
        const ShellFields& shell = at.shell;
        const RealOf<C> elastic =
            c.load(shell.rigidity, flexure) *
            laws::creased_stiffness(shell.creasing, c.load(shell.creased, flexure),
                                    shell.length(flexure));
        const RealOf<C> slipping = laws::slipping_time(
            shell.creasing, c.load(shell.creased, flexure), c.load(shell.loads, flexure));
        const RealOf<C> viscous = elastic * (shell.law.bending_damping + slipping) /
                                  c.uniform(at.controls, control::step);
        const RealOf<C> root = sqrt(elastic + viscous);
        return {root, (elastic * (amount - c.load(shell.kept, flexure)) +
                       viscous * (amount - c.load(shell.bend, flexure))) /
                          (root + 1e-15f)};
    }

    template <class C>
    void evaluate_hinges(C& c) const {
        const auto arms = linked_arms(c, at);
        unrolled<2>([&](auto axis) {
            const auto bend = laws::bend_of(arms, axis);
            const auto hinge = spring(c, axis, bend.amount);
            unrolled<4>([&](auto k) {
                store_vec(c, at.shell.hinges, hinge_plane::arm(axis, k), bend.by[k] * hinge.root);
            });
            c.store(at.shell.hinges, hinge_plane::load(axis), hinge.load);
        });
    }

    template <class C>
    void evaluate_cell(C& c) const {
        using InPlane = laws::InPlane<RealOf<C>>;
        const laws::Shell& law = at.shell.law;
        const auto cell = moved_cell(c, at);
        const InPlane strain = elastic_strain(c, at, cell);
        const InPlane expected =
            first ? InPlane::from([&](int k) { return c.load(at.shell.strain, k); })
                  : expected_strain(c, at, strain);
        // Some of the doubted tension still steadies the cell, which keeps an update from turning
        // it too far.
        constexpr float heeded = 0.25f;
        const InPlane steadying = laws::pulling_part(
            laws::tension_of(law, InPlane::from([&](int k) {
                                 return (expected[k] + heeded * (strain[k] - expected[k])) *
                                        c.load(at.shell.present, 0);
                             })));
        const InPlane tension = laws::tension_of(law, strain);
        const auto twist = laws::twist_of(law, cell);
        const auto twisting = spring(c, twist_plane, twist.amount);
        unrolled<4>([&](auto i) {
            const VecOf<C> own = twist.by[i] * twisting.root;
            store_vec(c, at.shell.cells, cell_plane::gradient(i),
                      laws::membrane_gradient(law, cell, tension, i) + own * twisting.load);
            unrolled<4>([&](auto j) {
                if constexpr (i < j) {
                    store_mat(c, at.shell.cells, cell_plane::block(i, j),
                              laws::membrane_block(law, cell, steadying, i, j) +
                                  outer(own, twist.by[j] * twisting.root));
                }
            });
        });
    }

    template <class C>
    void operator()(C& c) const {
        evaluate_hinges(c);
        evaluate_cell(c);
    }
};

// The net force on each node, and its blocks in the order of `stencil_offsets`.
struct GatherShell {
    Layout at;

    static constexpr int centre = 4;  // stands beside the arms for the hinges' own node

    template <class C>
    VecOf<C> part(C& c, int axis, int arm, int dx, int dy) const {
        const auto of = [&](int k) {
            return load_vec(c, at.shell.hinges, hinge_plane::arm(axis, k), dx, dy);
        };
        return arm == centre ? -(of(0) + of(1) + of(2) + of(3)) : of(arm);
    }

    template <class C>
    void operator()(C& c) const {
        const auto hinges = [&](int dx, int dy, int from, int to) {
            return outer(part(c, 0, from, dx, dy), part(c, 0, to, dx, dy)) +
                   outer(part(c, 1, from, dx, dy), part(c, 1, to, dx, dy));
        };
        const auto cell = [&](int dx, int dy, int from, int to) {
            return load_mat(c, at.shell.cells, cell_plane::block(from, to), dx, dy);
        };
        const auto couple = [&](int index, const MatOf<C>& m) {
            store_mat(c, at.system.couplings, 9 * index, m);
        };
        couple(0, cell(0, 0, 0, 1) + cell(0, -1, 2, 3) + hinges(0, 0, centre, 0) +
                      hinges(1, 0, 2, centre));
        couple(1, hinges(1, 0, 2, 0));
        couple(2, cell(0, 0, 0, 2) + cell(-1, 0, 1, 3) + hinges(0, 0, centre, 1) +
                      hinges(0, 1, 3, centre));
        couple(3, hinges(0, 1, 3, 1));
        couple(4, cell(0, 0, 0, 3) + hinges(1, 0, 2, 1) + hinges(0, 1, 3, 0));
        couple(5, cell(-1, 0, 1, 2) + hinges(-1, 0, 0, 1) + hinges(0, 1, 3, 2));

        VecOf<C> gradient;
        const auto add_hinges = [&](int dx, int dy, int arm) {
            unrolled<2>([&](auto axis) {
                gradient += part(c, axis, arm, dx, dy) *
                            c.load(at.shell.hinges, hinge_plane::load(axis), dx, dy);
            });
        };
        add_hinges(0, 0, centre);
        unrolled<4>([&](auto k) {
            add_hinges(-arm_offsets[k].x, -arm_offsets[k].y, k);
            gradient += load_vec(c, at.shell.cells, cell_plane::gradient(k), -laws::column_of(k),
                                 -laws::row_of(k));
        });
        begin_solve(c, at, -gradient);
    }
};

}  // namespace tatter::solve
