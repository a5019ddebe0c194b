// The part of a Region that deals in yarns.
#include <algorithm>

#include "solve/cutting.hpp"
#include "solve/region.hpp"
#include "solve/transfer.hpp"

namespace tatter::solve {

void Region::write_yarns(const YarnField& field) {
    const Layout& at = this->at();
    const Lattice& lattice = body_.lattice;
    const Transfer io(machine_, at);
    io.write_planes(at.spans.yarns, body_.yarns);
    io.write_planes(at.spans.inverse_gauge, body_.inverse_gauge);
    io.write_planes(at.spans.rigidity, body_.rigidity);
    for (int axis = 0; axis < 2; ++axis) {
        const YarnFamily& family = field.families[axis];
        const YarnFields& yarns = at.yarns[axis];
        const auto copy = [&](const Field& to, const std::vector<float>& from) {
            io.write(to, [&](int yarn, int node) { return from[yarn_index(lattice, node, yarn)]; });
        };
        copy(yarns.section, family.section);
        copy(yarns.strength, family.strength);
        copy(yarns.weakest, family.weakest);
        copy(yarns.gap_from, family.gaps.from);
        copy(yarns.gap_to, family.gaps.to);
        io.fill(yarns.cohesion, 1);
        io.fill(yarns.tautness, 1);
        io.fill(yarns.slip, 0);
    }
    io.fill(at.spans.slip, 0);
    io.write(at.pressure, [&](int, int node) { return field.pressure[node]; });
    io.write(at.spans.severing,
             [&](int axis, int node) { return field.families[axis].gaps.severed[node]; });
    io.write(at.spans.frailest, [&](int axis, int node) {
        const YarnFamily& family = field.families[axis];
        float least = 1e30f;
        for (int yarn = 0; yarn < at.bundle[axis]; ++yarn) {
            const int index = yarn_index(lattice, node, yarn);
            least = min(least, family.strength[index] / family.section[index]);
        }
        return least;
    });
}

void Region::copy_yarns(Region& from) {
    const auto copy = [&](const auto& to, const auto& source) {
        const auto values = Transfer(from.machine_, from.at()).read(source);
        Transfer(machine_, at()).write(to, [&](int plane, int node) {
            return values[(plane * at().grid.nodes()) + node];
        });
    };
    for (int axis = 0; axis < 2; ++axis) {
        for (const auto field : {&YarnFields::cohesion, &YarnFields::slip, &YarnFields::tautness,
                                 &YarnFields::gap_from, &YarnFields::gap_to}) {
            copy(at().yarns[axis].*field, from.at().yarns[axis].*field);
        }
    }
    copy(at().spans.slip, from.at().spans.slip);
    copy(at().spans.severing, from.at().spans.severing);
}

void Region::sever(std::span<const Severing> severings) {
    write_severings(machine_, at(), severings);
    recount();
}

std::vector<Link> Region::links_lost_in_step(const Links& before, int count) {
    if (count > at().spans.lost.size) return lost_links(before);
    std::vector<int> listed(count);
    machine_.read(at().spans.lost, listed);
    std::vector<Link> lost;
    lost.reserve(count);
    for (const int span : listed) lost.push_back({span / 2, span % 2});
    std::ranges::sort(lost);
    return lost;
}

Deformation Region::deformation() {
    const Transfer io(machine_, at());
    return {io.read_planes<2>(at().spans.strain), io.read_planes<2>(at().spans.slip)};
}

std::array<YarnGaps, 2> Region::gaps() {
    const Transfer io(machine_, at());
    const auto severed = io.read_planes<2>(at().spans.severed);
    const auto family = [&](int axis) {
        return YarnGaps{severed[axis], io.read(at().yarns[axis].gap_from),
                        io.read(at().yarns[axis].gap_to)};
    };
    return {family(0), family(1)};
}

}  // namespace tatter::solve
