// What live steps and settling steps have in common.
#pragma once

#include <stdexcept>

#include "solve/step.hpp"

namespace tatter {

inline constexpr double calm_time = 0.4;  // s below the resting speed, after which a sheet sleeps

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
