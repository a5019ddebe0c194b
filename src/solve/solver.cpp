#include "solve/solver.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <optional>

#include "math/hash.hpp"
#include "solve/allocate.hpp"
#include "solve/cutting.hpp"
#include "solve/loose_pieces.hpp"
#include "solve/program.hpp"
#include "solve/transfer.hpp"

namespace tatter::solve {
namespace {

// A Newton solve that ends with yarns this much longer than its last linear step meant has
// diverged.
constexpr float tolerated_strain_error = 0.5f;

laws::Cloth cloth_of(const MaterialSpec& material, const Lattice& lattice) {
    const auto f = [](double value) { return static_cast<float>(value); };
    const auto yarn = [&](const YarnSpec& spec) {
        return laws::Yarn{f(spec.initial_stiffness), f(spec.straight_stiffness),
                          f(spec.decrimp_strain),    f(spec.compression_stiffness),
                          f(spec.viscosity),         f(spec.opening)};
    };
    return {{yarn(material.weft), yarn(material.warp)},
            {f(lattice.span(0)), f(lattice.span(1))},
            {f(material.crossing_force), f(material.yarn_friction), f(material.shear),
             f(std::cos(material.shear_lock * std::numbers::pi / 180))},
            f(material.bending_damping)};
}

}  // namespace

struct Solver::State {
    Lattice lattice;
    SolverSpec spec;
    Layout at;
    std::unique_ptr<Machine> machine;
    int restart_program = 0;
    std::optional<int> recount;  // the program that follows a cut
    std::map<StepPlan, int> programs;
    LooseCounts loose;
    double last_step = 1;  // s over which Layout::last_move was made

    template <class Array, class Value>
    void write(const GridOf<Array>& field, const Value& value) {
        write_field(*machine, at.grid, field, value);
    }
    void fill(const Field& field, float value) {
        write(field, [&](int, int) { return value; });
    }
    void write_spans(const Field& field, const std::array<std::vector<float>, 2>& values) {
        write(field, [&](int axis, int node) { return values[axis][node]; });
    }

    std::vector<Vec3f> read_vectors(const Field& field) {
        const std::vector<float> planes = read_field(*machine, at.grid, field);
        const int nodes = lattice.count();
        std::vector<Vec3f> vectors(nodes);
        for (int node = 0; node < nodes; ++node)
            vectors[node] = {planes[node], planes[nodes + node], planes[(2 * nodes) + node]};
        return vectors;
    }

    void write_yarns(const YarnField& field) {
        for (int axis = 0; axis < 2; ++axis) {
            const YarnFamily& family = field.families[axis];
            const YarnFields& yarns = at.yarns[axis];
            const auto copy = [&](const Field& to, const std::vector<float>& from) {
                write(to,
                      [&](int yarn, int node) { return from[yarn_index(lattice, node, yarn)]; });
            };
            copy(yarns.section, family.section);
            copy(yarns.strength, family.strength);
            copy(yarns.weakest, family.weakest);
            copy(yarns.gap_from, family.gaps.from);
            copy(yarns.gap_to, family.gaps.to);
            fill(yarns.cohesion, 1);
            fill(yarns.tautness, 1);
            fill(yarns.slip, 0);
        }
        fill(at.spans.slip, 0);
        write(at.pressure, [&](int, int node) { return field.pressure[node]; });
        write(at.spans.severing,
              [&](int axis, int node) { return field.families[axis].gaps.severed[node]; });
        write(at.spans.frailest, [&](int axis, int node) {
            const YarnFamily& family = field.families[axis];
            float least = 1e30f;
            for (int yarn = 0; yarn < at.bundle[axis]; ++yarn) {
                const int index = yarn_index(lattice, node, yarn);
                least = min(least, family.strength[index] / family.section[index]);
            }
            return least;
        });
    }

    void write_controls(const StepRequest& request) {
        std::array<float, control::count> controls = {};
        const auto set = [&](int index, double value) {
            controls[index] = static_cast<float>(value);
        };
        set(control::step, request.step);
        set(control::history, request.second_order ? 1.0 / 3 : 0);
        set(control::guess, request.from_rest ? 0 : request.step / last_step);
        set(control::momentum, request.from_rest ? 0 : 1);
        set(control::damping, request.damping);
        set(control::drag, request.drag);
        set(control::tolerated,
            request.effort == Effort::last_resort ? 1e6 : tolerated_strain_error);
        for (int axis = 0; axis < 3; ++axis) {
            set(control::gravity + axis, request.gravity[axis]);
            set(control::wind + axis, request.wind[axis]);
        }
        machine->write(at.controls, controls);
    }

    void write_holds(const StepRequest& request) {
        std::vector<int> nodes;
        std::vector<float> targets;
        for (const Target& target : request.targets) {
            nodes.push_back(packed_node(at.grid, target.node));
            targets.insert(targets.end(), {target.position.x, target.position.y, target.position.z,
                                           target.stiffness});
        }
        std::vector<int> watched;
        watched.reserve(request.watched.size());
        for (const int node : request.watched) watched.push_back(packed_node(at.grid, node));
        if (!nodes.empty()) {
            machine->write(at.held_nodes, nodes);
            machine->write(at.held_targets, targets);
        }
        if (!watched.empty()) machine->write(at.watched_nodes, watched);
    }

    int program_for(Effort effort, bool damage, bool loose_pieces) {
        const StepPlan plan = {spec.newton_iterations * (effort == Effort::usual ? 1 : 2),
                               spec.linear_iterations,
                               static_cast<float>(spec.tolerance),
                               static_cast<float>(spec.linear_tolerance),
                               spec.self_contact,
                               damage,
                               loose_pieces,
                               effort >= Effort::untangling};
        const auto known = programs.find(plan);
        if (known != programs.end()) return known->second;
        return programs.emplace(plan, machine->load(step_program(at, plan))).first->second;
    }
};

Solver::Solver(const Body& body, const MaterialSpec& material, const SolverSpec& spec,
               int hand_nodes, const BackendOptions& backend)
    : state_(std::make_unique<State>()) {
    State& s = *state_;
    Layout& at = s.at;
    s.lattice = body.lattice;
    s.spec = spec;
    at.grid = {s.lattice.nodes[0], s.lattice.nodes[1]};
    at.cloth = cloth_of(material, s.lattice);
    at.bundle = {s.lattice.bundle(0), s.lattice.bundle(1)};
    at.contact.range = static_cast<float>(material.thickness) + laws::contact_margin;
    at.contact.friction = static_cast<float>(material.friction);
    s.machine = make_machine(at.grid, backend);
    allocate(at, *s.machine, static_cast<int>(body.pinned.size()) + max(hand_nodes, 1));
    s.write(at.mass, [&](int, int node) { return body.masses[node]; });
    s.write_spans(at.spans.yarns, body.yarns);
    s.write_spans(at.spans.inverse_gauge, body.inverse_gauge);
    s.write_spans(at.spans.rigidity, body.rigidity);
    s.restart_program = s.machine->load(restart_program(at));
    if (backend.backend != Backend::gpu) return;
    // Compiling shaders takes seconds, which must not fall in the middle of a gesture.
    for (const Effort effort : {Effort::usual, Effort::extra}) {
        for (const bool loose_pieces : {false, true}) s.program_for(effort, true, loose_pieces);
    }
}

Solver::~Solver() = default;

void Solver::restart(const std::vector<Vec3f>& positions, const Vec3f& velocity,
                     const YarnField& yarns) {
    State& s = *state_;
    const Layout& at = s.at;
    s.write_yarns(yarns);
    s.write(at.position, [&](int axis, int node) { return positions[node][axis]; });
    for (const Field& field : {at.move, at.last_move, at.velocity, at.contact.retired})
        s.fill(field, 0);
    s.fill(at.expected_strain, 1e6f);
    StepRequest at_rest;
    at_rest.step = s.last_step = 1;
    s.write_controls(at_rest);
    s.machine->run(s.restart_program, {}, 0);
    for (const Field& field : {at.last_move, at.velocity}) {
        s.write(field, [&](int axis, int) { return velocity[axis]; });
    }
}

void Solver::set_fixed(const std::vector<char>& pinned, const std::vector<char>& retired) {
    State& s = *state_;
    s.write(s.at.system.free, [&](int, int node) {
        return indicator<float>(pinned[node] == 0 && retired[node] == 0);
    });
    s.write(s.at.contact.retired,
            [&](int, int node) { return indicator<float>(retired[node] != 0); });
}

void Solver::set_loose(const Pieces& pieces, const std::vector<int>& loose) {
    state_->loose = write_loose_pieces(*state_->machine, state_->at, pieces, loose);
}

void Solver::sever(std::span<const Severing> severings) {
    State& s = *state_;
    write_severings(*s.machine, s.at, severings);
    if (!s.recount) s.recount = s.machine->load(recount_program(s.at));
    s.machine->run(*s.recount, {}, 0);
}

StepResult Solver::step(const StepRequest& request) {
    State& s = *state_;
    s.write_controls(request);
    s.write_holds(request);
    const int watched = static_cast<int>(request.watched.size());
    const std::array<int, counter::given> given = {static_cast<int>(request.targets.size()),
                                                   watched, s.loose.nodes, s.loose.chunks,
                                                   s.loose.pieces};
    const ProgramResult ran =
        s.machine->run(s.program_for(request.effort, request.damage, s.loose.pieces > 0), given,
                       1 + (watched * floats_per_watch));
    const auto raised = [&](Counter flag) { return ran.counters[flag.index] != 0; };
    if (raised(counter::failed)) return {};

    s.last_step = request.step;
    StepResult result = {true,
                         raised(counter::moving),
                         raised(counter::impact),
                         raised(counter::damage.severed),
                         raised(counter::damage.unlinked),
                         {ran.counters[counter::damage.breaks[0].index],
                          ran.counters[counter::damage.breaks[1].index]},
                         request.damage ? 0.0f : ran.results[0],
                         {}};
    for (int k = 0; k < watched; ++k) {
        const float* values = &ran.results[1 + (k * floats_per_watch)];
        result.watched.push_back(
            {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}});
    }
    return result;
}

std::vector<Vec3f> Solver::positions() {
    return state_->read_vectors(state_->at.position);
}

std::vector<Vec3f> Solver::velocities() {
    return state_->read_vectors(state_->at.velocity);
}

Deformation Solver::deformation() {
    const Layout& at = state_->at;
    Machine& machine = *state_->machine;
    return {read_spans(machine, at.grid, at.spans.strain),
            read_spans(machine, at.grid, at.spans.slip),
            read_field(machine, at.grid, at.contact.features)};
}

Links Solver::links() {
    return {read_spans(*state_->machine, state_->at.grid, state_->at.system.links)};
}

std::array<YarnGaps, 2> Solver::gaps() {
    const Layout& at = state_->at;
    Machine& machine = *state_->machine;
    const auto severed = read_spans(machine, at.grid, at.spans.severed);
    const auto family = [&](int axis) {
        return YarnGaps{severed[axis], read_field(machine, at.grid, at.yarns[axis].gap_from),
                        read_field(machine, at.grid, at.yarns[axis].gap_to)};
    };
    return {family(0), family(1)};
}

std::uint64_t Solver::state_hash() {
    const Layout& at = state_->at;
    Hash hash;
    const auto add = [&](const auto& field) {
        hash.add(read_field(*state_->machine, at.grid, field));
    };
    for (const Field& field : {at.position, at.velocity, at.spans.slip, at.spans.carrying})
        add(field);
    add(at.spans.severed);
    return hash.value();
}

std::size_t Solver::bytes() const {
    return state_->machine->bytes();
}

}  // namespace tatter::solve
