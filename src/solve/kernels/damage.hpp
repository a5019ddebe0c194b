// Advances every yarn from the accepted state: it slips if a free end is too near for friction to
// hold it, and otherwise softens and breaks at its weakest crossing. Slip stays inside the span's
// own force law. No length of yarn passes from one span to the next.
#pragma once

#include "solve/kernels/yarn_reach.hpp"

namespace tatter::solve {

// The friction that each node's crossings offer to a yarn, given the tension of those that cross
// it.
struct MeasureFriction {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        constexpr float clinging =
            0.25f;  // share that is left where yarns only lie against each other
        const Real anchored = c.load(at.anchored, 0) * anchored_friction;
        unrolled<2>([&](auto axis) {
            constexpr int other = 1 - axis;
            const auto pull = [&](int k) {
                return load_on_arm(c, at.spans.carrying, k) *
                       laws::tension(at.cloth.yarn[other], load_on_arm(c, at.spans.strain, k))
                           .force;
            };
            const Real present = max(load_on_arm(c, at.spans.whole, other),
                                     load_on_arm(c, at.spans.whole, other + 2));
            const Real each = laws::sliding_force(
                at.cloth.crossings, c.load(at.pressure, 0) * max(present, Real(clinging)),
                0.5f * (pull(other) + pull(other + 2)));
            // The yarns of the crossing bundle, as many as really lie in a span's length.
            const Real crossings = max(load_on_arm(c, at.spans.yarns, other),
                                       load_on_arm(c, at.spans.yarns, other + 2));
            c.store(at.spans.friction, axis, max(each * crossings, anchored));
        });
    }
};

struct DamageCounters {
    Counter weakened;  // some yarn's state changed
    Counter severed;   // some yarn broke or pulled out
    Counter unlinked;  // how many spans lost their last yarn
    std::array<Counter, 2> breaks;
};

// For each node, the span along one axis.
struct AdvanceYarns {
    Layout at;
    int axis = 0;
    DamageCounters counters;

    template <class C>
    void operator()(C& c) const {
        const YarnReach<C> reach = {
            c, at, axis, {c.item() % at.grid.width, c.item() / at.grid.width}};
        c.when(get_at(c, at.system.links, axis, reach.node) > 0.0f, [&] {
            const RealOf<C> strain = get_at(c, at.spans.strain, axis, reach.node);
            const RealOf<C> force = laws::tension(at.cloth.yarn[axis], strain).force;
            const IntOf<C> whole = IntOf<C>((1 << at.bundle[axis]) - 1) -
                                   get_at(c, at.spans.severed, axis, reach.node);
            const IntOf<C> ends =
                reach.walk(1, whole, force).nodes + reach.walk(-1, whole, force).nodes;
            c.when(ends > 0 || force * laws::greatest_overload >
                                   get_at(c, at.spans.frailest, axis, reach.node),
                   [&] { advance_span(c, reach, strain, whole, ends); });
        });
    }

    template <class C>
    void advance_span(C& c, const YarnReach<C>& reach, const RealOf<C>& strain,
                      const IntOf<C>& whole, const IntOf<C>& ends) const {
        using Real = RealOf<C>;
        using Int = IntOf<C>;
        const YarnFields& yarns = at.yarns[axis];
        const float span = at.cloth.span[axis];
        const Real span_slip = get_at(c, at.spans.slip, axis, reach.node);
        const Real stretch = strain * span + span_slip;  // m, elastic and slipped together
        auto left = c.variable(whole);
        auto least_slip = c.variable(Real(1e9f));
        auto most_growth = c.variable(Real(0.0f));
        const auto each_of = [&](const Int& mask, const auto& body) {
            c.loop(Int(0), Int(at.bundle[axis]), [&](const Int& yarn) {
                c.when(((mask >> yarn) & 1) != 0, [&] { body(yarn); });
            });
        };
        each_of(whole, [&](const Int& yarn) {
            const Real before = reach.get(yarns.slip, yarn);
            auto severed = c.variable(Int(0));
            c.when(ends > 0, [&] { slip_yarn(c, reach, yarn, stretch, strain, severed); });
            const Real slip = reach.get(yarns.slip, yarn);
            c.when(severed.get() == 0,
                   [&] { break_yarn(c, reach, yarn, (stretch - slip) * (1 / span), severed); });
            left.set(left.get() - (severed.get() << yarn));
            c.when(severed.get() == 0, [&] {
                least_slip.set(min(least_slip.get(), slip));
                most_growth.set(max(most_growth.get(), slip - before));
            });
        });
        put_at(c, at.spans.severing, axis, reach.node,
               Int((1 << at.bundle[axis]) - 1) - left.get());
        c.raise(counters.severed, left.get() != whole);
        c.raise(counters.weakened, left.get() != whole);
        c.when(left.get() == 0, [&] {
            append(c, counters.unlinked, at.spans.lost.size,
                   [&](const Int& slot) { c.put(at.spans.lost, slot, c.item() * 2 + axis); });
        });

        // What all its yarns have slipped lengthens the span for good. While they are still sliding
        // a few steps' worth is kept elastic: a stiff span would far exceed friction before the
        // next.
        constexpr float steps_kept = 4;
        const Real settled = least_slip.get() - steps_kept * most_growth.get();
        c.when(left.get() != 0 && settled > span_slip, [&] {
            put_at(c, at.spans.slip, axis, reach.node, settled);
            const Real remaining = (stretch - settled) * (1 / span);
            put_at(c, at.spans.strain, axis, reach.node, remaining);
            each_of(left.get(), [&](const Int& yarn) {
                reach.put(
                    yarns.tautness, yarn,
                    tautness((stretch - reach.get(yarns.slip, yarn)) * (1 / span), remaining));
            });
            c.raise(counters.weakened, settled > span_slip);
        });
    }

    // The share of the span's tension that a yarn at a lower strain carries.
    template <class Real>
    Real tautness(const Real& own_strain, const Real& span_strain) const {
        const auto force = [&](const Real& strain) {
            return laws::tension(at.cloth.yarn[axis], positive_part(strain) + 1e-4f).force;
        };
        return clamp(force(own_strain) / force(span_strain), 1e-4f, 1.0f);
    }

    template <class C, class Flag>
    void slip_yarn(C& c, const YarnReach<C>& reach, const IntOf<C>& yarn, const RealOf<C>& stretch,
                   const RealOf<C>& span_strain, Flag& severed) const {
        using Real = RealOf<C>;
        const YarnFields& yarns = at.yarns[axis];
        const laws::Yarn& law = at.cloth.yarn[axis];
        const float span = at.cloth.span[axis];
        const Real section = reach.get(yarns.section, yarn);
        const Real before = reach.get(yarns.slip, yarn);
        const Real sound = section * reach.get(yarns.cohesion, yarn);
        const Real force = sound * laws::tension(law, (stretch - before) * (1 / span)).force;
        const Real slipped = before * (1 / span);
        const FreeEnd<C> ahead = reach.free_end(
            1, yarn, force + slipped * get_at(c, at.spans.friction, axis, reach.node));
        const FreeEnd<C> behind = reach.free_end(
            -1, yarn, force + slipped * get_at(c, at.spans.friction, axis, reach.node));
        const auto hold = [&](const FreeEnd<C>& end) {
            return (end.embedded - slipped) * end.friction;
        };
        const auto forward = hold(ahead) < hold(behind);
        const Real embedded = select(forward, ahead.embedded, behind.embedded);
        const Real held = min(hold(ahead), hold(behind));
        c.when(held < min(force, reach.get(yarns.strength, yarn)) || held <= 0.0f, [&] {
            const Real strain = laws::strain_at(law, positive_part(held) / sound);
            const Real slip = max(before, stretch - strain * span);
            reach.put(yarns.slip, yarn, slip);
            reach.put(yarns.tautness, yarn,
                      min(reach.get(yarns.tautness, yarn), tautness(strain, span_strain)));
            c.raise(counters.weakened, slip >= before);
            c.when(slip >= embedded * span, [&] {
                const Real end = 0.5f + select(forward, embedded, -embedded);
                reach.put(yarns.gap_from, yarn, min(end, Real(0.5f)));
                reach.put(yarns.gap_to, yarn, max(end, Real(0.5f)));
                severed.set(1);
            });
        });
    }

    template <class C, class Flag>
    void break_yarn(C& c, const YarnReach<C>& reach, const IntOf<C>& yarn, const RealOf<C>& strain,
                    Flag& severed) const {
        using Real = RealOf<C>;
        const YarnFields& yarns = at.yarns[axis];
        const laws::Yarn& law = at.cloth.yarn[axis];
        const float span = at.cloth.span[axis];
        const Real section = reach.get(yarns.section, yarn);
        const Real strength = reach.get(yarns.strength, yarn);
        c.when(
            section * laws::tension(law, strain).force * laws::greatest_overload > strength, [&] {
                const Real where = reach.get(yarns.weakest, yarn);
                const Real grip = min(get_at(c, at.spans.friction, axis, reach.node),
                                      get_at(c, at.spans.friction, axis, reach.shifted(1, 0))) *
                                  (1 / span);
                const Real overload = laws::overload(reach.broken_neighbours(yarn, where),
                                                     grip * (2 * laws::sharing_window), strength);
                const Real peak = strength / (overload * section);
                const Real cohesion = laws::cohesion(law, strain, peak, span);
                c.when(cohesion < reach.get(yarns.cohesion, yarn), [&] {
                    reach.put(yarns.cohesion, yarn, cohesion);
                    c.raise(counters.weakened, cohesion < 1.0f);
                    c.when(cohesion <= 0.0f, [&] {
                        // Beyond the middle of the next span, that span's own slip takes over.
                        const Real back =
                            laws::withdrawal(law, peak, max(grip, Real(1e-6f)) / section) *
                            (1 / span);
                        reach.put(yarns.gap_from, yarn, max(where - back, Real(-0.4f)));
                        reach.put(yarns.gap_to, yarn, min(where + back, Real(1.4f)));
                        c.increment(counters.breaks[axis], IntOf<C>(1));
                        severed.set(1);
                    });
                });
            });
    }
};

// For each node: sums its yarns into what the forces use.
struct SumYarns {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        using Int = IntOf<C>;
        const NodeOf<C> node = {c.item() % at.grid.width, c.item() / at.grid.width};
        for (int axis = 0; axis < 2; ++axis) {
            const YarnReach<C> reach = {c, at, axis, node};
            const YarnFields& yarns = at.yarns[axis];
            const Int severed = get_at(c, at.spans.severing, axis, node);
            const Int behind =
                select(reach.place() > 0, get_at(c, at.spans.severing, axis, reach.shifted(-1, 0)),
                       Int(-1));
            Real whole(0.0f);
            Real section(0.0f);
            Real carrying(0.0f);
            Real through(0.0f);
            for (int yarn = 0; yarn < at.bundle[axis]; ++yarn) {
                const Real kept = indicator<Real>(((severed >> yarn) & 1) == 0);
                const Real own = kept * get_at(c, yarns.section, yarn, node);
                whole = whole + kept;
                section = section + own;
                carrying = carrying + own * get_at(c, yarns.cohesion, yarn, node) *
                                          get_at(c, yarns.tautness, yarn, node);
                through = through + own * indicator<Real>(((behind >> yarn) & 1) == 0);
            }
            const float each = 1.0f / static_cast<float>(at.bundle[axis]);
            put_at(c, at.spans.severed, axis, node, severed);
            put_at(c, at.system.links, axis, node, indicator<Real>(whole > 0.0f));
            put_at(c, at.spans.whole, axis, node, whole * each);
            put_at(c, at.spans.section, axis, node, min(section * each, Real(1.0f)));
            put_at(c, at.spans.carrying, axis, node, carrying * each);
            put_at(c, at.spans.hinge, axis, node,
                   through * each * get_at(c, at.spans.rigidity, axis, node));
        }
    }
};

}  // namespace tatter::solve
