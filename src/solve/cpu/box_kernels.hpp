// What the item kernel MergeBoxes does, for a pack of boxes at a time.
#pragma once

#include "solve/cpu/kernel_set.hpp"

namespace tatter::solve {

template <class Lanes>
[[gnu::flatten]] void merge_boxes(const MergeBoxes& levels, const HostMemory& memory, int row) {
    using Real = typename Lanes::Real;
    static_assert(box_branching == 4);
    const BoxLevel fine = levels.fine;
    const BoxLevel coarse = levels.coarse;
    const float* const from = memory.floats[fine.boxes.array.id];
    float* const to = memory.floats[coarse.boxes.array.id];
    for (int plane = 0; plane < box_plane::count; ++plane) {
        const auto in_columns = [&](int x) {
            const auto in_row = [&](int k) {
                const int y = min((box_branching * row) + k, fine.grid.height - 1);
                return Lanes::load(from + fine.boxes.index(plane, x, y));
            };
            return select(Lanes::first(fine.grid.width - x),
                          min(min(in_row(0), in_row(1)), min(in_row(2), in_row(3))), Real(1e30f));
        };
        const auto in_pairs = [&](int x) {
            return Lanes::least_of_pairs(in_columns(x), in_columns(x + Lanes::count));
        };
        for (int x = 0; x < coarse.grid.width; x += Lanes::count) {
            const int first = box_branching * x;
            Lanes::store(
                to + coarse.boxes.index(plane, x, row),
                Lanes::least_of_pairs(in_pairs(first), in_pairs(first + (2 * Lanes::count))));
        }
    }
}

}  // namespace tatter::solve
