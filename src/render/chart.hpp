// From sheet coordinates to a paper's mesh.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sheet/paper_surface.hpp"

namespace tatter::render {

using SheetPoint = std::array<float, 2>;  // m from the sheet's centre

// A place in a triangle. It stays on the same material as the sheet moves.
struct Spot {
    std::array<std::uint32_t, 3> corners = {};
    std::array<float, 3> weights = {};

    PaperVertex on(const PaperSurface& paper) const;
};

// Changes whenever the triangles or the vertices' sheet coordinates do.
std::uint64_t layout_of(const PaperSurface& paper);

// False for a part that is not the sheet itself, such as the end of a roll.
bool covers_sheet(const PaperSurface& paper, const std::array<std::uint32_t, 3>& triangle);

// Columns and rows: about `count` cells, as square as may be.
using SheetGrid = std::array<int, 2>;
SheetGrid grid_over(SheetPoint size, int count);

// It refers to the paper, which must outlive it.
class Chart {
public:
    Chart(const PaperSurface& paper, SheetPoint size);

    // The point, or the nearest to it in a triangle close by.
    std::optional<Spot> locate(SheetPoint point) const;
    // The middle of each cell, in rows from the bottom left.
    std::vector<std::optional<Spot>> spots(SheetGrid grid) const;

private:
    int bin(SheetPoint point, int axis) const;

    const PaperSurface* paper_;
    SheetPoint size_;
    SheetGrid bin_counts_;
    std::vector<std::vector<std::uint32_t>> bins_;  // the triangles that may touch each
};

}  // namespace tatter::render
