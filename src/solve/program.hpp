// The order of operations in a step, for every back end.
#pragma once

#include <compare>
#include <vector>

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
inline constexpr Counter unheeded{8};  // takes the failures that a dogged step accepts
// Then those of each sheet:
inline constexpr int shared = 9;
inline constexpr int per_sheet = 6;

constexpr DamageCounters damage(int sheet) {
    const int first = shared + (per_sheet * sheet);
    return {{first}, {first + 1}, {first + 2}, {{{first + 3}, {first + 4}}}};
}
// Some of the paper is under a tension that could tear it.
constexpr Counter tense(int sheet) {
    return {shared + (per_sheet * sheet) + 5};
}
}  // namespace counter

struct StepPlan {
    int newton_iterations = 0;
    int linear_iterations = 0;
    float tolerance = 0;
    float linear_tolerance = 0;
    bool contact = false;
    bool gusts = false;
    bool damage = false;
    bool loose_pieces = false;
    bool dogged = false;  // untangle for much longer, and accept what still crosses

    auto operator<=>(const StepPlan&) const = default;
};

struct Layouts {
    Layout all;
    std::vector<Layout> sheets;
    Obstacles obstacles;
};

Program step_program(const Layouts& layouts, const StepPlan& plan);

// Derives all else about a sheet from its positions and its material, at rest.
Program restart_program(const Layouts& layouts, int sheet);

// Derives what the forces and contact use, after the host has taken material from a sheet.
Program recount_program(const Layouts& layouts, int sheet);

}  // namespace tatter::solve
