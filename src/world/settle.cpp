#include "world/settle.hpp"

#include <algorithm>

#include "math/hash.hpp"
#include "scene/limits.hpp"
#include "solve/stepping.hpp"
#include "world/simulation.hpp"

namespace tatter {
namespace {

constexpr int settling_steps = 420;
constexpr int damped_steps = 360;
// Raise this with any change to the laws or the solver that moves a drape.
constexpr int mechanics_version = 5;

// A CPU would take minutes over a large sheet.
bool settles_on_gpu(const SheetSpec& spec, const WorldOptions& options) {
    constexpr int most_nodes_for_cpu = 60'000;
    return options.solver.backend == Backend::gpu && Lattice::of(spec).count() > most_nodes_for_cpu;
}

std::uint64_t mechanics_hash(const Scene& scene, std::uint64_t own) {
    const SolverSpec& solver = scene.solver;
    Hash hash;
    hash.add(mechanics_version).add(scene.timestep).add(scene.gravity).add(scene.air);
    hash.add(scene.damping).add(solver.newton_iterations).add(solver.linear_iterations);
    hash.add(solver.tolerance).add(solver.linear_tolerance).add(solver.self_contact);
    for (const ColliderSpec& collider : scene.colliders) {
        hash.add(collider.type).add(collider.point).add(collider.normal).add(collider.radius);
        hash.add(collider.from).add(collider.to).add(collider.size).add(collider.rotation);
        hash.add(collider.friction);
    }
    return hash.add(own).value();
}

// Kinetic damping: all motion is stopped whenever the kinetic energy has passed a peak.
Drape settle(const Scene& scene, SheetSpec spec, const WorldOptions& options) {
    spec.settle = false;
    spec.velocity = {};
    const Backend backend = settles_on_gpu(spec, options) ? Backend::gpu : Backend::cpu;
    Simulation simulation(scene, std::array{&std::as_const(spec)},
                          {{backend, options.solver.threads, options.solver.device}, {}, {}});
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

std::uint64_t own_mechanics(Sheet& sheet, const Body& body) {
    const MaterialSpec& material = sheet.spec().material;
    Hash hash;
    hash.add(material.thickness).add(material.bending_damping).add(material.friction);
    hash.add(material.air_drag).add(body.lattice).add(body.positions).add(body.masses);
    hash.add(body.pinned);
    for (const LoadSpec& load : sheet.spec().loads)
        hash.add(load.rect).add(load.force).add(load.start).add(load.ramp);
    for (int axis = 0; axis < 2; ++axis)
        hash.add(body.inverse_gauge[axis]).add(body.rigidity[axis]);
    sheet.substance().hash_mechanics(hash);
    return hash.value();
}

Drape settled_drape(const Scene& scene, const SheetSpec& spec, std::uint64_t own,
                    const WorldOptions& options) {
    std::uint64_t mechanics = mechanics_hash(scene, own);
    if (settles_on_gpu(spec, options)) mechanics = Hash().add(mechanics).add(Backend::gpu).value();
    // A node that is far from the rest would make every step diverge.
    const auto is_near = [&](const Vec3f& position) {
        constexpr double longest_fall = 100;  // m, of a scrap that was cut off
        return length(vec_cast<double>(position) - to_vec(spec.position)) <
               spec.size[0] + spec.size[1] + longest_fall;
    };
    const auto fits = [&](const Drape& drape) {
        return drape.mechanics == mechanics && std::ranges::all_of(drape.positions, is_near) &&
               std::cmp_equal(drape.positions.size(), Lattice::of(spec).count());
    };
    if (options.drapes) {
        const auto known = std::ranges::find_if(*options.drapes, fits);
        if (known != options.drapes->end()) return *known;
    }
    const bool cached = !options.cache_folder.empty();
    std::optional<Drape> drape =
        cached ? load_drape(options.cache_folder, mechanics) : std::nullopt;
    if (!drape || !fits(*drape)) {
        drape = settle(scene, spec, options);
        drape->mechanics = mechanics;
        if (cached) save_drape(options.cache_folder, *drape);
    }
    if (options.drapes) {
        if (options.drapes->size() >= limits::sheets)
            options.drapes->erase(options.drapes->begin());
        options.drapes->push_back(*drape);
    }
    return *drape;
}

}  // namespace tatter
