// What a sheet is made of, in SI units.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scene/stocks.hpp"
#include "scene/tuples.hpp"

namespace tatter {

// One family of yarns. The figures are for a single yarn.
struct YarnSpec {
    double spacing = 0;                // m between neighbours
    double width = 0;                  // m, woven section
    double height = 0;                 // m, woven section
    double initial_stiffness = 0;      // N per unit strain, while crimped
    double straight_stiffness = 0;     // N per unit strain, once straightened
    double decrimp_strain = 0;         // strain at which the crimp is gone
    double compression_stiffness = 0;  // N per unit strain
    double viscosity = 0;              // N s
    double strength = 0;               // N
    double opening = 0;                // m over which a breaking yarn loses its tension
    double wear_loss = 0;              // share of the cross-section gone at full wear
    double wear_exponent = 0;
};

using Dye = std::array<std::uint8_t, 3>;  // sRGB

// What differs from yarn to yarn in a family. Each list starts at thread 1 and repeats.
struct ThreadsSpec {
    std::vector<Dye> colors;    // with none, those of denim
    std::vector<double> sizes;  // diameters over that of the YarnSpec; with none, 1
};

// The defaults are 12 oz denim.
struct MaterialSpec {
    std::string base = "denim";
    std::optional<Stock> stock;          // paper has one; without it the material is woven
    double areal_density = 0.3245;       // kg/m^2
    double thickness = 0.7e-3;           // m
    Pair bending = {0.69e-4, 1.184e-4};  // N m, for curvature along x (weft) and along y (warp)
    double bending_damping = 0.02;       // s
    double shear = 55;                   // N/m per radian, before locking
    double shear_lock = 17.06;           // degrees at which sound yarns jam
    double crossing_force = 0.25;        // N pressing two unloaded yarns together
    double yarn_friction = 0.35;
    double friction = 0.45;        // cloth on cloth
    double air_drag = 1.5;         // N s/m^3 in air of 1.2 kg/m^3
    double scatter = 1;            // scales the random variation of strength; 0 is none
    double poisson = 0.3;          // paper alone
    Pair stretch = {0, 0};         // N/m, paper's stiffness in its plane along x and y
    Pair strength = {3000, 3000};  // N/m at which paper breaks, pulled along x and along y
    double toughness = 0.8;        // J for each metre by which paper tears
    double yield_curvature = 100;  // 1/m past which paper keeps a bend

    std::string draft;  // the built-in name or the absolute path that the weave was read from
    // The drawdown: a string for each pick and a character for each end, '1' where the warp is on
    // top. End 1 meets pick 1 at `first_corner` of the front.
    std::vector<std::string> weave = {"1110", "0111", "1011", "1101"};
    std::string first_corner = "bottom-left";
    YarnSpec warp = {0.38e-3, 0.70e-3, 0.26e-3, 10, 180, 0.025, 5, 2e-4, 11, 0.4e-3, 0.9, 1.25};
    YarnSpec weft = {0.58e-3, 0.40e-3, 0.16e-3, 6, 140, 0.030, 3, 2e-4, 8.5, 0.4e-3, 0.45, 1.3};
    ThreadsSpec warp_threads;
    ThreadsSpec weft_threads;
};

}  // namespace tatter
