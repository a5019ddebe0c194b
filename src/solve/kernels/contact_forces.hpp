// Hands each contact's force and stiffness to its four nodes.
#pragma once

#include "solve/kernels/contact_list.hpp"
#include "solve/kernels/tally.hpp"

namespace tatter::solve {

// The force at the present move, and the diagonal blocks for the multigrid.
struct SpreadContacts {
    static constexpr bool scatters = true;
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const auto contact = Contact<C>::get(c, at.contact, c.item());
        const MatOf<C> stiffness = contact.stiffness();
        const VecOf<C> force = contact.push - stiffness * contact.relative(c, at.move);
        unrolled<4>([&](auto k) {
            tally_vec(c, at.contact.force, contact.nodes[k], force * contact.weights[k]);
            tally_symmetric(c, at.contact.stiffness, contact.nodes[k],
                            stiffness * square(contact.weights[k]));
        });
    }
};

// The change of force that the correction would bring. It sees only relative motion, so cloth that
// touches itself still falls freely.
struct MultiplyContacts {
    static constexpr bool scatters = true;
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const auto contact = Contact<C>::get(c, at.contact, c.item());
        const VecOf<C> force = -(contact.stiffness() * contact.relative(c, at.system.correction));
        unrolled<4>([&](auto k) {
            c.when(contact.weights[k] != 0.0f, [&] {
                tally_vec(c, at.contact.force, contact.nodes[k], force * contact.weights[k]);
            });
        });
    }
};

// Only the contacts between different pieces, as each would feel them in moving rigidly. Both sides
// may move at once, so each is given twice the stiffness.
struct SpreadContactsBetweenPieces {
    static constexpr bool scatters = true;
    Layout at;

    template <class C>
    void operator()(C& c) const {
        const auto contact = Contact<C>::get(c, at.contact, c.item());
        c.when(contact.zone == from_outside || get_at(c, at.loose.piece, 0, contact.nodes[0]) !=
                                                   get_at(c, at.loose.piece, 0, contact.nodes[3]),
               [&] {
                   const MatOf<C> stiffness = contact.stiffness();
                   const VecOf<C> force = contact.push - stiffness * contact.relative(c, at.move);
                   unrolled<4>([&](auto k) {
                       tally_vec(c, at.contact.force, contact.nodes[k], force * contact.weights[k]);
                       tally_symmetric(c, at.contact.stiffness, contact.nodes[k],
                                       stiffness * (2.0f * abs(contact.weights[k])));
                   });
               });
    }
};

}  // namespace tatter::solve
