// How a contact is stored. It links four nodes anywhere on the sheet, off the stencil.
#pragma once

#include "math/closest.hpp"
#include "solve/kernels/arms.hpp"

namespace tatter::solve {

inline constexpr int ints_per_contact = 5;
inline constexpr int floats_per_contact = 12;

inline int contact_capacity(const Layout& at) {
    return at.contact.nodes.size / ints_per_contact;
}

// Stands in a contact's `zone` if it is between the sheet and a solid.
inline constexpr int from_outside = 1;

// With m the weighted sum of the nodes' moves, node i feels weights[i] * (push - stiffness() * m).
// A crossing that must be undone is stored likewise, with `push` the change of m that undoes it.
template <class C>
struct Contact {
    std::array<NodeOf<C>, 4> nodes;
    IntOf<C> zone;
    Weights<RealOf<C>> weights;
    VecOf<C> normal;
    VecOf<C> push;
    RealOf<C> normal_stiffness;
    RealOf<C> sliding_stiffness;

    MatOf<C> stiffness() const { return axial(normal, normal_stiffness, sliding_stiffness); }

    VecOf<C> relative(C& c, const Field& field) const {
        const auto at = [&](int k) { return get_vec_at(c, field, 0, nodes[k]); };
        return weighted(weights, Quartet<RealOf<C>>{at(0), at(1), at(2), at(3)});
    }

    static Contact get(C& c, const ContactFields& list, const IntOf<C>& slot) {
        const IntOf<C> ints = slot * ints_per_contact;
        const IntOf<C> floats = slot * floats_per_contact;
        const auto node = [&](int k) { return NodeOf<C>::unpack(c.get(list.nodes, ints + k)); };
        const auto value = [&](int k) { return c.get(list.values, floats + k); };
        return {{node(0), node(1), node(2), node(3)},
                c.get(list.nodes, ints + 4),
                {value(0), value(1), value(2), value(3)},
                get_vec(c, list.values, floats + 4),
                get_vec(c, list.values, floats + 7),
                value(10),
                value(11)};
    }

    void put(C& c, const ContactFields& list, const IntOf<C>& slot) const {
        const IntOf<C> ints = slot * ints_per_contact;
        const IntOf<C> floats = slot * floats_per_contact;
        for (int k = 0; k < 4; ++k) {
            c.put(list.nodes, ints + k, nodes[k].packed());
            c.put(list.values, floats + k, weights[k]);
        }
        c.put(list.nodes, ints + 4, zone);
        put_vec(c, list.values, floats + 4, normal);
        put_vec(c, list.values, floats + 7, push);
        c.put(list.values, floats + 10, normal_stiffness);
        c.put(list.values, floats + 11, sliding_stiffness);
    }
};

// Zones (see untangle.hpp) are named after a node. The lowest name wins, and that is a pinned
// node's.
inline constexpr int pinned_zone_bit = 1 << 29;

template <class C>
IntOf<C> zone_named_after(C& c, const Layout& at, const NodeOf<C>& node) {
    const auto pinned = get_at(c, at.system.free, 0, node) <= 0.0f;
    return IntOf<C>(-1) - (node.y * at.grid.width + node.x +
                           select(pinned, IntOf<C>(pinned_zone_bit), IntOf<C>(0)));
}

template <class C>
NodeOf<C> zone_leader(const Layout& at, const IntOf<C>& zone) {
    const IntOf<C> index = (IntOf<C>(-1) - zone) & (pinned_zone_bit - 1);
    return {index % at.grid.width, index / at.grid.width};
}

}  // namespace tatter::solve
