#include "solve/keeping.hpp"

#include <algorithm>
#include <cmath>

#include "solve/region.hpp"
#include "solve/transfer.hpp"

namespace tatter::solve {
namespace {

class Keeper {
public:
    Keeper(Machine& machine, Archive& archive) : machine_(machine), archive_(archive) {}

    // Those that a picture needs.
    template <class... Fields>
    void seen(const Fields&... fields) const {
        (keep(fields.array, true), ...);
    }
    template <class... Fields>
    void unseen(const Fields&... fields) const {
        if (archive_.whole()) (keep(fields.array, false), ...);
    }

private:
    // A step recovers from numbers that are not finite, but nothing that draws does.
    template <class Array>
    void keep(const Array& array, bool drawn) const {
        if (array.size == 0) return;  // this kind of sheet has none
        std::vector<ValueOf<Array>> values(array.size);
        if (!archive_.loading()) machine_.read(array, values);
        archive_.keep_sized(values);
        if (!archive_.loading()) return;
        const auto is_drawable = [](auto value) { return std::isfinite(value); };
        Archive::check(!drawn || std::ranges::all_of(values, is_drawable));
        machine_.write(array, values);
    }

    Machine& machine_;
    Archive& archive_;
};

}  // namespace

void keep_shared(Machine& machine, const Layout& at, Archive& archive) {
    const Keeper keeper(machine, archive);
    keeper.seen(at.position, at.system.links, at.contact.features);
    keeper.unseen(at.velocity, at.earlier_velocity, at.last_move, at.move, at.update, at.mass,
                  at.system.free, at.contact.crept, at.contact.retired, at.contact.smooth);
}

void Region::keep(Archive& archive) {
    const Keeper keeper(machine_, archive);
    const SpanFields& spans = at().spans;
    keeper.seen(spans.strain, spans.slip, spans.severed);
    keeper.unseen(spans.severing, spans.frailest, spans.bend, spans.friction, spans.carrying,
                  spans.whole, spans.section, spans.hinge, at().expected_strain,
                  at().obstacles.held);
    for (const YarnFields& yarns : at().yarns) {
        keeper.seen(yarns.gap_from, yarns.gap_to);
        keeper.unseen(yarns.cohesion, yarns.slip, yarns.tautness);
    }
    const ShellFields& shell = at().shell;
    keeper.seen(shell.kept);
    keeper.unseen(shell.present, shell.rigidity, shell.strain, shell.wrinkles, shell.bend,
                  shell.creased, shell.loads, shell.rising, shell.solved);
    archive.keep_sized(masses_);
    archive.keep(restarted);
    if (!archive.loading()) return;
    const Lattice& lattice = body_.lattice;
    const Links joined = links();
    const std::vector<float> cells = intact_cells();
    for (int node = 0; node < lattice.count(); ++node) {
        Archive::check(masses_[node] >= 0 && std::isfinite(masses_[node]));
        for (int axis = 0; axis < 2; ++axis) {
            Archive::check(lattice.has_span(node, axis) ||
                           (!joined.joins(node, axis) && cells[node] == 0));
        }
    }
}

}  // namespace tatter::solve
