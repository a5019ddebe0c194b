// A sheet of paper as the solver takes it. All vectors are by node, and a cell's values are at its
// bottom left node.
#pragma once

#include <array>
#include <vector>

#include "laws/crease.hpp"
#include "laws/wrinkle.hpp"
#include "sheet/body.hpp"
#include "sheet/pieces.hpp"

namespace tatter {

// For bending along x and along y at a node, and for the twist of a cell.
using Flexures = std::array<std::vector<float>, 3>;

struct ShellField {
    std::vector<float> present;  // 1 or 0
    Links links;                 // the sides of the cells that are present
    Flexures rigidity;           // N m
    std::vector<float> masses;   // kg
};

struct Creases {
    Flexures kept;     // rad
    Flexures creased;  // see laws/crease.hpp
    laws::Wrinkles<std::vector<float>> wrinkles;

    static Creases none(const Lattice& lattice) {
        const std::vector<float> zeros(lattice.count());
        Creases creases = {{zeros, zeros, zeros}, {zeros, zeros, zeros}, {}};
        creases.wrinkles.fill(zeros);
        return creases;
    }
};

laws::Shell shell_of(const MaterialSpec& material, const Lattice& lattice);
laws::Creasing creasing_of(const MaterialSpec& material);

// Everything but the masses.
ShellField shell_field(const Body& body, const MaterialSpec& material,
                       const std::vector<char>& present);

// Spreads a score over the flexures beside its line.
void add_score(const Lattice& lattice, const ScoreSpec& score, Creases& creases);

// For a lattice over the same sheet, however it has been resized.
Creases resampled(const Creases& creases, const Lattice& from, const Lattice& to);

}  // namespace tatter
