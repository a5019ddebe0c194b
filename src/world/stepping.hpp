// What live steps and settling steps have in common.
#pragma once

#include <stdexcept>

#include "scene/scene.hpp"
#include "solve/solver.hpp"

namespace tatter {

inline constexpr double calm_time = 0.4;  // s below the resting speed, after which a sheet sleeps

inline solve::StepRequest request_in(const Scene& scene, const MaterialSpec& material) {
    constexpr double reference_air = 1.2;  // kg/m^3 at which air_drag is given
    solve::StepRequest request;
    request.step = scene.timestep;
    request.gravity = to_vec(scene.gravity);
    request.wind = to_vec(scene.air.wind);
    request.drag = material.air_drag * (scene.air.density / reference_air) / material.areal_density;
    request.damping = scene.damping;
    return request;
}

// Covers the time from `from` by `request.step`. attempt(request, end_time) tries one step and says
// whether it was accepted. One that was not is tried again as two halves with more effort, and in
// the end with the sheet brought to rest. Returns whether any of that was needed.
template <class Attempt>
bool step_or_recover(solve::StepRequest request, double from, const Attempt& attempt,
                     int halvings = 0) {
    constexpr int most_halvings = 3;
    if (attempt(request, from + request.step)) return false;
    request.second_order = false;
    if (halvings == most_halvings) {
        request.from_rest = true;
        request.effort = solve::Effort::last_resort;
        if (attempt(request, from + request.step)) return true;
        throw std::runtime_error("the simulation went non-finite, and shorter steps did not help");
    }
    request.step /= 2;
    request.effort =
        halvings + 1 == most_halvings ? solve::Effort::untangling : solve::Effort::extra;
    step_or_recover(request, from, attempt, halvings + 1);
    request.from_rest = false;
    step_or_recover(request, from + request.step, attempt, halvings + 1);
    return true;
}

}  // namespace tatter
