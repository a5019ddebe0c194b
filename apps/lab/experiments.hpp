// The experiments, and the measurements that several of them share.
#pragma once

#include <array>

#include "lab/measuring.hpp"
#include "lab/rig.hpp"
#include "lab/specimens.hpp"

namespace tatter::lab {

void cantilever(Rig& rig);
void peirce(Rig& rig);
void buckling(Rig& rig);
void frequency(Rig& rig);
void catenary(Rig& rig);
void free_fall(Rig& rig);
void momentum(Rig& rig);
void incline(Rig& rig);
void capstan(Rig& rig);
void roll(Rig& rig);
void flat_fall(Rig& rig);
void tumbling(Rig& rig);
void crumpling(Rig& rig);
void strip(Rig& rig);
void tear(Rig& rig);
void drape(Rig& rig);
void own_material(Rig& rig);
void convergence(Rig& rig);

// The cantilever's weights m g L^3 / B. Each specimen has a reading for each, in this order.
inline constexpr std::array<double, 5> cantilever_weights = {0.1, 1, 10, 100, 1000};

// In m: the overhang at which a strip along this axis dips 41.5 degrees.
double peirce_overhang(Rig& rig, const Specimen& specimen, int axis);
// In N/m, for a strip along this axis.
double breaking_tension(Rig& rig, const Specimen& specimen, int axis, int seed = 1);

}  // namespace tatter::lab
