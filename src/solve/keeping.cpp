#include "solve/keeping.hpp"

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
        (keep(fields.array), ...);
    }
    template <class... Fields>
    void unseen(const Fields&... fields) const {
        if (archive_.whole()) seen(fields...);
    }

private:
    template <class Array>
    void keep(const Array& array) const {
        if (array.size == 0) return;  // this kind of sheet has none
        std::vector<ValueOf<Array>> values(array.size);
        if (!archive_.loading()) machine_.read(array, values);
        archive_.keep_sized(values);
        if (archive_.loading()) machine_.write(array, values);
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
}

}  // namespace tatter::solve
