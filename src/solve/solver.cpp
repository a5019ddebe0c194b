#include "solve/solver.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "solve/allocate.hpp"
#include "solve/arrange.hpp"
#include "solve/keeping.hpp"
#include "solve/loose_pieces.hpp"
#include "solve/transfer.hpp"

namespace tatter::solve {
namespace {

// A Newton solve that ends with yarns this much longer than its last linear step meant has
// diverged.
constexpr float tolerated_strain_error = 0.5f;

static_assert(std::tuple_size_v<Eddies> == control::eddy_count);

void append(std::vector<float>& values, const Vec3d& v) {
    for (int axis = 0; axis < 3; ++axis) values.push_back(static_cast<float>(v[axis]));
}

// BDF2 for a step that is `ratio` times as long as the last is the scheme for even steps, with
// another weight of history and another length (Hairer, Norsett and Wanner, III.5).
struct Scheme {
    double history = 0;
    double step = 0;  // s
};

Scheme scheme_of(const StepRequest& request, double ratio) {
    constexpr double most_growth = 1.5;  // it is unstable from 1 + sqrt(2)
    if (!request.second_order || ratio > most_growth) return {0, request.step};
    if (ratio == 1) return {1.0 / 3, request.step};
    const double history = ratio * ratio / (1 + (2 * ratio));
    return {history, request.step * (1 + ratio) / ((1 + (2 * ratio)) * (1 - history))};
}

bool same(const laws::Obstacle& a, const laws::Obstacle& b) {
    const float apart = length(a.axes.x - b.axes.x) + length(a.axes.y - b.axes.y) +
                        length(a.axes.z - b.axes.z) + length(a.half - b.half);
    return apart == 0 && a.radius == b.radius && a.friction == b.friction &&
           a.is_half_space == b.is_half_space;
}

struct Loaded {
    int index = 0;
    bool stale = false;  // an obstacle has changed its shape since
};

}  // namespace

struct Solver::State {
    SolverSpec spec;
    Layouts layouts;
    std::unique_ptr<Machine> machine;
    std::deque<Region> regions;
    std::map<StepPlan, Loaded> programs;
    LooseCounts loose;
    double last_step = 1;  // s over which Layout::last_move was made

    // Kept, so that a step need not allocate.
    std::vector<float> places;
    std::vector<int> nodes;
    std::vector<float> targets;
    std::vector<int> watched;
    StepResult result;

    // Sheets restart together.
    void catch_up_with_regions() {
        bool changed = false;
        for (Region& region : regions) {
            changed |= std::exchange(region.loose_changed, false);
            if (std::exchange(region.restarted, false)) last_step = 1;
        }
        if (!changed) return;
        std::vector<std::vector<int>> pieces;
        for (const Region& region : regions)
            std::ranges::copy(region.loose_pieces(), std::back_inserter(pieces));
        loose = write_loose_pieces(*machine, layouts.all, pieces);
    }

    void write_controls(const StepRequest& request) {
        std::array<float, control::count> controls = {};
        const auto set = [&](int index, double value) {
            controls[index] = static_cast<float>(value);
        };
        const auto set_vector = [&](int index, const Vec3d& value) {
            for (int axis = 0; axis < 3; ++axis) set(index + axis, value[axis]);
        };
        const Scheme scheme = scheme_of(request, request.step / last_step);
        set(control::step, scheme.step);
        set(control::history, scheme.history);
        set(control::guess, request.from_rest ? 0 : request.step / last_step);
        set(control::momentum, request.from_rest ? 0 : 1);
        set(control::damping, request.damping);
        set(control::air_density, request.air_density);
        set(control::tolerated,
            request.effort == Effort::last_resort ? 1e6 : tolerated_strain_error);
        set_vector(control::gravity, request.gravity);
        set_vector(control::wind, request.wind);
        for (int first = control::eddies; const Eddy& eddy : request.eddies) {
            set_vector(first, eddy.wave);
            set(first + 3, eddy.phase);
            set_vector(first + 4, eddy.velocity);
            first += control::per_eddy;
        }
        machine->write(layouts.all.controls, controls);

        places.clear();
        for (const ObstaclePlace& place : request.obstacles) {
            append(places, place.centre);
            append(places, place.move);
        }
        if (!places.empty()) machine->write(layouts.all.obstacles.places, places);
    }

    // Returns how many nodes are held, and how many watched.
    std::array<int, 2> write_holds(const StepRequest& request) {
        nodes.clear();
        targets.clear();
        watched.clear();
        for (std::size_t sheet = 0; sheet < request.sheets.size(); ++sheet) {
            const Layout& at = layouts.sheets[sheet];
            for (const Target& target : request.sheets[sheet].targets) {
                nodes.push_back(packed_node(at, target.node));
                append(targets, vec_cast<double>(target.position));
                targets.push_back(target.stiffness);
            }
            for (const int node : request.sheets[sheet].watched)
                watched.push_back(packed_node(at, node));
        }
        if (!nodes.empty()) {
            machine->write(layouts.all.held_nodes, nodes);
            machine->write(layouts.all.held_targets, targets);
        }
        if (!watched.empty()) machine->write(layouts.all.watched_nodes, watched);
        return {static_cast<int>(nodes.size()), static_cast<int>(watched.size())};
    }

    // A step that failed may have left a NaN where no pass writes afresh, as between two sheets,
    // and it would spoil every later step.
    void clear_scratch() {
        const Layout& all = layouts.all;
        for (const Field& field : {all.move, all.update, all.system.residual})
            machine->write(field.array, std::vector<float>(field.array.size));
    }

    // Paper is as stiff in shear as in tension, which the multigrid's lines do less for.
    int linear_iterations() const {
        constexpr int most = 64;
        const bool paper = std::ranges::any_of(layouts.sheets, &Layout::is_paper);
        return paper ? min(2 * spec.linear_iterations, most) : spec.linear_iterations;
    }

    int program_for(Effort effort, bool gusts, bool damage, bool loose_pieces) {
        const StepPlan plan = {spec.newton_iterations * (effort == Effort::usual ? 1 : 2),
                               linear_iterations(),
                               static_cast<float>(spec.tolerance),
                               static_cast<float>(spec.linear_tolerance),
                               spec.self_contact,
                               gusts,
                               damage,
                               loose_pieces,
                               effort >= Effort::untangling};
        const auto known = programs.find(plan);
        if (known == programs.end())
            return (programs[plan] = {machine->load(step_program(layouts, plan))}).index;
        Loaded& loaded = known->second;
        if (std::exchange(loaded.stale, false))
            machine->replace(loaded.index, step_program(layouts, plan));
        return loaded.index;
    }
};

Solver::Solver(std::span<const Member> sheets, std::span<const laws::Obstacle> obstacles,
               const SolverSpec& spec, const BackendOptions& backend)
    : state_(std::make_unique<State>()) {
    State& s = *state_;
    Layouts& layouts = s.layouts;
    s.spec = spec;
    for (const laws::Obstacle& obstacle : obstacles)
        layouts.obstacles.shapes.at(layouts.obstacles.count++) = obstacle;
    int held = 1;
    for (const Member& sheet : sheets)
        held += static_cast<int>(sheet.body.pinned.size() + sheet.body.loaded.size()) +
                sheet.hand_nodes;

    layouts.all = layout_of_all(sheets);
    s.machine = make_machine(layouts.all.grid, backend);
    allocate_shared(layouts.all, *s.machine, held, layouts.obstacles.count);
    layouts.sheets = layouts_of_each(layouts.all, sheets);
    for (Layout& sheet : layouts.sheets) allocate_own(sheet, *s.machine, layouts.obstacles.count);
    for (const Member& sheet : sheets)
        s.regions.emplace_back(*s.machine, layouts, static_cast<int>(s.regions.size()), sheet.body);
    if (backend.backend != Backend::gpu) return;
    // Compiling shaders takes seconds, which must not fall in the middle of a gesture.
    for (const Effort effort : {Effort::usual, Effort::extra}) {
        for (const bool loose_pieces : {false, true})
            s.program_for(effort, false, true, loose_pieces);
    }
}

Solver::~Solver() = default;

Region& Solver::region(int sheet) {
    return state_->regions.at(sheet);
}

const StepResult& Solver::step(const StepRequest& request) {
    State& s = *state_;
    s.catch_up_with_regions();
    s.write_controls(request);
    const auto [held, watched] = s.write_holds(request);
    const std::array<int, counter::given> given = {held, watched, s.loose.nodes, s.loose.chunks,
                                                   s.loose.pieces};
    const bool gusts = length(request.eddies[0].velocity) > 0;
    const ProgramResult ran =
        s.machine->run(s.program_for(request.effort, gusts, request.damage, s.loose.pieces > 0),
                       given, 1 + (watched * floats_per_watch));
    const auto count = [&](Counter counter) { return ran.counters[counter.index]; };
    StepResult& result = s.result;
    result.accepted = count(counter::failed) == 0;
    if (!result.accepted) {
        s.clear_scratch();
        return result;
    }

    s.last_step = request.step;
    result.moving = count(counter::moving) != 0;
    result.impact = count(counter::impact) != 0;
    result.kinetic_energy = request.damage ? 0.0f : ran.results[0];
    result.sheets.resize(s.regions.size());
    const float* values = ran.results.data() + 1;
    for (int sheet = 0; std::cmp_less(sheet, s.regions.size()); ++sheet) {
        const DamageCounters damage = counter::damage(sheet);
        SheetResult& own = result.sheets[sheet];
        own.severed = count(damage.severed) != 0;
        own.unlinked = count(damage.unlinked);
        own.tense = count(counter::tense(sheet)) != 0;
        own.breaks = {count(damage.breaks[0]), count(damage.breaks[1])};
        const bool held_at_all = std::cmp_less(sheet, request.sheets.size());
        own.watched.resize(held_at_all ? request.sheets[sheet].watched.size() : 0);
        for (WatchedNode& node : own.watched) {
            node = {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}};
            values += floats_per_watch;
        }
    }
    return result;
}

std::size_t Solver::bytes() const {
    return state_->machine->bytes();
}

void Solver::reshape(std::span<const laws::Obstacle> obstacles) {
    const auto shapes = std::span(state_->layouts.obstacles.shapes).first(obstacles.size());
    if (std::ranges::equal(shapes, obstacles, same)) return;
    std::ranges::copy(obstacles, shapes.begin());
    for (auto& [plan, loaded] : state_->programs) loaded.stale = true;
}

void Solver::keep(Archive& archive) {
    keep_shared(*state_->machine, state_->layouts.all, archive);
    for (Region& region : state_->regions) region.keep(archive);
    archive.keep(state_->last_step);
}

}  // namespace tatter::solve
