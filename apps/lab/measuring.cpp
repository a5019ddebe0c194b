#include "lab/measuring.hpp"

#include "world/sheet.hpp"

namespace tatter::lab {

void run_until(World& world, double time, const std::function<void()>& after_step) {
    while (world.time() < time - 1e-9) {
        world.step();
        if (after_step) after_step();
    }
}

void run_out(World& world, const std::function<void()>& after_step) {
    run_until(world, world.scene().seconds, after_step);
}

Motion motion_of(World& world, int sheet) {
    const std::vector<Vec3f> positions = world.sheet(sheet).positions();
    const std::vector<Vec3f> velocities = world.sheet(sheet).velocities();
    const std::vector<float>& masses = world.sheet(sheet).masses();
    Motion motion;
    for (const float mass : masses) motion.mass += mass;
    for (std::size_t node = 0; node < masses.size(); ++node) {
        motion.centre += vec_cast<double>(positions[node]) * (masses[node] / motion.mass);
        motion.velocity += vec_cast<double>(velocities[node]) * (masses[node] / motion.mass);
    }
    for (std::size_t node = 0; node < masses.size(); ++node) {
        const double mass = masses[node];
        const Vec3d velocity = vec_cast<double>(velocities[node]) - motion.velocity;
        motion.angular_momentum +=
            cross(vec_cast<double>(positions[node]) - motion.centre, velocity) * mass;
        motion.kinetic_energy += mass * dot(velocity, velocity) / 2;
    }
    return motion;
}

Vec3d pin_force(World& world, int pin) {
    return world.sheet(0).report().pins[pin].reaction;
}

}  // namespace tatter::lab
