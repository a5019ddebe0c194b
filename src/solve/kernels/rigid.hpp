// Only inertia resists the rigid motion of a loose piece, so an iterative solve finds it last, and
// a truncated one lets scraps fall in slow motion. Internal forces do no work in that motion. So
// after each update the piece is moved rigidly to balance the forces from outside it alone, which
// needs none of the stiff terms and so is accurate in 32-bit floats.
#pragma once

#include "math/cholesky.hpp"
#include "solve/kernels/arms.hpp"
#include "solve/kernels/tally.hpp"

namespace tatter::solve {

// Force, torque, first moment of mass, (mass, 0, 0), and three 3 x 3 stiffnesses.
inline constexpr int vectors_per_sum = 13;
inline constexpr int floats_per_sum = 3 * vectors_per_sum;
inline constexpr int floats_per_motion = 9;  // shift, turn, centre

// Puts the outside force into `product` and its stiffness into the multigrid's diagonal, both of
// which the finished linear solve has no more use for.
struct GatherOutsideForces {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const MatOf<C> external = load_symmetric(c, at.external);
        store_vec(
            c, at.product, 0,
            load_vec(c, at.pull) - external * load_vec(c, at.move) + take_vec(c, at.contact.force));
        store_mat(c, at.system.diagonal, 0, external + take_symmetric(c, at.contact.stiffness));
    }
};

template <class C>
using RigidSum = std::array<VecOf<C>, vectors_per_sum>;

template <class C, class Term>
RigidSum<C> sum_range(C& c, const IntOf<C>& begin, const IntOf<C>& end, const Term& term) {
    auto sums = [&]<int... K>(std::integer_sequence<int, K...>) {
        return std::array{(static_cast<void>(K), VecVariable<C>(c, {}))...};
    }(std::make_integer_sequence<int, vectors_per_sum>());
    c.loop(begin, end, [&](const IntOf<C>& index) {
        const RigidSum<C> added = term(index);
        unrolled<vectors_per_sum>([&](auto k) { sums[k].set(sums[k].get() + added[k]); });
    });
    RigidSum<C> result;
    unrolled<vectors_per_sum>([&](auto k) { result[k] = sums[k].get(); });
    return result;
}

// Levers are measured from where the piece's first node began the step.
template <class C>
VecOf<C> lever_of(C& c, const Layout& at, const IntOf<C>& entry) {
    const LooseFields& loose = at.loose;
    const IntOf<C> first =
        c.get(loose.chunk_starts, c.get(loose.piece_starts, c.get(loose.node_pieces, entry)));
    const auto node = NodeOf<C>::unpack(c.get(loose.nodes, entry));
    const auto origin = NodeOf<C>::unpack(c.get(loose.nodes, first));
    return get_vec_at(c, at.position, 0, node) - get_vec_at(c, at.position, 0, origin) +
           get_vec_at(c, at.move, 0, node);
}

// For each chunk.
struct SumChunks {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const LooseFields& loose = at.loose;
        const auto term = [&](const IntOf<C>& entry) {
            const auto node = NodeOf<C>::unpack(c.get(loose.nodes, entry));
            const auto row = [&](int k) { return get_vec_at(c, at.system.diagonal, 3 * k, node); };
            const VecOf<C> lever = lever_of(c, at, entry);
            const VecOf<C> force = get_vec_at(c, at.product, 0, node);
            const RealOf<C> mass = get_at(c, at.mass, 0, node);
            const MatOf<C> shift = {row(0), row(1), row(2)};
            const MatOf<C> mixed = cross_matrix(lever) * shift;
            const MatOf<C> turn = mixed * cross_matrix(-lever);
            return RigidSum<C>{force,        cross(lever, force),
                               lever * mass, VecOf<C>{mass, 0.0f, 0.0f},
                               shift.x,      shift.y,
                               shift.z,      mixed.x,
                               mixed.y,      mixed.z,
                               turn.x,       turn.y,
                               turn.z};
        };
        const RigidSum<C> sum = sum_range(c, c.get(loose.chunk_starts, c.item()),
                                          c.get(loose.chunk_starts, c.item() + 1), term);
        unrolled<vectors_per_sum>(
            [&](auto k) { put_vec(c, loose.sums, c.item() * floats_per_sum + 3 * k, sum[k]); });
    }
};

// For each loose piece.
struct SolveRigidMotion {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        using Mat = MatOf<C>;
        const LooseFields& loose = at.loose;
        const auto term = [&](const IntOf<C>& chunk) {
            RigidSum<C> part;
            unrolled<vectors_per_sum>(
                [&](auto k) { part[k] = get_vec(c, loose.sums, chunk * floats_per_sum + 3 * k); });
            return part;
        };
        const RigidSum<C> sum = sum_range(c, c.get(loose.piece_starts, c.item()),
                                          c.get(loose.piece_starts, c.item() + 1), term);
        const auto invert = [](const Mat& m) {
            return Cholesky<RealOf<C>>::of(m, diagonal_of(m) * pivot_shift, diagonal_of(m))
                .inverse();
        };
        const Mat compliance = invert({sum[4], sum[5], sum[6]});
        const Mat mixed = {sum[7], sum[8], sum[9]};
        const Mat carried = mixed * compliance;
        // A single node or a straight thread has no lever about some axis, but it does have a
        // width.
        const RealOf<C> own_turn =
            (sum[4].x + sum[5].y + sum[6].z) * (at.cloth.span[0] * at.cloth.span[1] / 36);
        const Mat reduced = Mat{sum[10], sum[11], sum[12]} - carried * transposed(mixed);
        const VecOf<C> turn =
            invert(reduced + Mat::diagonal(own_turn)) * (sum[1] - carried * sum[0]);
        const VecOf<C> centre = sum[2] / sum[3].x;
        const IntOf<C> first = c.item() * floats_per_motion;
        put_vec(c, loose.motions, first,
                compliance * (sum[0] - turn * mixed) + cross(turn, centre));
        put_vec(c, loose.motions, first + 3, turn);
        put_vec(c, loose.motions, first + 6, centre);
    }
};

// For each node of a loose piece. The turn is a true rotation (Cayley's), so it stretches nothing.
struct ApplyRigidMotion {
    Layout at;
    float tolerance = 0;  // m
    Counter unconverged;

    template <class C>
    void operator()(C& c) const {
        const auto node = NodeOf<C>::unpack(c.get(at.loose.nodes, c.item()));
        const IntOf<C> first = c.get(at.loose.node_pieces, c.item()) * floats_per_motion;
        const VecOf<C> turn = get_vec(c, at.loose.motions, first + 3);
        const VecOf<C> swing =
            cross(turn, lever_of(c, at, c.item()) - get_vec(c, at.loose.motions, first + 6));
        const VecOf<C> change =
            get_vec(c, at.loose.motions, first) +
            (swing + cross(turn, swing) * 0.5f) / (1.0f + 0.25f * dot(turn, turn));
        c.raise(unconverged, dot(change, change) > tolerance * tolerance);
        put_vec_at(c, at.move, 0, node, get_vec_at(c, at.move, 0, node) + change);
    }
};

}  // namespace tatter::solve
