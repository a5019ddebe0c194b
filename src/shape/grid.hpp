// The grid that a stack of deformers needs.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "shape/options.hpp"
#include "shape/outline.hpp"
#include "shape/points.hpp"

namespace tatter::shape {

using Segments = std::array<int, 2>;  // along x and y; there is one node more

// The fewest with which each deformer still reads as itself.
Segments least_segments(std::span<const Stack> stacks, const Outline& outline);
// The grid that the `.paper` format calls "auto", which has at most 192 along a side.
Segments standard_segments(std::span<const Stack> stacks, const Outline& outline);
// The `asked` grid, raised to the least. Without one, the standard grid, made finer where that
// would show facets, for as long as it has no more cells than the largest standard grid.
Segments choose_segments(std::span<const Stack> stacks, const Outline& outline,
                         const std::optional<Segments>& asked);

// The nodes of the flat sheet, row by row from the top left.
Points flat_grid(const Outline& outline, const Segments& segments);

}  // namespace tatter::shape
