// What the solver keeps for a sheet of paper. A cell's values are at its bottom left node.
#pragma once

#include "laws/crease.hpp"
#include "laws/wrinkle.hpp"
#include "solve/memory.hpp"

namespace tatter::solve {

// The planes of a field with a value for each flexure: bending along x, along y, and twist.
inline constexpr int flexures = 3;
inline constexpr int twist_plane = 2;

struct ShellFields {
    laws::Shell law;
    laws::Creasing creasing;
    float buckling = 0;         // N/m that one cell can bear
    float notable_tension = 0;  // N/m below which no tear can start or grow

    Field present;   // 1 or 0 for each cell
    Field rigidity;  // N m of each flexure, were it not creased
    // The accepted state.
    Field strain;    // the planes of a laws::InPlane
    Field wrinkles;  // the planes of a laws::Wrinkles
    Field bend;      // of each flexure
    Field kept;      // the part of that which is plastic
    Field creased;   // of each flexure: see laws/crease.hpp
    Field loads;  // of each flexure: the square of the curvature that its moment gives sound paper
    // The step in progress: see kernels/shell_forces.hpp.
    Field hinges;
    Field cells;
    Field rising;  // 1 for each flexure that it has bent further; only those can yield
    Field solved;  // the strain that it ends with

    // The length of sheet that a flexure stands for.
    float length(int flexure) const {
        return flexure == twist_plane ? std::sqrt(law.area()) : law.span[flexure];
    }
};

}  // namespace tatter::solve
