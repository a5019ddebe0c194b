#include "world/cast.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "math/archive.hpp"
#include "scene/consistency.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/quality.hpp"
#include "sheet/start_gap.hpp"
#include "world/capacity.hpp"
#include "world/posed_paper.hpp"
#include "world/rolled_paper.hpp"
#include "world/simulated.hpp"

namespace tatter {
namespace {

void check_room(const Scene& scene, const std::vector<int>& group) {
    std::int64_t columns = 0;
    std::int64_t rows = -limits::rows_between_sheets;
    for (const int index : group) {
        const Lattice lattice = Lattice::of(scene.sheets[index]);
        columns = max<std::int64_t>(columns, lattice.nodes[0]);
        rows += lattice.nodes[1] + limits::rows_between_sheets;
    }
    if (rows <= limits::nodes_along_side && columns * rows <= limits::nodes_in_scene) return;
    throw InputError("sheets that can touch share one grid, which would have " +
                     std::to_string(columns) + " x " + std::to_string(rows) +
                     " nodes, and the limit is " + std::to_string(limits::nodes_along_side) +
                     " rows and " + std::to_string(limits::nodes_in_scene) +
                     " nodes; use coarser grids, or set solver.sheetContact to false");
}

// The first in which it can be. Sheets that start inside each other could never be parted.
std::vector<int>& group_for(const Scene& scene, const SheetSpec& sheet,
                            std::vector<std::vector<int>>& groups) {
    const auto clashes = [&](int member) {
        const SheetSpec& other = scene.sheets[member];
        return start_gap(sheet, other) <
               0.45 * (sheet.material.thickness + other.material.thickness);
    };
    for (std::vector<int>& group : groups) {
        if (scene.solver.self_contact && scene.solver.sheet_contact &&
            std::ranges::none_of(group, clashes))
            return group;
    }
    return groups.emplace_back();
}

std::vector<Sheet*> forerunners(Cast* old, const std::vector<int>& group) {
    std::vector<Sheet*> sheets;
    for (const std::size_t index : group) {
        auto* const simulated = old != nullptr && index < old->actors.size()
                                    ? dynamic_cast<Simulated*>(old->actors[index].get())
                                    : nullptr;
        sheets.push_back(simulated != nullptr ? &simulated->sheet() : nullptr);
    }
    return sheets;
}

Drift drift_after(const Cast* old, const Scene& scene, double time) {
    if (old == nullptr || old->simulations.empty()) return {};
    Drift drift = old->simulations.front()->drift();
    drift.follow(old->scene, scene, time);
    return drift;
}

}  // namespace

Cast::Cast(Scene given, const WorldOptions& options, Cast* old, double time, Change change)
    : scene(std::move(given)),
      steering(old != nullptr ? old->steering : Steering()),
      actors(scene.sheets.size()) {
    fit_quality(scene, real_time_nodes(options.solver));
    std::vector<std::vector<int>> groups;  // the sheets of each simulation
    for (int index = 0; std::cmp_less(index, actors.size()); ++index) {
        SheetSpec& spec = scene.sheets[index];
        if (is_simulated(spec)) {
            if (spec.is_paper()) spec.grid = simulated_grid(spec);
            group_for(scene, spec, groups).push_back(index);
        }
    }
    for (const std::vector<int>& group : groups) check_room(scene, group);
    for (std::size_t index = 0; index < actors.size(); ++index) {
        const SheetSpec& spec = scene.sheets[index];
        if (is_simulated(spec)) continue;
        if (spec.strip) {
            actors[index] = std::make_unique<RolledPaper>(scene, spec);
        } else {
            actors[index] = std::make_unique<PosedPaper>(scene, spec, options.solver);
        }
    }
    for (const std::vector<int>& group : groups) {
        std::vector<const SheetSpec*> specs;
        specs.reserve(group.size());
        for (const int index : group) specs.push_back(&scene.sheets[index]);
        const std::vector<Sheet*> before = forerunners(old, group);
        const Simulation::Legacy legacy = {before, drift_after(old, scene, time), time,
                                           change == Change::sudden};
        Simulation& simulation = *simulations.emplace_back(std::make_unique<Simulation>(
            scene, specs, options, old != nullptr ? &legacy : nullptr, &steering));
        for (int member = 0; const int index : group)
            actors[index] =
                std::make_unique<Simulated>(scene, simulation, simulation.sheet(member++));
    }
    for (std::size_t index = 0; old != nullptr && index < actors.size(); ++index) {
        if (index < old->actors.size()) {
            actors[index]->take_over(*old->actors[index], time);
        } else {
            actors[index]->adjust(time);
        }
    }
}

Cast::~Cast() = default;

void Cast::adjust(Scene next, const Adjusted& adjusted, double time) {
    for (const SheetSpec& sheet : next.sheets) {
        if (sheet.is_paper() && sheet.strip) strip::measures_of(next, sheet);  // which may refuse
        const std::optional<shape::Behavior>& behavior = sheet.shape.behavior;
        if (behavior && std::holds_alternative<shape::behavior::Custom>(*behavior))
            player_for(sheet).stages();  // and so may a host's
    }
    if (adjusted.surroundings) {
        for (const auto& simulation : simulations) simulation->expect(next, time);
    }
    // Actors refer to their specs, which must stay where they are.
    for (std::size_t index = 0; index < actors.size(); ++index) {
        SheetSpec& spec = scene.sheets[index];
        if (is_simulated(spec)) next.sheets[index].grid = spec.grid;
        spec = std::move(next.sheets[index]);
    }
    next.sheets = std::move(scene.sheets);
    scene = std::move(next);
    for (std::size_t index = 0; index < actors.size(); ++index) {
        if (adjusted.shapes || (adjusted.surroundings && scene.sheets[index].strip))
            actors[index]->adjust(time);
    }
}

void Cast::keep(Archive& archive) {
    archive.keep_same(static_cast<std::uint32_t>(actors.size()));
    for (const auto& simulation : simulations) simulation->keep_fields(archive);
    for (const auto& simulation : simulations) simulation->keep(archive);
    for (const auto& actor : actors) actor->keep(archive);
    archive.keep(steering);
    Archive::check(has_sound_doubles(steering));
}

}  // namespace tatter
