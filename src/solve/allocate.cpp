#include "solve/allocate.hpp"

namespace tatter::solve {
namespace {

// Room for a sheet folded on itself everywhere, and for a small one crushed into a ball.
constexpr int pairs_per_box = 24;
constexpr int contacts_per_node = 12;
constexpr int least_capacity = 1 << 15;
constexpr int most_capacity = 1 << 21;
constexpr int lost_span_capacity = 256;  // past it the host compares all the links

int capacity(int items, int each) {
    return clamp(items * each, least_capacity, most_capacity);
}

class Allocator {
public:
    Allocator(Machine& machine, const Grid& grid) : machine_(machine), grid_(grid) {}

    Field field(int planes) const {
        return {machine_.floats(Field::size_for(grid_, planes)), planes, grid_.stride()};
    }
    IntField ints(int planes) const {
        return {machine_.ints(Field::size_for(grid_, planes)), planes, grid_.stride()};
    }
    TallyField tallies(int planes) const {
        return {machine_.tallies(Field::size_for(grid_, planes)), planes, grid_.stride()};
    }

    template <class... Fields>
    void each(int planes, Fields&... fields) const {
        ((fields = field(planes)), ...);
    }

private:
    Machine& machine_;
    Grid grid_;
};

void allocate_contact(ContactFields& contact, const Grid& grid, Machine& machine) {
    const Allocator on_nodes(machine, grid);
    on_nodes.each(1, contact.features, contact.retired, contact.smooth);
    contact.crept = on_nodes.field(3);
    contact.force = on_nodes.tallies(3 * ints_per_tally);
    contact.stiffness = on_nodes.tallies(6 * ints_per_tally);
    contact.zone = on_nodes.tallies(1);
    contact.nodes = machine.ints(capacity(grid.nodes(), contacts_per_node) * ints_per_contact);
    contact.values = machine.floats(capacity(grid.nodes(), contacts_per_node) * floats_per_contact);

    Grid boxes = {grid.width - 1, grid.height - 1};
    Grid storage = grid;  // cells are stored at their first nodes
    for (BoxLevel& level : contact.levels) {
        level = {Allocator(machine, storage).field(box_plane::count), boxes,
                 machine.ints(2 * capacity(boxes.nodes(), pairs_per_box))};
        boxes = {((boxes.width - 1) / box_branching) + 1, ((boxes.height - 1) / box_branching) + 1};
        storage = boxes;
    }
}

void allocate_weave(Layout& at, const Allocator& make) {
    SpanFields& spans = at.spans;
    at.pressure = make.field(1);
    make.each(2, spans.yarns, spans.inverse_gauge, spans.rigidity, spans.frailest, spans.slip,
              spans.strain, spans.bend, spans.friction, spans.carrying, spans.whole, spans.section,
              spans.hinge, at.expected_strain);
    at.measured = make.field(4);
    at.stars = make.field(star_plane::count);
    spans.severed = make.ints(2);
    spans.severing = make.ints(2);
    for (int axis = 0; axis < 2; ++axis) {
        YarnFields& yarns = at.yarns[axis];
        make.each(at.bundle[axis], yarns.section, yarns.strength, yarns.weakest, yarns.cohesion,
                  yarns.slip, yarns.tautness, yarns.gap_from, yarns.gap_to);
    }
}

void allocate_shell(ShellFields& shell, const Allocator& make) {
    shell.present = make.field(1);
    make.each(laws::InPlane<float>::count, shell.strain, shell.solved);
    make.each(flexures, shell.rigidity, shell.bend, shell.kept, shell.creased, shell.loads,
              shell.rising);
    shell.wrinkles = make.field(laws::wrinkle_count);
    shell.hinges = make.field(hinge_plane::count);
    shell.cells = make.field(cell_plane::count);
}

}  // namespace

void allocate_shared(Layout& at, Machine& machine, int held, int obstacles) {
    const Allocator make(machine, at.grid);
    const int nodes = at.grid.nodes();
    MultigridFields& system = at.system;

    at.controls = machine.floats(control::count);
    at.obstacles.places = machine.floats(floats_per_place * max(obstacles, 1));
    make.each(1, at.mass, at.anchored, system.free);
    make.each(2, system.links);
    make.each(3, at.position, at.velocity, at.earlier_velocity, at.last_move, at.move, at.pull,
              at.update, at.search, at.search_product, at.product, system.residual,
              system.correction);
    at.external = make.field(6);
    system.diagonal = make.field(9);
    system.couplings = make.field(9 * static_cast<int>(stencil_offsets.size()));
    allocate_contact(at.contact, at.grid, machine);

    // At worst every node is a piece and a chunk of its own.
    at.loose = {make.ints(1),
                machine.ints(nodes),
                machine.ints(nodes),
                machine.ints(nodes + 1),
                machine.ints(nodes + 1),
                machine.floats(nodes * floats_per_sum),
                machine.floats(nodes * floats_per_motion)};
    at.held_nodes = machine.ints(held);
    at.held_targets = machine.floats(held * floats_per_target);
    at.watched_nodes = machine.ints(held + nodes);
    at.watched_values = machine.floats(1 + ((held + nodes) * floats_per_watch));
    machine.attach_multigrid(system);
}

void allocate_own(Layout& at, Machine& machine, int obstacles) {
    for (Field* const shared :
         {&at.mass, &at.anchored, &at.position, &at.velocity, &at.earlier_velocity, &at.last_move,
          &at.move, &at.pull, &at.update, &at.external, &at.system.free, &at.system.links,
          &at.system.residual, &at.system.couplings, &at.contact.features, &at.contact.retired,
          &at.contact.crept}) {
        shared->first_row = at.first_row;
    }
    at.contact.force.first_row = at.first_row;

    const Allocator make(machine, at.grid);
    at.planform = make.field(planform_plane::count);
    if (obstacles > 0) {
        at.obstacles.untouched = make.field(untouched_pull + 3);
        at.obstacles.held = make.field(3 * obstacles);
    }
    if (at.is_paper) {
        allocate_shell(at.shell, make);
    } else {
        allocate_weave(at, make);
        at.spans.lost = machine.ints(lost_span_capacity);
    }
}

}  // namespace tatter::solve
