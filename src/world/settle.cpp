#include "world/settle.hpp"

#include "math/hash.hpp"
#include "world/parts.hpp"
#include "world/stepping.hpp"

namespace tatter {
namespace {

constexpr int settling_steps = 420;
constexpr int damped_steps = 360;
// Raise this with any change to the laws or the solver that moves a drape.
constexpr int mechanics_version = 1;

std::uint64_t mechanics_hash(const Scene& scene, const MaterialSpec& material, const Body& body,
                             const YarnField& yarns) {
    const SolverSpec& solver = scene.solver;
    Hash hash;
    hash.add(mechanics_version)
        .add(scene.timestep)
        .add(scene.gravity)
        .add(scene.air)
        .add(scene.damping);
    hash.add(solver.newton_iterations).add(solver.linear_iterations).add(solver.tolerance);
    hash.add(solver.linear_tolerance).add(solver.self_contact);
    hash.add(material.warp)
        .add(material.weft)
        .add(material.thickness)
        .add(material.bending_damping);
    hash.add(material.shear).add(material.shear_lock).add(material.friction).add(material.air_drag);
    hash.add(body.lattice)
        .add(body.positions)
        .add(body.masses)
        .add(body.pinned)
        .add(yarns.pressure);
    for (int axis = 0; axis < 2; ++axis) {
        hash.add(body.inverse_gauge[axis]).add(body.rigidity[axis]);
        hash.add(yarns.families[axis].section).add(yarns.families[axis].gaps.severed);
    }
    return hash.value();
}

// Kinetic damping: all motion is stopped whenever the kinetic energy has passed a peak.
Drape settle(const Scene& scene, const MaterialSpec& material, const Body& body,
             const YarnField& yarns, const WorldOptions& options) {
    solve::Solver solver(body, material, scene.solver, 0,
                         {Backend::cpu, options.solver.threads, nullptr});
    Parts parts(body, solver);
    solver.restart(body.positions, {}, yarns);
    parts.restart();

    solve::StepRequest request = request_in(scene, material);
    request.damage = false;
    double energy = 0;
    double calm = 0;
    for (int step = 0; step < settling_steps && calm < calm_time; ++step) {
        if (options.on_settling) options.on_settling(static_cast<double>(step) / settling_steps);
        solve::StepResult result;
        step_or_recover(request, 0, [&](const solve::StepRequest& attempt, double) {
            result = solver.step(attempt);
            return result.accepted;
        });
        request.from_rest =
            step < damped_steps && !request.from_rest && result.kinetic_energy < energy;
        energy = result.kinetic_energy;
        calm = result.moving ? 0 : calm + scene.timestep;
    }
    if (options.on_settling) options.on_settling(1);
    return {solver.positions(), calm >= calm_time};
}

}  // namespace

Drape settled_drape(const Scene& scene, const MaterialSpec& material, const Body& body,
                    const YarnField& yarns, const WorldOptions& options) {
    if (options.cache_folder.empty()) return settle(scene, material, body, yarns, options);
    const std::uint64_t mechanics = mechanics_hash(scene, material, body, yarns);
    const std::filesystem::path file = drape_path(options.cache_folder, mechanics);
    if (std::optional<Drape> cached = load_drape(file, mechanics, body.lattice.count()))
        return *cached;
    Drape drape = settle(scene, material, body, yarns, options);
    save_drape(file, mechanics, drape);
    return drape;
}

}  // namespace tatter
