// The order of operations in a step, for every back end.
#pragma once

#include <compare>

#include "solve/machine.hpp"

namespace tatter::solve {

// The counters that mean the same in every program.
namespace counter {
// Given by the caller:
inline constexpr Counter held{0};
inline constexpr Counter watched{1};
inline constexpr Counter loose_nodes{2};
inline constexpr Counter loose_chunks{3};
inline constexpr Counter loose_pieces{4};
inline constexpr int given = 5;
// Results:
inline constexpr Counter failed{5};  // nothing was changed
inline constexpr Counter moving{6};
inline constexpr Counter impact{7};
inline constexpr DamageCounters damage = {{8}, {9}, {10}, {{{11}, {12}}}};
inline constexpr Counter unheeded{13};  // takes the failures that a dogged step accepts
inline constexpr int count = 14;
}  // namespace counter

struct StepPlan {
    int newton_iterations = 0;
    int linear_iterations = 0;
    float tolerance = 0;
    float linear_tolerance = 0;
    bool contact = false;
    bool damage = false;
    bool loose_pieces = false;
    bool dogged = false;  // untangle for much longer, and accept what still crosses

    auto operator<=>(const StepPlan&) const = default;
};

Program step_program(const Layout& at, const StepPlan& plan);

// Derives everything else from the positions and the yarns, at rest.
Program restart_program(const Layout& at);

}  // namespace tatter::solve
