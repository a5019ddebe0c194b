#include "solve/program.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace tatter::solve {
namespace {

class Builder {
public:
    Builder(const Layouts& layouts, const StepPlan& plan)
        : at_(layouts.all), sheets_(layouts.sheets), obstacles_(layouts.obstacles), plan_(plan) {
        program_.counters =
            counter::shared + (counter::per_sheet * static_cast<int>(sheets_.size()));
        program_.results = at_.watched_values;
    }

    Program step() {
        for (const Layout& sheet : sheets_) on_grid(Predict{sheet, plan_.gusts}, {});
        on_list(Hold{at_}, at_.held_nodes.size, counter::held, {});
        Gate unconverged;
        for (int iteration = 0; iteration < plan_.newton_iterations; ++iteration) {
            const Counter next = new_counter();
            closable_ = closable_in(iteration);
            newton_iteration(iteration, unconverged, next);
            unconverged = {next};
        }
        for (const Layout& sheet : sheets_) {
            if (sheet.is_paper) on_grid(CheckShell{sheet, counter::failed}, {});
        }
        on_obstacles<LeaveObstacles>({}, counter::impact);
        if (plan_.contact) untangle();
        find_box_contacts(true, {}, {});
        for (const Layout& sheet : sheets_) {
            if (!sheet.is_paper) on_grid(Measure{sheet, counter::failed}, {});
        }

        // Nothing above touched the accepted state, so a step that failed needs no undoing.
        const Gate accepted = {counter::failed, true};
        on_obstacles<HoldOnObstacles>(accepted);
        for (int sheet = 0; std::cmp_less(sheet, sheets_.size()); ++sheet) accept(sheet, accepted);
        on_list(Watch{at_}, at_.watched_nodes.size, counter::watched, accepted);
        return std::move(program_);
    }

    Program recount(int index) {
        const Layout& sheet = sheets_[index];
        if (!sheet.is_paper) on_items(SumYarns{sheet}, sheet.grid.nodes(), {});
        on_grid(MarkCells{sheet}, {});
        return program_;
    }

    Program restart(int index) {
        const Layout& sheet = sheets_[index];
        recount(index);
        if (sheet.is_paper) {
            on_grid(CheckShell{sheet, counter::failed}, {});
            on_grid(MeasureShell{sheet, counter::tense(index)}, {});
        } else {
            on_grid(Measure{sheet, counter::failed}, {});
            on_grid(Advance{sheet, counter::moving, new_total()}, {});
        }
        return std::move(program_);
    }

private:
    Counter new_counter() { return {program_.counters++}; }
    Total new_total() { return {program_.totals++}; }

    // Over the grid of the kernel's own Layout.
    template <class Kernel>
    void on_grid(const Kernel& kernel, const Gate& gate) {
        program_.passes.push_back({GridPass{kernel, kernel.at.grid}, gate});
    }
    template <class Kernel, class... Arguments>
    void on_obstacles(const Gate& gate, Arguments... arguments) {
        if (obstacles_.count == 0) return;
        for (const Layout& sheet : sheets_) on_grid(Kernel{sheet, obstacles_, arguments...}, gate);
    }
    void on_items(const ItemKernel& kernel, int count, const Gate& gate) {
        program_.passes.push_back({ItemPass{kernel, count}, gate});
    }
    void on_list(const ItemKernel& kernel, int capacity, Counter length, const Gate& gate,
                 int per_entry = 1) {
        program_.passes.push_back(
            {ItemPass{kernel, capacity * per_entry, length, per_entry}, gate});
    }
    void on_contacts(const ItemKernel& kernel, Counter contacts, const Gate& gate) {
        const bool boxes = std::ranges::any_of(std::span(obstacles_.shapes).first(obstacles_.count),
                                               &laws::Obstacle::has_corners);
        if (plan_.contact || boxes) on_list(kernel, contact_capacity(at_), contacts, gate);
    }

    Counter contact_failure() const { return plan_.dogged ? counter::unheeded : counter::failed; }

    // Each iteration may make a barrier about nine times stiffer than the last did.
    float closable_in(int iteration) const {
        return at_.contact.barrier > 0
                   ? 0.6f * std::pow(0.65f, static_cast<float>(min(iteration, 3)))
                   : 0;
    }

    void accept(int index, const Gate& accepted) {
        const Layout& sheet = sheets_[index];
        const Total energy = new_total();
        if (sheet.is_paper) {
            on_grid(MeasureShell{sheet, counter::tense(index)}, accepted);
            on_grid(AdvanceShell{sheet, counter::moving, energy}, accepted);
            on_grid(MarkCells{sheet}, accepted);
        } else {
            on_grid(Advance{sheet, counter::moving, energy}, accepted);
        }
        if (!plan_.damage) {
            on_items(ReportEnergy{at_, energy}, 1, accepted);
        } else if (!sheet.is_paper) {
            const DamageCounters damage = counter::damage(index);
            on_grid(MeasureFriction{sheet}, accepted);
            for (int axis = 0; axis < 2; ++axis)
                on_items(AdvanceYarns{sheet, axis, damage}, sheet.grid.nodes(), accepted);
            on_items(SumYarns{sheet}, sheet.grid.nodes(), {damage.weakened});
            on_grid(MarkCells{sheet}, accepted);
        }
    }

    void find_box_contacts(bool checks, Counter contacts, const Gate& gate) {
        for (int index = 0; index < obstacles_.count; ++index) {
            // A sheet that a box already cuts through cannot be saved by its edges.
            if (!obstacles_.shapes[index].has_corners() || plan_.dogged) continue;
            on_items(FindBoxContacts{at_, obstacles_.shapes[index], index, checks, contacts,
                                     contact_failure(), closable_},
                     at_.grid.nodes() * FindBoxContacts::per_cell, gate);
        }
    }

    void newton_iteration(int iteration, const Gate& gate, Counter unconverged) {
        const Counter contacts = plan_.contact
                                     ? find_contacts(pair_cells(gate), false, counter::impact, gate)
                                     : new_counter();
        find_box_contacts(false, contacts, gate);
        on_contacts(SpreadContacts{at_}, contacts, gate);
        on_obstacles<TouchObstacles>(gate, min(iteration, 2));
        for (const Layout& sheet : sheets_) {
            if (sheet.is_paper) {
                on_grid(EvaluateShell{sheet, iteration == 0}, gate);
                on_grid(GatherShell{sheet}, gate);
            } else {
                on_grid(EvaluateStars{sheet}, gate);
                on_grid(GatherStars{sheet}, gate);
            }
        }
        on_grid(SumDiagonal{at_}, gate);
        program_.passes.push_back({FactorPass{}, gate});
        conjugate_gradients(linear_cap(iteration), contacts, gate, unconverged);
        for (const Layout& sheet : sheets_)
            on_grid(ApplyUpdate{sheet, plan_.tolerance, unconverged}, gate);
        if (!plan_.loose_pieces) return;

        const int nodes = at_.grid.nodes();
        on_contacts(SpreadContactsBetweenPieces{at_}, contacts, gate);
        on_grid(GatherOutsideForces{at_}, gate);
        on_list(SumChunks{at_}, nodes, counter::loose_chunks, gate);
        on_list(SolveRigidMotion{at_}, nodes, counter::loose_pieces, gate);
        on_list(ApplyRigidMotion{at_, plan_.tolerance, unconverged}, nodes, counter::loose_nodes,
                gate);
    }

    // A solve mends the stiff modes first and the soft ones late, and the next starts afresh. So
    // short solves follow the turning of the yarns, and every fourth, ending with the last, is
    // long.
    int linear_cap(int newton_iteration) const {
        const bool is_long = (plan_.newton_iterations - 1 - newton_iteration) % 4 == 0;
        return is_long ? plan_.linear_iterations : ((2 * plan_.linear_iterations) + 4) / 5;
    }

    // A solve that stops at its cap may leave a small update only because it has not reached the
    // slow modes, so it raises `capped`, and Newton's method goes on.
    void conjugate_gradients(int cap, Counter contacts, Gate gate, Counter capped) {
        IterationTotals before;
        Total initial_residual;
        for (int iteration = 0; iteration < cap; ++iteration) {
            const IterationTotals totals = {new_total(), new_total(), new_total()};
            const Counter unconverged = iteration + 1 == cap ? capped : new_counter();
            if (iteration == 0) initial_residual = totals.residual;
            program_.passes.push_back({PreconditionPass{}, gate});
            on_contacts(MultiplyContacts{at_}, contacts, gate);
            on_grid(Multiply{at_, totals}, gate);
            on_grid(Descend{at_, iteration == 0, totals, before, initial_residual,
                            plan_.linear_tolerance, unconverged},
                    gate);
            before = totals;
            gate = {unconverged};
        }
    }

    PairList pair_cells(const Gate& gate) {
        const auto& levels = at_.contact.levels;
        const auto list = [&](int level) {
            return PairList{levels[level].pairs, new_counter(), contact_failure()};
        };
        const std::array<PairList, 3> lists = {list(0), list(1), list(2)};
        on_grid(BoundCells{at_}, gate);
        for (int level = 1; level < 3; ++level) {
            on_items(MergeBoxes{levels[level - 1], levels[level]},
                     levels[level].grid.nodes() * box_plane::count, gate);
        }
        on_items(PairBlocks{levels[2], at_.contact.range, lists[2]}, square(levels[2].grid.nodes()),
                 gate);
        on_list(PairChildren<1>{at_, lists[1]}, lists[2].capacity(), lists[2].length, gate,
                PairChildren<1>::children);
        on_list(PairChildren<0>{at_, lists[0]}, lists[1].capacity(), lists[1].length, gate,
                PairChildren<0>::children);
        return lists[0];
    }

    Counter find_contacts(const PairList& cells, bool crossings_only, Counter any_hit,
                          const Gate& gate) {
        const Counter found = new_counter();
        on_list(FindContacts{at_, crossings_only, found, contact_failure(), any_hit, closable_},
                cells.capacity(), cells.length, gate, FindContacts::per_pair);
        return found;
    }

    // Each phase looks at the whole sheet afresh and then works on those candidates for some
    // rounds. Only a fresh look that finds nothing ends it.
    void untangle() {
        const int nudging_phases = plan_.dogged ? 4 : 2;
        const int zoning_phases = plan_.dogged ? 12 : 1;
        constexpr int rounds = 4;
        Gate crossing;
        for (int phase = 0; phase < nudging_phases + zoning_phases; ++phase) {
            if (phase == nudging_phases) on_grid(ApplyNudges{at_}, crossing);
            const PairList cells = pair_cells(crossing);
            Gate round_gate = crossing;
            for (int round = 0; round < rounds; ++round) {
                const Counter found = find_contacts(cells, true, counter::impact, round_gate);
                round_gate = {found};
                if (round == 0) crossing = round_gate;
                if (phase < nudging_phases) {
                    on_contacts(AskNudges{at_}, found, round_gate);
                    on_grid(ApplyNudges{at_}, round_gate);
                } else {
                    on_contacts(JoinZones{at_}, found, round_gate);
                    on_items(FollowZones{at_}, at_.grid.nodes(), round_gate);
                }
            }
        }
        find_contacts(pair_cells(crossing), true, contact_failure(), crossing);
    }

    const Layout& at_;
    const std::vector<Layout>& sheets_;
    const Obstacles& obstacles_;
    StepPlan plan_;
    Program program_;
    float closable_ = 0;
};

}  // namespace

Program step_program(const Layouts& layouts, const StepPlan& plan) {
    return Builder(layouts, plan).step();
}

Program restart_program(const Layouts& layouts, int sheet) {
    return Builder(layouts, {}).restart(sheet);
}

Program recount_program(const Layouts& layouts, int sheet) {
    return Builder(layouts, {}).recount(sheet);
}

}  // namespace tatter::solve
