// What live steps and settling steps have in common.
#pragma once

#include <stdexcept>

#include "solve/step.hpp"

namespace tatter {

inline constexpr double calm_time = 0.4;  // s below the resting speed, after which a sheet sleeps

// For a step that no halving has saved. The sheet is brought to rest and given ever less of the
// time, since inertia tames any force in a step that is short enough. Only then is a result taken
// that cannot be believed, which a pin that has jumped may leave no way round.
template <class Attempt>
void step_from_rest(solve::StepRequest request, double from, const Attempt& attempt) {
    const double whole = request.step;
    request.from_rest = true;
    for (const solve::Effort effort : {solve::Effort::untangling, solve::Effort::last_resort}) {
        request.effort = effort;
        for (const double step : {whole, 1e-4, 1e-6, 1e-8}) {
            request.step = step;
            if (step <= whole && attempt(request, from + whole)) return;
        }
    }
    throw std::runtime_error("the simulation went non-finite, and shorter steps did not help");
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
        step_from_rest(request, from, attempt);
        return true;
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
