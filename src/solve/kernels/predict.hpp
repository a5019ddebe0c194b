// The start of a step: what inertia, gravity and the air ask of each node.
#pragma once

#include "laws/air.hpp"
#include "math/elementary.hpp"
#include "solve/kernels/integrate.hpp"

namespace tatter::solve {

// The planes of Layout::planform.
namespace planform_plane {
inline constexpr int offset = 0;
inline constexpr int half = 2;
inline constexpr int carried_air = 4;  // m
inline constexpr int count = 5;
}  // namespace planform_plane

struct Predict {
    Layout at;
    bool gusts = false;

    template <class C>
    VecOf<C> wind(C& c) const {
        VecOf<C> sum = uniform_vec(c, at.controls, control::wind);
        for (int eddy = 0; gusts && eddy < control::eddy_count; ++eddy) {
            const int first = control::eddies + (eddy * control::per_eddy);
            const RealOf<C> phase =
                dot(uniform_vec(c, at.controls, first), load_vec(c, at.position)) +
                c.uniform(at.controls, first + 3);
            sum += uniform_vec(c, at.controls, first + 4) * sin_cos(phase).sin;
        }
        return sum;
    }

    // Pressure is implicit in the velocity, on the shape that the first guess gives the sheet.
    template <class C>
    laws::AirResponse<RealOf<C>> air(C& c, const VecOf<C>& through_air) const {
        const auto arm = [&](int k) {
            return (load_difference(c, at.position, arm_offsets[k]) +
                    load_difference(c, at.last_move, arm_offsets[k]) *
                        c.uniform(at.controls, control::guess)) *
                   load_on_arm(c, at.system.links, k);
        };
        const auto pair = [&](int plane) {
            return std::array{c.load(at.planform, plane), c.load(at.planform, plane + 1)};
        };
        const RealOf<C> density = c.uniform(at.controls, control::air_density);
        return laws::air_response(arm(0) - arm(2), arm(1) - arm(3), through_air,
                                  {pair(planform_plane::offset), pair(planform_plane::half)},
                                  density, density * at.viscous_drag);
    }

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        const Real history = c.uniform(at.controls, control::history);
        const Real rate = scheme_rate(c, at);
        const Real mass = c.load(at.mass, 0);
        const Real area = mass * (1 / at.areal_density);
        const VecOf<C> last_move = load_vec(c, at.last_move);
        const VecOf<C> velocity = load_vec(c, at.velocity);
        const VecOf<C> carried =
            (velocity + (velocity - load_vec(c, at.earlier_velocity)) * history) *
            c.uniform(at.controls, control::momentum);

        const VecOf<C> blowing = wind(c);
        const auto response = air(c, velocity - blowing);
        const MatOf<C> drag = response.drag * area;
        const Real carried_air = area * c.uniform(at.controls, control::air_density) *
                                 c.load(at.planform, planform_plane::carried_air);
        const MatOf<C> inertia =
            (MatOf<C>::diagonal(mass) + outer(response.normal * carried_air, response.normal)) *
            rate;
        const MatOf<C> external =
            (inertia + drag + MatOf<C>::diagonal(mass * c.uniform(at.controls, control::damping))) *
            rate;
        const VecOf<C> pull = external * (last_move * history) + inertia * carried +
                              uniform_vec(c, at.controls, control::gravity) * mass + drag * blowing;
        const Real guess = c.load(at.system.free, 0) * c.uniform(at.controls, control::guess);

        store_symmetric(c, at.external, external);
        store_vec(c, at.pull, 0, pull);
        store_vec(c, at.move, 0, last_move * guess);
        c.store(at.anchored, 0, Real(0.0f));
        for (int axis = 0; axis < 2 && !at.is_paper; ++axis) {
            c.store(at.expected_strain, axis, c.load(at.spans.strain, axis));
        }
    }
};

}  // namespace tatter::solve
