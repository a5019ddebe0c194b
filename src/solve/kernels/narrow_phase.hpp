// Turns pairs of cells into contacts between their vertices, triangles and edges.
#pragma once

#include "laws/contact.hpp"
#include "solve/kernels/approach.hpp"
#include "solve/kernels/broad_phase.hpp"
#include "solve/kernels/contact_list.hpp"
#include "solve/kernels/features.hpp"

namespace tatter::solve {

// `gap` is at the present move, which has `moved` the two shapes apart. A barrier is followed
// down to the share `closable` of the distance at which they began.
template <class C>
void describe_forces(C& c, const Layout& at, Contact<C>& contact, const RealOf<C>& start_distance,
                     const RealOf<C>& gap, const RealOf<C>& range, const VecOf<C>& moved,
                     RealOf<C> area, float friction, float closable) {
    const float barrier = at.contact.barrier;
    const auto pressure =
        barrier > 0
            ? laws::iterate_barrier(gap, min(start_distance, range) * closable, range, barrier)
            : laws::iterate_pressure(gap, range);
    // Large cells would otherwise overflow the sums in fixed point.
    const RealOf<C> stiffest(3e5f);  // N/m
    area = min(area, stiffest / (pressure.stiffness + 1.0f));
    // Friction takes the iterate's pressure, since a sliding sheet meets new shapes in every step,
    // but within bounds, since that can be anything. For cloth the bound is some times its weight,
    // and past it the accepted state counts.
    const RealOf<C> closing = dot(contact.normal, moved);
    const RealOf<C> height = max(gap, 0.7f * min(start_distance, range));
    const RealOf<C> light = 0.97f * range;
    const RealOf<C> nap_height = select(start_distance > light, max(gap, light), start_distance);
    const auto pressing = barrier > 0 ? laws::barrier_pressure(height, range, barrier)
                                      : laws::contact_pressure(nap_height, range);
    const RealOf<C> limit = pressing.force * area * friction;
    contact.normal_stiffness = pressure.stiffness * area;
    VecOf<C> crept = contact.relative(c, at.contact.crept);
    crept -= contact.normal * dot(contact.normal, crept);
    contact.sliding_stiffness = laws::friction_secant(
        limit, crept + moved - contact.normal * closing, c.uniform(at.controls, control::step));
    contact.sliding_stiffness = min(contact.sliding_stiffness, 10.0f * stiffest);
    contact.push = contact.normal * (pressure.force * area + contact.normal_stiffness * closing) -
                   crept * contact.sliding_stiffness;
}

// An item is one feature of a pair's first cell, or one corner of its second, against the other
// cell.
struct FindContacts {
    static constexpr int per_pair = feature::count + feature::corners;
    Layout at;
    bool crossings_only = false;  // list what would cross, and how to undo it, in place of forces
    Counter length;
    Counter overflowed;
    Counter any_hit;
    float closable = 0;  // see describe_forces

    template <class C>
    void operator()(C& c) const {
        using Int = IntOf<C>;
        const IntArray& pairs = at.contact.levels[0].pairs;
        const Int slot = c.item() % per_pair;
        const Int swapped = select(slot >= feature::count, Int(1), Int(0));
        const Int own = slot - swapped * feature::count;
        const Int pair = (c.item() / per_pair) * 2;
        const auto a = NodeOf<C>::unpack(c.get(pairs, pair + swapped));
        c.when(((c.to_int(get_at(c, at.contact.features, 0, a)) >> own) & 1) != 0, [&] {
            const auto b = NodeOf<C>::unpack(c.get(pairs, pair + 1 - swapped));
            const auto corner = [](const NodeOf<C>& cell, const Int& k) {
                return cell.moved(k & 1, k >> 1);
            };
            const auto edges = own >= feature::corners;
            // Bits 1 and 2 stand for the triangles with those corners.
            const Int others =
                select(edges, c.to_int(get_at(c, at.contact.features, 0, b)), Int(0b110));
            const RealOf<C> range = contact_range(c, at, a, b);
            c.loop(select(edges, Int(feature::corners), Int(1)),
                   select(edges, Int(feature::count), Int(3)), [&](const Int& other) {
                       const NodeOf<C> last = corner(a, feature::last_corner(own));
                       const std::array<NodeOf<C>, 4> nodes = {
                           corner(a, feature::first_corner(own)),
                           NodeOf<C>{select(edges, last.x, b.x), select(edges, last.y, b.y)},
                           corner(b, feature::first_corner(other)),
                           corner(b, select(edges, feature::last_corner(other), Int(3)))};
                       const auto differ = [&](int i, int j) {
                           return nodes[i].packed() != nodes[j].packed();
                       };
                       c.when(((others >> other) & 1) != 0 && differ(0, 1) && differ(0, 2) &&
                                  differ(0, 3) && differ(1, 2) && differ(1, 3),
                              [&] { test(c, nodes, select(edges, Int(1), Int(0)), range); });
                   });
        });
    }

    template <class C>
    void test(C& c, const std::array<NodeOf<C>, 4>& nodes, const IntOf<C>& edges,
              const RealOf<C>& range) const {
        using Real = RealOf<C>;
        Quartet<Real> start;
        Quartet<Real> move;
        const VecOf<C> origin = get_vec_at(c, at.position, 0, nodes[0]);
        const VecOf<C> drift = get_vec_at(c, at.move, 0, nodes[0]);
        unrolled<3>([&](auto k) {
            start[k + 1] = get_vec_at(c, at.position, 0, nodes[k + 1]) - origin;
            move[k + 1] = get_vec_at(c, at.move, 0, nodes[k + 1]) - drift;
        });
        const Real reach = crossings_only ? range * 0.1f : range;
        c.when(box_clearance(start, move, edges != 0) < reach, [&] {
            const Approach<C> approach = follow_approach(c, start, move, edges, range, reach);
            const auto hit = approach.hit != 0;
            c.when(crossings_only ? hit : (hit || approach.distance < range), [&] {
                Real mobility(0.0f);
                unrolled<4>(
                    [&](auto k) { mobility = mobility + get_at(c, at.system.free, 0, nodes[k]); });
                c.when(mobility > 0.0f, [&] {
                    const VecOf<C> moved = weighted(approach.weights, move);
                    const Real gap =
                        dot(approach.normal, weighted(approach.weights, start) + moved);
                    Contact<C> contact = {nodes, 0,   approach.weights, approach.normal, {},
                                          0.0f,  0.0f};
                    if (crossings_only) {
                        describe_crossing(c, contact, approach, gap, range);
                    } else {
                        describe_forces(c, at, contact, approach.start_distance, gap, range, moved,
                                        area_of<Real>(edges != 0), at.contact.friction, closable);
                    }
                    c.raise(any_hit, hit);
                    append(c, length, contact_capacity(at), overflowed,
                           [&](const IntOf<C>& slot) { contact.put(c, at.contact, slot); });
                });
            });
        });
    }

    template <class Real, class Mask>
    static Real box_clearance(const Quartet<Real>& start, const Quartet<Real>& move,
                              const Mask& edges) {
        SweptBox<Real> first;
        SweptBox<Real> second;
        unrolled<2>([&](auto end) {
            Quartet<Real> p = start;
            if constexpr (end == 1) unrolled<4>([&](auto k) { p[k] += move[k]; });
            const Vec3<Real> of_first = select(edges, p[1], p[0]);
            const Vec3<Real> of_second = select(edges, p[2], p[1]);
            first.sides[2 * end] = min(p[0], of_first);
            first.sides[(2 * end) + 1] = -max(p[0], of_first);
            second.sides[2 * end] = min(of_second, min(p[2], p[3]));
            second.sides[(2 * end) + 1] = -max(of_second, max(p[2], p[3]));
        });
        return first.clearance(second);
    }

    // Two layers meet in about two vertex contacts and six edge contacts for each cell.
    template <class Real, class Mask>
    Real area_of(const Mask& edges) const {
        return select(edges, Real(1.0f / 12), Real(0.25f)) * (at.cloth.span[0] * at.cloth.span[1]);
    }

    template <class C>
    void describe_crossing(C& c, Contact<C>& contact, const Approach<C>& approach,
                           const RealOf<C>& gap, const RealOf<C>& range) const {
        using Real = RealOf<C>;
        const Real wanted = min(approach.start_distance * 1.5f, range * laws::core_share);
        const Real at_hit = (wanted - approach.distance) / max(approach.time, Real(0.5f));
        contact.push = contact.normal * max(wanted - gap, at_hit);
        for (const NodeOf<C>& node : contact.nodes) {
            contact.zone = min(contact.zone, min(get_at(c, at.contact.zone, 0, node),
                                                 zone_named_after(c, at, node)));
        }
    }
};

}  // namespace tatter::solve
