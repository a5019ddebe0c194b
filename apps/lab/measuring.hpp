// Running a world, and reading its nodes.
#pragma once

#include <functional>

#include "world/world.hpp"

namespace tatter::lab {

void run_until(World& world, double time, const std::function<void()>& after_step = {});
// For the scene's own `seconds`.
void run_out(World& world, const std::function<void()>& after_step = {});

// Of all the nodes of one sheet.
struct Motion {
    double mass = 0;  // kg
    Vec3d centre;
    Vec3d velocity;
    Vec3d angular_momentum;     // kg m^2/s, about the centre
    double kinetic_energy = 0;  // J, as seen from the centre
};

Motion motion_of(World& world, int sheet = 0);

// In N, what this pin of the first sheet now applies.
Vec3d pin_force(World& world, int pin);

}  // namespace tatter::lab
