// The preconditioner, as every back end must compute it.
//
// It is the sum of two hierarchies. One solves exactly along every line of nodes in x, and coarsens
// only across those lines; the other does the same in y. Yarns are 10^4 times stiffer along their
// length than in any other way, so lines must be solved whole, and a line that is never coarsened
// along its length keeps its wrinkles and its bending at every level. All levels are applied to the
// same residual and added, so all lines can be solved at once:
//
//     correction = sum over hierarchies and levels of  P B^-1 P^T residual
//
// P interpolates from a level to the free nodes. B is the Galerkin matrix P^T A P without the
// blocks between different lines, which leaves a block pentadiagonal matrix for each line.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "solve/memory.hpp"

namespace tatter::solve {

struct Offset {
    int x;
    int y;
};

// Each node stores the 3 x 3 blocks, row by row, that couple it to these neighbours. The other six
// of the 13-point stencil are transposes of its neighbours' blocks.
inline constexpr std::array<Offset, 6> stencil_offsets = {
    {{1, 0}, {2, 0}, {0, 1}, {0, 2}, {1, 1}, {-1, 1}}};

struct MultigridFields {
    Field couplings;   // 54 planes; a block to or from a node that is not free counts as zero
    Field diagonal;    // 9 planes; counts as zero at a node that is not free
    Field free;        // 1 or 0
    Field links;       // 2 planes, 1 or 0: the span to +x, and to +y, carries load
    Field residual;    // 3 planes in; counts as zero at a node that is not free
    Field correction;  // 3 planes out; zero at a node that is not free
};

// Lines must be factored by Cholesky's method, with substitution. An explicit inverse of a pivot
// block loses its condition number in digits, and the Schur complement then has none left.
//
// B's diagonal entries are scaled by 1 + this, or a loose piece's pivots cancel to nothing in
// 32-bit floats.
inline constexpr float pivot_shift = 2e-6f;
// N/m added to B's diagonal, for the nodes of a line that stand for nothing free.
inline constexpr float pivot_floor = 1e-9f;
// A pivot under this share of those two additions is lost to rounding. Its diagonal entry stands
// in.
inline constexpr float least_pivot_share = 0.25f;

// The number of lines on each level, finest first, for a hierarchy of `lines` lines. Line 2 J of a
// level is line J of the next. An odd line lies between two coarse ones, the last of which may be
// beyond the sheet's edge, except that two lines merge into one.
inline std::vector<int> level_line_counts(int lines, const Grid& grid) {
    std::vector<int> counts = {lines};
    const int longest = std::max(grid.width, grid.height);
    for (int spacing = 1; counts.back() > 1 && 4 * spacing < longest; spacing *= 2) {
        counts.push_back(counts.back() == 2 ? 1 : (counts.back() / 2) + 1);
    }
    return counts;
}

// The first coarse level has a quarter of all the lines, and adds next to nothing to the levels on
// either side of it. So it only hands on to the next, and is left out of the sum.
inline bool is_solved(int depth, int levels) {
    return depth != 1 || levels == 2;
}

// The share of its lower coarse neighbour in a node of an odd line; the upper one has the rest.
// Interpolation follows only links that carry load, so that coarse levels open with a tear.
// The link from a level's last line outward counts as 1, or as 0 where two lines merge, and there
// the share is 1. A coarse link is the product of the two that it covers.
template <class Real>
Real lower_share(const Real& link_down, const Real& link_up) {
    return (link_down - link_up + 1.0f) * 0.5f;
}

}  // namespace tatter::solve
