// The corners and edges of a box, which could pass between the nodes of a sheet.
#pragma once

#include "solve/kernels/narrow_phase.hpp"

namespace tatter::solve {

// An item is one feature of the box against one cell: 8 corners, and then 4 edges along each axis.
struct FindBoxContacts {
    static constexpr int per_cell = 20;
    Layout at;  // of all the sheets
    laws::Obstacle box;
    int index = 0;        // among the obstacles
    bool checks = false;  // only raises `failed` if something has crossed
    Counter length;
    Counter failed;
    float closable = 0;  // see describe_forces

    template <class C>
    VecOf<C> corner(C& c, const IntOf<C>& bits) const {
        VecOf<C> point = uniform_vec(c, at.obstacles.places, floats_per_place * index);
        unrolled<3>([&](auto axis) {
            point += laws::widen<RealOf<C>>(box.axes[axis] * box.half[axis]) *
                     c.to_real(((bits >> int{axis}) & 1) * 2 - 1);
        });
        return point;
    }

    template <class C>
    void operator()(C& c) const {
        using Int = IntOf<C>;
        const Int slot = c.item() % per_cell;
        const Int place = c.item() / per_cell;
        const NodeOf<C> cell = {place % at.grid.width, place / at.grid.width};
        const Int owned = c.to_int(get_at(c, at.contact.features, 0, cell));
        c.when(owned != 0, [&] {
            const auto edges = slot >= 8;
            const Int along = Int(1) << max((slot >> 2) - 2, Int(0));
            const Int others = slot & 3;
            const Int first = select(edges, others + (others & (Int(4) - along)), slot);
            const VecOf<C> from = corner(c, first);
            const VecOf<C> to = corner(c, select(edges, first + along, slot));
            const VecOf<C> offset = get_vec_at(c, at.position, 0, cell) - from;
            const RealOf<C> distance =
                tatter::length(offset - (to - from) * nearest_along(to - from, offset));
            const RealOf<C> moved = tatter::length(get_vec_at(c, at.move, 0, cell) - shift(c));
            const VecOf<C> diagonal =
                get_vec_at(c, at.position, 0, cell.moved(1, 1)) - from - offset;
            c.when(distance < 2.0f * tatter::length(diagonal) + moved + at.contact.range, [&] {
                const Int candidates = select(edges, owned, Int(0b110));
                c.loop(Int(1), Int(feature::count), [&](const Int& other) {
                    c.when(
                        ((candidates >> other) & 1) != 0 && (!edges || other >= feature::corners),
                        [&] { test(c, cell, other, select(edges, Int(1), Int(0)), from, to); });
                });
            });
        });
    }

    template <class C>
    VecOf<C> shift(C& c) const {
        return uniform_vec(c, at.obstacles.places, (floats_per_place * index) + 3);
    }

    // As in FindContacts, `other` is an edge of the cell or the middle corner of a triangle.
    template <class C>
    void test(C& c, const NodeOf<C>& cell, const IntOf<C>& other, const IntOf<C>& edges,
              const VecOf<C>& from, const VecOf<C>& to) const {
        using Real = RealOf<C>;
        const auto at_corner = [&](const IntOf<C>& k) { return cell.moved(k & 1, k >> 1); };
        const std::array<NodeOf<C>, 4> nodes = {
            cell, cell, at_corner(feature::first_corner(other)),
            at_corner(select(edges != 0, feature::last_corner(other), IntOf<C>(3)))};
        Quartet<Real> start;
        Quartet<Real> move;
        unrolled<3>([&](auto k) {
            start[k + 1] = get_vec_at(c, at.position, 0, nodes[k + 1]) - from;
            move[k + 1] = get_vec_at(c, at.move, 0, nodes[k + 1]) - shift(c);
        });
        start[1] = select(edges != 0, to - from, start[1]);
        move[1] = select(edges != 0, VecOf<C>{}, move[1]);

        // Short of where nodes rest on a face, so that those do not feel its edges as a ridge.
        const Real range(0.6f * at.obstacles.skin);
        const Approach<C> approach = follow_approach(c, start, move, edges, range, range);
        const VecOf<C> moved = weighted(approach.weights, move);
        const Real gap = dot(approach.normal, weighted(approach.weights, start) + moved);
        if (checks) {
            c.raise(failed, approach.hit != 0 && gap < 0.0f);
            return;
        }
        c.when(approach.hit != 0 || approach.distance < range, [&] {
            Contact<C> contact = {nodes, from_outside, approach.weights, approach.normal, {},
                                  0.0f,  0.0f};
            contact.weights[0] = 0.0f;
            contact.weights[1] = select(edges != 0, Real(0.0f), contact.weights[1]);
            // The box takes no part of the load, and meets the sheet along a line alone.
            constexpr float concentration = 20;
            describe_forces(c, at, contact, approach.start_distance, gap, range, moved,
                            Real(concentration * at.cloth.span[0] * at.cloth.span[1]), box.friction,
                            closable);
            contact.push -= contact.stiffness() * shift(c);
            append(c, length, contact_capacity(at), failed,
                   [&](const IntOf<C>& slot) { contact.put(c, at.contact, slot); });
        });
    }
};

}  // namespace tatter::solve
