#include "solve/region.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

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
    for (const Field& field :
         {at.move, at.update, at.last_move, at.contact.retired, at.contact.crept})
        io.fill(field, 0);
    if (layouts_.obstacles.count > 0) io.fill(at.obstacles.held, 0);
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
    std::vector<std::vector<int>> now;
    for (const int piece : loose) {
        std::vector<int>& packed = now.emplace_back();
        for (const int node : pieces.nodes[piece]) packed.push_back(packed_node(at(), node));
    }
    loose_changed |= now != loose_;
    loose_ = std::move(now);
    if (pieces.labels != labels_) write_planforms(pieces);
}

// The air meets each piece as a plate the size of its bounding rectangle. A scrap seldom changes
// that of the piece which it leaves, so only the rows that differ are written.
void Region::write_planforms(const Pieces& pieces) {
    const Lattice& lattice = body_.lattice;
    const int width = lattice.nodes[0];
    const int height = lattice.nodes[1];
    const auto for_each_run = [&](const auto& visit) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0, end = 0; x < width; x = end) {
                const int* const row = &pieces.labels[lattice.index(0, y)];
                while (end < width && row[end] == row[x]) ++end;
                visit(row[x], x, end - 1, y);
            }
        }
    };
    std::vector<Bounds> bounds(pieces.nodes.size(), {width, height, 0, 0});
    for_each_run([&](int piece, int first, int last, int y) {
        Bounds& box = bounds[piece];
        box = {min(box[0], first), min(box[1], y), max(box[2], last), y};
    });
    int low = height;
    int high = 0;
    for_each_run([&](int piece, int first, int last, int y) {
        bool same = !labels_.empty();
        for (int x = first, checked = -1; same && x <= last; ++x) {
            const int old = labels_[lattice.index(x, y)];
            if (std::exchange(checked, old) != old) same = bounds_[old] == bounds[piece];
        }
        if (same) return;
        low = min(low, y);
        high = y;
    });
    labels_ = pieces.labels;
    bounds_ = std::move(bounds);
    if (low > high) return;

    struct Plate {
        Pair middle;
        Pair side;
        double carried_air;
    };
    std::vector<Plate> plates;
    for (const Bounds& box : bounds_) {
        Plate& plate = plates.emplace_back();
        for (int axis = 0; axis < 2; ++axis) {
            const double from = lattice.coordinate(axis, box[axis]);
            const double to = lattice.coordinate(axis, box[axis + 2]);
            plate.middle[axis] = (from + to) / 2;
            plate.side[axis] = max(to - from, lattice.span(axis));
        }
        plate.carried_air = laws::carried_air(plate.side[0], plate.side[1]);
    }
    const Field& field = at().planform;
    const int start = field.index(0, 0, low);
    std::vector<float> rows(static_cast<std::size_t>(high + 1 - low) * field.row_pitch());
    for (int y = low; y <= high; ++y) {
        for (int x = 0; x < width; ++x) {
            const Plate& plate = plates[labels_[lattice.index(x, y)]];
            const auto set = [&](int plane, double value) {
                rows[field.index(plane, x, y) - start] = static_cast<float>(value);
            };
            for (int axis = 0; axis < 2; ++axis) {
                set(planform_plane::offset + axis,
                    lattice.coordinate(axis, axis == 0 ? x : y) - plate.middle[axis]);
                set(planform_plane::half + axis, plate.side[axis] / 2);
            }
            set(planform_plane::carried_air, plate.carried_air);
        }
    }
    machine_.write_from(field.array, start, rows);
}

std::vector<Vec3f> Region::positions() {
    return Transfer(machine_, at()).read_vectors(at().position);
}

std::vector<float> Region::colliding_cells() {
    return Transfer(machine_, at()).read(at().contact.features);
}

std::vector<Vec3f> Region::velocities() {
    return Transfer(machine_, at()).read_vectors(at().velocity);
}

Links Region::links() {
    Links links;
    Transfer(machine_, at()).read_planes(at().system.links, scratch_, links.linked);
    return links;
}

std::vector<Link> Region::lost_links(const Links& before) {
    const Field& field = at().system.links;
    const int width = at().grid.width;
    scratch_.resize(field.array.size);
    machine_.read(field.array, scratch_);
    std::vector<Link> lost;
    for (int y = 0; y < at().grid.height; ++y) {
        for (int axis = 0; axis < 2; ++axis) {
            const float* const now = &scratch_[field.index(axis, 0, y)];
            const float* const then = &before.linked[axis][body_.lattice.index(0, y)];
            if (std::memcmp(now, then, width * sizeof(float)) == 0) continue;
            for (int x = 0; x < width; ++x) {
                if (then[x] > 0 && now[x] <= 0) lost.push_back({body_.lattice.index(x, y), axis});
            }
        }
    }
    std::ranges::sort(lost);
    return lost;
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
