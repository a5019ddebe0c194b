#include "world/settle.hpp"

#include "math/hash.hpp"
#include "world/simulation.hpp"
#include "world/stepping.hpp"

namespace tatter {
namespace {

constexpr int settling_steps = 420;
constexpr int damped_steps = 360;
// Raise this with any change to the laws or the solver that moves a drape.
constexpr int mechanics_version = 2;

std::uint64_t mechanics_hash(const Scene& scene, Sheet& sheet, const Body& body) {
    const SolverSpec& solver = scene.solver;
    const MaterialSpec& material = sheet.spec().material;
    Hash hash;
    hash.add(mechanics_version).add(scene.timestep).add(scene.gravity).add(scene.air);
    hash.add(scene.damping).add(solver.newton_iterations).add(solver.linear_iterations);
    hash.add(solver.tolerance).add(solver.linear_tolerance).add(solver.self_contact);
    for (const ColliderSpec& collider : scene.colliders) {
        hash.add(collider.type).add(collider.point).add(collider.normal).add(collider.radius);
        hash.add(collider.from).add(collider.to).add(collider.size).add(collider.rotation);
        hash.add(collider.friction);
    }
    hash.add(material.thickness).add(material.bending_damping).add(material.friction);
    hash.add(material.air_drag).add(body.lattice).add(body.positions).add(body.masses);
    hash.add(body.pinned);
    for (int axis = 0; axis < 2; ++axis)
        hash.add(body.inverse_gauge[axis]).add(body.rigidity[axis]);
    sheet.substance().hash_mechanics(hash);
    return hash.value();
}

// Kinetic damping: all motion is stopped whenever the kinetic energy has passed a peak.
Drape settle(const Scene& scene, SheetSpec spec, const WorldOptions& options) {
    spec.settle = false;
    spec.velocity = {};
    Simulation simulation(scene, std::array{&std::as_const(spec)},
                          {{Backend::cpu, options.solver.threads, nullptr}, {}, {}});
    solve::StepRequest request;
    request.step = scene.timestep;
    double energy = 0;
    double calm = 0;
    for (int step = 0; step < settling_steps && calm < calm_time; ++step) {
        if (options.on_settling) options.on_settling(static_cast<double>(step) / settling_steps);
        solve::StepResult result;
        step_or_recover(request, 0, [&](const solve::StepRequest& attempt, double) {
            result = simulation.step_quietly(attempt, 0);
            return result.accepted;
        });
        request.from_rest =
            step < damped_steps && !request.from_rest && result.kinetic_energy < energy;
        energy = result.kinetic_energy;
        calm = result.moving ? 0 : calm + scene.timestep;
    }
    if (options.on_settling) options.on_settling(1);
    return {simulation.sheet(0).positions(), calm >= calm_time};
}

}  // namespace

Drape settled_drape(const Scene& scene, Sheet& sheet, const Body& body,
                    const WorldOptions& options) {
    if (options.cache_folder.empty()) return settle(scene, sheet.spec(), options);
    const std::uint64_t mechanics = mechanics_hash(scene, sheet, body);
    const std::filesystem::path file = drape_path(options.cache_folder, mechanics);
    if (std::optional<Drape> cached = load_drape(file, mechanics, body.lattice.count()))
        return *cached;
    Drape drape = settle(scene, sheet.spec(), options);
    save_drape(file, mechanics, drape);
    return drape;
}

}  // namespace tatter
