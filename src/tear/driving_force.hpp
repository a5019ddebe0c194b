// The force that drives a crack's tip through the material.
#pragma once

#include <vector>

#include "sheet/shell_field.hpp"
#include "tear/cracks.hpp"

namespace tatter::tear {

// A sheet as a step has left it. Vectors are by node.
struct Loading {
    const Lattice& lattice;
    const ShellField& field;
    laws::Shell law;
    laws::Creasing creasing;
    std::vector<float> strains;  // the planes of a laws::InPlane
    std::vector<char> fixed;     // on the sheet's outline, or held by a pin or a hand
    // Needed only where there are tips.
    std::vector<Vec3f> positions = {};
    Creases creases = {};

    laws::InPlane<double> strain(int cell) const {
        return laws::InPlane<double>::from(
            [&](int k) { return double{strains[(k * lattice.count()) + cell]}; });
    }
};

// Rice's J integral over a disc around `tip`, as a vector in N: the energy that the sheet would
// release for each metre that the tip moved that way. It takes in stretching and bending at any
// rotation, and does not depend on the grid, as the stress at the tip would.
Flat driving_force(const Loading& loading, Flat tip, double radius);

}  // namespace tatter::tear
