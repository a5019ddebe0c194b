#include "solve/cutting.hpp"

namespace tatter::solve {
namespace {

// A copy of a field in the machine's own order.
template <class Value, class Array>
std::vector<Value> fetch(Machine& machine, const GridOf<Array>& field) {
    std::vector<Value> values(field.array.size);
    machine.read(field.array, values);
    return values;
}

}  // namespace

void write_severings(Machine& machine, const Layout& at, std::span<const Severing> severings) {
    std::vector<int> masks = fetch<int>(machine, at.spans.severing);
    for (int axis = 0; axis < 2; ++axis) {
        const YarnFields& yarns = at.yarns[axis];
        std::vector<float> from = fetch<float>(machine, yarns.gap_from);
        std::vector<float> to = fetch<float>(machine, yarns.gap_to);
        for (const Severing& cut : severings) {
            if (cut.axis != axis) continue;
            const int x = cut.node % at.grid.width;
            const int y = cut.node / at.grid.width;
            int& mask = masks[at.spans.severing.index(axis, x, y)];
            float& low = from[yarns.gap_from.index(cut.yarn, x, y)];
            float& high = to[yarns.gap_to.index(cut.yarn, x, y)];
            // A yarn has one gap in a span, so what lies between two of them drops out.
            const bool whole = ((mask >> cut.yarn) & 1) == 0;
            low = whole ? cut.place : min(low, cut.place);
            high = whole ? cut.place : max(high, cut.place);
            mask |= 1 << cut.yarn;
        }
        machine.write(yarns.gap_from.array, from);
        machine.write(yarns.gap_to.array, to);
    }
    machine.write(at.spans.severing.array, masks);
}

}  // namespace tatter::solve
