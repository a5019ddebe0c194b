#include "solve/region.hpp"

#include "math/hash.hpp"
#include "solve/program.hpp"
#include "solve/transfer.hpp"

namespace tatter::solve {

Region::Region(Machine& machine, const Layouts& layouts, int index, const Body& body)
    : machine_(machine), layouts_(layouts), index_(index), body_(body), masses_(body.masses) {
    Transfer(machine_, at()).write(at().mass, [&](int, int node) { return masses_[node]; });
}

const Layout& Region::at() const {
    return layouts_.sheets[index_];
}

void Region::restart(const Motion& motion) {
    const Layout& at = this->at();
    const Transfer io(machine_, at);
    io.write(at.position, [&](int axis, int node) { return motion.positions[node][axis]; });
    for (const Field& field : {at.move, at.update, at.last_move, at.contact.retired})
        io.fill(field, 0);
    if (layouts_.obstacles.count > 0) io.fill(at.obstacles.held, 0);
    if (at.contact.barrier > 0) io.fill(at.contact.crept, 0);
    if (!at.is_paper) io.fill(at.expected_strain, 1e6f);
    // As if the last step had taken a second, which is what a Solver believes after this.
    machine_.write(at.controls, std::array{1.0f, 0.0f});
    if (!restart_program_) restart_program_ = machine_.load(restart_program(layouts_, index_));
    machine_.run(*restart_program_, {}, 0);
    for (const Field& field : {at.last_move, at.velocity, at.earlier_velocity})
        io.write(field, [&](int axis, int node) { return motion.velocities[node][axis]; });
    restarted = true;
}

void Region::recount() {
    if (!recount_program_) recount_program_ = machine_.load(recount_program(layouts_, index_));
    machine_.run(*recount_program_, {}, 0);
}

void Region::set_fixed(const std::vector<char>& pinned, const std::vector<char>& retired) {
    const Transfer io(machine_, at());
    io.write(at().system.free, [&](int, int node) {
        return indicator<float>(pinned[node] == 0 && retired[node] == 0);
    });
    io.write(at().contact.retired,
             [&](int, int node) { return indicator<float>(retired[node] != 0); });
}

void Region::set_pieces(const Pieces& pieces, const std::vector<int>& loose) {
    loose_.clear();
    for (const int piece : loose) {
        std::vector<int>& packed = loose_.emplace_back();
        for (const int node : pieces.nodes[piece]) packed.push_back(packed_node(at(), node));
    }
    loose_changed = true;
    if (pieces.labels == labels_) return;
    labels_ = pieces.labels;
    write_planforms(pieces);
}

// The air meets each piece as a plate the size of its bounding rectangle.
void Region::write_planforms(const Pieces& pieces) {
    const Lattice& lattice = body_.lattice;
    std::vector<std::array<float, planform_plane::count>> planforms(lattice.count());
    for (const std::vector<int>& nodes : pieces.nodes) {
        Pair low = lattice.rest(nodes.front());
        Pair high = low;
        for (const int node : nodes) {
            for (int axis = 0; axis < 2; ++axis) {
                low[axis] = min(low[axis], lattice.rest(node)[axis]);
                high[axis] = max(high[axis], lattice.rest(node)[axis]);
            }
        }
        const auto side = [&](int axis) { return max(high[axis] - low[axis], lattice.span(axis)); };
        const auto carried = static_cast<float>(laws::carried_air(side(0), side(1)));
        for (const int node : nodes) {
            for (int axis = 0; axis < 2; ++axis) {
                planforms[node][planform_plane::offset + axis] =
                    static_cast<float>(lattice.rest(node)[axis] - ((low[axis] + high[axis]) / 2));
                planforms[node][planform_plane::half + axis] = static_cast<float>(side(axis) / 2);
            }
            planforms[node][planform_plane::carried_air] = carried;
        }
    }
    Transfer(machine_, at()).write(at().planform, [&](int plane, int node) {
        return planforms[node][plane];
    });
}

std::vector<Vec3f> Region::positions() {
    return Transfer(machine_, at()).read_vectors(at().position);
}

std::vector<Vec3f> Region::velocities() {
    return Transfer(machine_, at()).read_vectors(at().velocity);
}

Links Region::links() {
    return {Transfer(machine_, at()).read_planes<2>(at().system.links)};
}

std::vector<float> Region::intact_cells() {
    return Transfer(machine_, at()).read(at().contact.features);
}

std::uint64_t Region::state_hash() {
    const Layout& at = this->at();
    const Transfer io(machine_, at);
    Hash hash;
    hash.add(io.read(at.position)).add(io.read(at.velocity));
    if (at.is_paper) {
        hash.add(io.read(at.shell.present)).add(io.read(at.shell.kept));
    } else {
        hash.add(io.read(at.spans.slip)).add(io.read(at.spans.carrying));
        hash.add(io.read(at.spans.severed));
    }
    return hash.value();
}

}  // namespace tatter::solve
