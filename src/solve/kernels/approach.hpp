// Follows a vertex and a triangle, or two edges, through a step by conservative advancement: time
// only ever moves on as far as a separating plane proves safe, so no crossing can be missed.
#pragma once

#include "math/closest.hpp"
#include "solve/kernels/arms.hpp"

namespace tatter::solve {

template <class C>
struct Approach {
    Weights<RealOf<C>> weights;  // at the hit, or else at the end of the step
    VecOf<C> normal;             // likewise; points to the side on which the first shape began
    RealOf<C> distance;          // likewise; at least `reach` if they end further apart than that
    RealOf<C> start_distance;
    RealOf<C> time;  // share of the step
    IntOf<C> hit;    // 1 if they close more of their gap than is allowed
};

// The distance at which a pair counts as hit: well inside the core, and always short of where it
// began, so that sliding and resting are free.
template <class Real>
Real hit_distance(const Real& start_distance, const Real& range) {
    return min(start_distance * select(start_distance < range * 0.03f, Real(0.9f), Real(0.55f)),
               range * 0.1f);
}

template <class C>
Approach<C> follow_approach(C& c, const Quartet<RealOf<C>>& start, const Quartet<RealOf<C>>& move,
                            const IntOf<C>& edges, const RealOf<C>& range, const RealOf<C>& reach) {
    using Real = RealOf<C>;
    using Int = IntOf<C>;
    constexpr int most_advances = 24;
    constexpr float coincident = 1e-7f;  // m; such a pair has no sides to keep to

    std::array weights = {c.variable(Real(0.0f)), c.variable(Real(0.0f)), c.variable(Real(0.0f)),
                          c.variable(Real(0.0f))};
    const auto get_weights = [&] {
        return Weights<Real>{weights[0].get(), weights[1].get(), weights[2].get(),
                             weights[3].get()};
    };
    const auto set_weights = [&](const Weights<Real>& w) {
        unrolled<4>([&](auto k) { weights[k].set(w[k]); });
    };
    VecVariable<C> normal(c, {});
    auto distance = c.variable(Real(0.0f));
    auto start_distance = c.variable(Real(0.0f));
    auto time = c.variable(Real(0.0f));
    auto hit = c.variable(Int(0));
    auto advances = c.variable(Int(0));

    const auto advance = [&] {
        const Real now = time.get();
        const Int count = advances.get();
        Quartet<Real> points;
        unrolled<4>([&](auto k) { points[k] = start[k] + move[k] * now; });
        c.when(edges == 0, [&] { set_weights(closest_vertex_triangle(points)); });
        c.when(edges != 0, [&] { set_weights(closest_edge_edge(points)); });
        const VecOf<C> between = weighted(get_weights(), points);
        const Real gap = length(between);
        const VecOf<C> axis = normalized(between);
        const Real began = select(count == 0, gap, start_distance.get());
        const Real limit = hit_distance(began, range);

        // The soonest that any two of their corners come within 0.8 of the limit along the axis.
        Real safe(2.0f);
        Real at_end(1e9f);
        const auto corners = [&](int a, int b, const auto& counts) {
            const Real apart = dot(points[a] - points[b], axis);
            const Real closing = dot(move[b] - move[a], axis);
            const Real until = positive_part(apart - 0.8f * limit) / max(closing, Real(1e-12f));
            safe = select(counts && closing > 0.0f, min(safe, until), safe);
            at_end = select(counts, min(at_end, apart - closing * (1.0f - now)), at_end);
        };
        corners(0, 2, edges >= 0);
        corners(0, 3, edges >= 0);
        corners(0, 1, edges == 0);
        corners(1, 2, edges != 0);
        corners(1, 3, edges != 0);

        const auto ignored = !(began > coincident);
        const auto collides = !ignored && (gap < limit || count == most_advances);
        const auto leaves =
            ignored || (!collides && now + safe >= 1.0f && at_end >= max(reach, limit));
        const auto done = collides || leaves || now >= 1.0f;
        normal.set(axis);
        start_distance.set(began);
        distance.set(select(leaves, max(reach, range), gap));
        hit.set(select(collides, Int(1), Int(0)));
        time.set(select(done, now, min(now + safe, Real(1.0f))));
        advances.set(select(done, Int(most_advances + 1), count + 1));
    };
    c.repeat_while([&] { return advances.get() <= most_advances; }, advance);
    return {get_weights(),        normal.get(), distance.get(),
            start_distance.get(), time.get(),   hit.get()};
}

}  // namespace tatter::solve
