// Lays sheets out in one grid, and gives each the constants of its laws.
#pragma once

#include <span>

#include "solve/program.hpp"
#include "solve/solver.hpp"

namespace tatter::solve {

// No array is made yet.
Layout layout_of_all(std::span<const Member> sheets);

// Once `all` has its arrays. They still lack their own.
std::vector<Layout> layouts_of_each(const Layout& all, std::span<const Member> sheets);

}  // namespace tatter::solve
