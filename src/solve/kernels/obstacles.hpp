// Nodes against solids. Each node keeps behind the plane that separated it from the solid when the
// step began, so it cannot pass through at any speed.
#pragma once

#include "solve/kernels/arms.hpp"
#include "solve/kernels/tally.hpp"

namespace tatter::solve {

// The planes of ObstacleFields::untouched.
inline constexpr int untouched_pull = 6;

template <class C>
struct Meeting {
    VecOf<C> normal;
    RealOf<C> start_depth;  // into the skin
    RealOf<C> depth;
    VecOf<C> slid;

    static Meeting with(C& c, const Layout& at, const Obstacles& obstacles, int index) {
        // A node that starts inside comes out by this much a step, and is not shot out.
        constexpr float deepest = 1e-3f;  // m
        const FloatArray& places = at.obstacles.places;
        const auto apart = laws::separation(
            obstacles.shapes[index],
            load_vec(c, at.position) - uniform_vec(c, places, floats_per_place * index),
            at.cell_reach());
        const VecOf<C> moved =
            load_vec(c, at.move) - uniform_vec(c, places, (floats_per_place * index) + 3);
        const RealOf<C> start = at.obstacles.skin + min(-apart.gap, RealOf<C>(deepest));
        const RealOf<C> leaving = dot(apart.normal, moved);
        return {apart.normal, start, start - leaving, moved - apart.normal * leaving};
    }

    laws::Touch<RealOf<C>> touch(C& c, const Layout& at, const Obstacles& obstacles, int index,
                                 const laws::Sinking<RealOf<C>>& sinking) const {
        return laws::touch(normal, sinking, slid, load_vec(c, at.obstacles.held, 3 * index),
                           at.cloth.span[0] * at.cloth.span[1], obstacles.shapes[index].friction);
    }
};

// Adds their forces, linearised about the present move, to those from outside the sheet.
struct TouchObstacles {
    Layout at;
    Obstacles obstacles;
    int iteration = 0;  // of the step, counting no further than 2

    template <class C>
    void operator()(C& c) const {
        const bool first = iteration == 0;
        const Field& untouched = at.obstacles.untouched;
        MatOf<C> external = load_symmetric(c, first ? at.external : untouched);
        VecOf<C> pull = first ? load_vec(c, at.pull) : load_vec(c, untouched, untouched_pull);
        if (first) {
            store_symmetric(c, untouched, external);
            store_vec(c, untouched, untouched_pull, pull);
        }
        const RealOf<C> free = c.load(at.system.free, 0);
        for (int index = 0; index < obstacles.count; ++index) {
            const auto meeting = Meeting<C>::with(c, at, obstacles, index);
            const auto touch = meeting.touch(
                c, at, obstacles, index,
                laws::Sinking<RealOf<C>>::in_iteration(iteration, meeting.start_depth,
                                                       meeting.depth, at.obstacles.skin));
            external += touch.stiffness * free;
            pull += (touch.force + touch.stiffness * load_vec(c, at.move)) * free;
        }
        store_symmetric(c, at.external, external);
        store_vec(c, at.pull, 0, pull);
    }
};

// Takes out of the solids whatever the iterations have left too deep in them.
struct LeaveObstacles {
    Layout at;
    Obstacles obstacles;
    Counter impact;

    template <class C>
    void operator()(C& c) const {
        const float allowed = (laws::soft_skin + (2 * at.obstacles.skin)) / 3;  // m into the skin
        constexpr float impact_speed = 0.05f;                                   // m/s
        for (int index = 0; index < obstacles.count; ++index) {
            const auto meeting = Meeting<C>::with(c, at, obstacles, index);
            const RealOf<C> free = c.load(at.system.free, 0);
            const RealOf<C> excess =
                positive_part(meeting.depth - max(meeting.start_depth, RealOf<C>(allowed)));
            store_vec(c, at.move, 0, load_vec(c, at.move) + meeting.normal * (excess * free));
            c.raise(impact, meeting.depth * free > 0.0f &&
                                meeting.depth - meeting.start_depth >
                                    impact_speed * c.uniform(at.controls, control::step));
        }
    }
};

// Keeps the friction that an accepted step ends with.
struct HoldOnObstacles {
    Layout at;
    Obstacles obstacles;

    template <class C>
    void operator()(C& c) const {
        for (int index = 0; index < obstacles.count; ++index) {
            const auto meeting = Meeting<C>::with(c, at, obstacles, index);
            // The push on a node that has only just arrived is not yet in balance with anything.
            const auto resting = indicator<RealOf<C>>(meeting.start_depth > 0.0f);
            store_vec(c, at.obstacles.held, 3 * index,
                      meeting.touch(c, at, obstacles, index,
                                    laws::Sinking<RealOf<C>>::exactly(meeting.depth))
                              .friction *
                          resting);
        }
    }
};

}  // namespace tatter::solve
