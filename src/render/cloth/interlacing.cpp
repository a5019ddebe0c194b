#include "render/cloth/interlacing.hpp"

#include <algorithm>

#include "render/cloth/yarn_grid.hpp"

namespace tatter::render {
namespace {

constexpr int longest_float = 3;

using Mask = std::vector<std::uint8_t>;

void copy_edges_outward(const YarnGrid& grid, Mask& mask) {
    for (int pick = grid.first[1]; pick <= grid.last[1]; ++pick) {
        const auto row = mask.begin() + grid.index(0, pick);
        std::fill(row, row + grid.first[0], row[grid.first[0]]);
        std::fill(row + grid.last[0] + 1, row + grid.count[0], row[grid.last[0]]);
    }
    for (int pick = 0; pick < grid.count[1]; ++pick) {
        const int source = clamp(pick, grid.first[1], grid.last[1]);
        if (source != pick) {
            std::copy_n(&mask[grid.index(0, source)], grid.count[0], &mask[grid.index(0, pick)]);
        }
    }
}

Mask find_blocks(const Surface& surface, const YarnGrid& grid) {
    Mask woven(surface.crossings.size());
    std::ranges::transform(surface.crossings, woven.begin(),
                           [](Crossing one) { return min(one.warp, one.weft) > 0 ? 1 : 0; });
    copy_edges_outward(grid, woven);

    const int ends = grid.count[0];
    Mask interlaced(woven.size());
    Mask blocks(ends + 1);  // blocks[e] has crossings e - 1 and e
    for (int pick = 0; pick + 1 < grid.count[1]; ++pick) {
        const std::uint8_t* const yarns = &woven[grid.index(0, pick)];
        std::uint8_t* const block = blocks.data();
        for (int end = 1; end < ends; ++end) {
            block[end] = yarns[end - 1] & yarns[end] & yarns[ends + end - 1] & yarns[ends + end];
        }
        for (int row = pick; row <= pick + 1; ++row) {
            std::uint8_t* const result = &interlaced[grid.index(0, row)];
            for (int end = 0; end < ends; ++end) {
                result[end] |= block[end] | block[end + 1];
            }
        }
    }
    return interlaced;
}

// Calls `visit(end, pick)` for each zero of the mask, from `first` to `last`.
template <class Visit>
void for_each_zero(const YarnGrid& grid, const Mask& mask, std::array<int, 2> first,
                   std::array<int, 2> last, Visit visit) {
    for (int pick = first[1]; pick <= last[1]; ++pick) {
        const auto row = mask.begin() + grid.index(0, pick);
        const auto stop = row + last[0] + 1;
        for (auto at = std::find(row + first[0], stop, 0); at != stop;
             at = std::find(at + 1, stop, 0)) {
            visit(static_cast<int>(at - row), pick);
        }
    }
}

class Sorter {
public:
    explicit Sorter(const Surface& surface)
        : surface_(surface), grid_(surface), interlaced_(find_blocks(surface, grid_)) {}

    Interlacing sort() && {
        result_.cloth = interlaced_;
        for_each_zero(grid_, interlaced_, grid_.first, grid_.last, [&](int end, int pick) {
            start_run(0, pick, end);
            start_run(1, end, pick);
        });
        copy_edges_outward(grid_, result_.cloth);

        for_each_zero(grid_, result_.cloth, grid_.first, grid_.last, [&](int end, int pick) {
            add_stumps(0, pick, end);
            add_stumps(1, end, pick);
        });
        result_.holes.resize(surface_.nodes.size());
        for_each_zero(grid_, result_.cloth, {0, 0}, {grid_.count[0] - 1, grid_.count[1] - 1},
                      [&](int end, int pick) {
                          ++result_.holes[(pick / grid_.per_span[1] * surface_.grid[0]) +
                                          (end / grid_.per_span[0])];
                      });
        return std::move(result_);
    }

private:
    bool present(int axis, int yarn, int along) const {
        return along >= grid_.first[axis] && along <= grid_.last[axis] &&
               remaining(surface_.crossings[grid_.index(axis, yarn, along)], axis) > 0;
    }

    bool held(int axis, int yarn, int along) const {
        return present(axis, yarn, along) && interlaced_[grid_.index(axis, yarn, along)] != 0;
    }

    bool free(int axis, int yarn, int along) const {
        return present(axis, yarn, along) && interlaced_[grid_.index(axis, yarn, along)] == 0;
    }

    void start_run(int axis, int yarn, int from) {
        if (!free(axis, yarn, from) || free(axis, yarn, from - 1)) {
            return;
        }
        int to = from;
        while (free(axis, yarn, to + 1)) {
            ++to;
        }
        const bool held_before = held(axis, yarn, from - 1);
        const bool held_after = held(axis, yarn, to + 1);
        if (held_before && held_after && to - from < longest_float) {
            for (int along = from; along <= to; ++along) {
                result_.cloth[grid_.index(axis, yarn, along)] = 1;
            }
        } else {
            result_.loose.push_back(
                {axis, yarn, from - (held_before ? 1 : 0), to + (held_after ? 1 : 0)});
        }
    }

    void add_stumps(int axis, int yarn, int hole) {
        if (present(axis, yarn, hole)) {
            return;
        }
        for (const int along : {hole - 1, hole + 1}) {
            if (held(axis, yarn, along)) {
                result_.loose.push_back({axis, yarn, along, along});
            }
        }
    }

    const Surface& surface_;
    YarnGrid grid_;
    Mask interlaced_;
    Interlacing result_;
};

}  // namespace

Interlacing find_interlacing(const Surface& surface) {
    return Sorter(surface).sort();
}

}  // namespace tatter::render
