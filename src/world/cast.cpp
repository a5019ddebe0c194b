#include "world/cast.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "scene/consistency.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "sheet/start_gap.hpp"
#include "world/posed_paper.hpp"
#include "world/rolled_paper.hpp"
#include "world/simulated.hpp"

namespace tatter {
namespace {

void check_room(const std::vector<const SheetSpec*>& specs) {
    std::int64_t columns = 0;
    std::int64_t rows = -limits::rows_between_sheets;
    for (const SheetSpec* const spec : specs) {
        const Lattice lattice = Lattice::of(*spec);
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

}  // namespace

Cast::Cast(Scene given, const WorldOptions& options)
    : scene(std::move(given)), actors(scene.sheets.size()) {
    for (int index = 0; std::cmp_less(index, actors.size()); ++index) {
        SheetSpec& spec = scene.sheets[index];
        if (is_simulated(spec)) {
            if (spec.is_paper()) spec.grid = simulated_grid(spec);
            group_for(scene, spec, groups_).push_back(index);
        } else if (spec.strip) {
            actors[index] = std::make_unique<RolledPaper>(scene, spec);
        } else {
            actors[index] = std::make_unique<PosedPaper>(scene, spec, options.solver);
        }
    }
    for (const std::vector<int>& group : groups_) {
        std::vector<const SheetSpec*> specs;
        specs.reserve(group.size());
        for (const int index : group) specs.push_back(&scene.sheets[index]);
        check_room(specs);
        Simulation& simulation =
            *simulations.emplace_back(std::make_unique<Simulation>(scene, specs, options));
        for (int member = 0; const int index : group)
            actors[index] =
                std::make_unique<Simulated>(scene, simulation, simulation.sheet(member++));
    }
}

Cast::~Cast() = default;

void Cast::take_over(Cast& old, double time) {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        std::vector<Sheet*> before;
        for (const std::size_t index : groups_[group]) {
            auto* const simulated = index < old.actors.size()
                                        ? dynamic_cast<Simulated*>(old.actors[index].get())
                                        : nullptr;
            before.push_back(simulated != nullptr ? &simulated->sheet() : nullptr);
        }
        simulations[group]->take_over(before, time);
    }
    if (time == 0) return;
    for (const auto& actor : actors) actor->step(time - scene.timestep);
}

}  // namespace tatter
