// Undoes the crossings that the penalty has left when the iterations end. First the pairs are
// nudged apart along their normals. Any that still cross are joined into zones that move as one,
// and so cannot. Both act on relative motion only.
#pragma once

#include "solve/kernels/contact_list.hpp"
#include "solve/kernels/tally.hpp"

namespace tatter::solve {

// A node takes the mean of the nudges asked of it, weighted by its part in each pair.
inline constexpr float nudge_weight_unit = 1.0f / (1 << 12);

struct AskNudges {
    static constexpr bool scatters = true;
    Layout at;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        const auto contact = Contact<C>::get(c, at.contact, c.item());
        Weights<Real> shares = contact.weights;
        Real mobility(0.0f);
        unrolled<4>([&](auto k) {
            shares[k] = shares[k] * get_at(c, at.system.free, 0, contact.nodes[k]);
            mobility = mobility + square(shares[k]);
        });
        const VecOf<C> push = contact.push / max(mobility, Real(0.1f));
        unrolled<4>([&](auto k) {
            tally_vec(c, at.contact.force, contact.nodes[k], push * (shares[k] * abs(shares[k])));
            tally(c, at.contact.stiffness, 0, contact.nodes[k], abs(shares[k]), nudge_weight_unit);
        });
    }
};

// Also keeps the result in `search`, which is the move that a zone takes from its leader.
struct ApplyNudges {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const RealOf<C> weight = take_tally(c, at.contact.stiffness, 0, nudge_weight_unit);
        const VecOf<C> move =
            load_vec(c, at.move) + take_vec(c, at.contact.force) / max(weight, RealOf<C>(1e-3f));
        store_vec(c, at.move, 0, move);
        store_vec(c, at.search, 0, move);
        c.take(at.contact.zone, 0);
    }
};

struct JoinZones {
    static constexpr bool scatters = true;
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const auto contact = Contact<C>::get(c, at.contact, c.item());
        for (const NodeOf<C>& node : contact.nodes) {
            c.lower(at.contact.zone.array, at.contact.zone.index(0, node.x, node.y), contact.zone);
        }
    }
};

// For each node.
struct FollowZones {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const NodeOf<C> node = {c.item() % at.grid.width, c.item() / at.grid.width};
        const IntOf<C> zone = get_at(c, at.contact.zone, 0, node);
        c.when(zone < 0 && get_at(c, at.system.free, 0, node) > 0.0f, [&] {
            put_vec_at(c, at.move, 0, node, get_vec_at(c, at.search, 0, zone_leader<C>(at, zone)));
        });
    }
};

}  // namespace tatter::solve
