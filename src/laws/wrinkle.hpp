// A cell of paper that is pushed harder than Euler's load buckles within itself, where the grid
// cannot follow. It then gives way by a hidden shortening, which a pull takes out again. Without
// that, a crease that lies across the grid would lock it.
#pragma once

#include "laws/shell.hpp"

namespace tatter::laws {

// The shortening, at most 0, of a cell's four sides and its two diagonals, and then its Cell::fold.
inline constexpr int fold_index = 6;
inline constexpr int wrinkle_count = 7;
template <class Real>
using Wrinkles = std::array<Real, wrinkle_count>;

template <class Real>
InPlane<Real> without(const InPlane<Real>& strain, const Wrinkles<Real>& wrinkles) {
    const Real both = 0.5f * (wrinkles[4] + wrinkles[5]);
    return InPlane<Real>::from([&](int k) {
        return strain[k] - (k < 4 ? wrinkles[k] + both : wrinkles[4] - wrinkles[5]);
    });
}

// In N/m, for a bending rigidity in N m. A cell that is pushed this hard is never quite flat, and
// gives way at about a third of Euler's load.
inline float buckling_load(const Shell& shell, float rigidity) {
    return 3 * rigidity / shell.area();
}

// Moves each part of the way to where it bears the load `buckling`, in N/m, which rises as the
// cell is crushed, and the fold to where it leaves no shear. `elastic` is the strain without them.
template <class Real>
Wrinkles<Real> relaxed(const Shell& shell, const Cell<Real>& cell, const InPlane<Real>& elastic,
                       Wrinkles<Real> wrinkles, float buckling) {
    constexpr float deepest = -0.15f;  // which keeps a cell from collapsing
    constexpr float rate = 0.5f;       // they overlap, so a whole move of each would overshoot
    const InPlane<Real> tension = tension_of(shell, elastic);
    const Real mean = 0.5f * (tension.mean_x() + tension.mean_y());
    const float diagonal =
        shell.shear + (0.25f * (shell.stretch[0] + shell.stretch[1])) + (0.5f * shell.coupling);
    for (int k = 0; k < fold_index; ++k) {
        const Real load = k < 4 ? tension[k] : k == 4 ? mean + tension.shear : mean - tension.shear;
        const float stiffness = k < 4 ? shell.stretch[k / 2] : diagonal;
        const Real excess =
            (load + buckling) * (1 / stiffness) + wrinkles[k] * (wrinkles[k] * 0.1f - 0.01f);
        wrinkles[k] = clamp(wrinkles[k] + rate * excess, deepest, 0.0f);
    }
    // A crease that passes between the corners seems to shear a cell a little more than a fold.
    constexpr float widest_fold = 1.5f;
    const Real seeming = folding_shear(shell, cell);
    wrinkles[fold_index] = clamp(cell.fold - elastic.shear * seeming / (square(seeming) + 1e-9f),
                                 -widest_fold, widest_fold);
    return wrinkles;
}

}  // namespace tatter::laws
