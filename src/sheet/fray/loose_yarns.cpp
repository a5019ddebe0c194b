#include "sheet/fray/loose_yarns.hpp"

#include <algorithm>

namespace tatter::fray {
namespace {

constexpr float shortest_adrift = 7;  // gauges; anything shorter that nothing holds has dropped out

// One yarn, from end to end of the sheet.
class YarnWalk {
public:
    YarnWalk(const Surface& surface, const Mesh& mesh, const Interlacing& interlacing, int axis,
             int yarn)
        : surface_(surface),
          mesh_(mesh),
          interlacing_(interlacing),
          grid_(interlacing.grid()),
          axis_(axis),
          yarn_(yarn) {}

    // Adds what starts at a crossing that is not cloth.
    void add_from(int along, std::vector<LooseYarn>& found) const {
        if (!present(along)) {
            if (in_cloth(along - 1)) add({axis_, yarn_, along, along, {true, false}}, found);
            if (in_cloth(along + 1))
                add({axis_, yarn_, along + 1, along + 1, {false, true}}, found);
        } else if (!loose(along - 1)) {
            int to = along + 1;
            while (loose(to)) ++to;
            split(along, to, found);
        }
    }

private:
    bool on_sheet(int along) const {
        return along >= grid_.first[axis_] && along <= grid_.last[axis_];
    }

    bool present(int along) const {
        return on_sheet(along) &&
               remaining(surface_.crossings[grid_.index(axis_, yarn_, along)], axis_) > 0;
    }

    bool in_cloth(int along) const {
        return present(along) && interlacing_.cloth(grid_.index(axis_, yarn_, along));
    }

    bool loose(int along) const { return present(along) && !in_cloth(along); }

    // Whether the yarn has given way in the span whose middle is just before this crossing.
    bool parted_before(int along) const {
        const int per_span = grid_.per_span[axis_];
        if (along % per_span != 0) return false;
        const SpanState span = mesh_.blocks[grid_.node(axis_, yarn_, along - 1)].spans[axis_];
        if (span != SpanState::gaping) return span == SpanState::cut;
        for (int at = along - (per_span / 2); at < along + (per_span / 2); ++at) {
            if (!present(at)) return true;
        }
        return false;
    }

    // A yarn parts at its own gap, wherever in the span that is, and only failing that in the
    // middle. So a tail may be longer than its node's block.
    void split(int from, int to, std::vector<LooseYarn>& found) const {
        const int half_span = (grid_.per_span[axis_] + 1) / 2;
        const bool held_after = !on_sheet(to) || in_cloth(to);
        bool held = !on_sheet(from - 1) || in_cloth(from - 1);
        int start = from;
        for (int along = from + 1; along < to; ++along) {
            if (!parted_before(along)) continue;
            const bool gap_behind = start == from && !held && along - from <= half_span;
            const bool gap_ahead = !held_after && to - along <= half_span;
            if ((gap_behind && held_after) || (gap_ahead && held)) continue;
            add({axis_, yarn_, start, along, {held, false}}, found);
            start = along;
            held = false;
        }
        add({axis_, yarn_, start, to, {held, held_after}}, found);
    }

    void add(const LooseYarn& yarn, std::vector<LooseYarn>& found) const {
        const float length = static_cast<float>(yarn.to - yarn.from) * grid_.pitch[axis_];
        if (!yarn.held[0] && !yarn.held[1] && length < shortest_adrift * grid_.gauge()) return;
        const int anchor = yarn.held[0] ? yarn.from - 1 : yarn.held[1] ? yarn.to : yarn.from;
        const int node = grid_.node(axis_, yarn_, clamp(anchor, 0, grid_.count[axis_] - 1));
        if (surface_.nodes[node].attachment != Attachment::retired) found.push_back(yarn);
    }

    const Surface& surface_;
    const Mesh& mesh_;
    const Interlacing& interlacing_;
    const YarnGrid& grid_;
    int axis_;
    int yarn_;
};

}  // namespace

std::vector<LooseYarn> find_loose_yarns(const Surface& surface, const Mesh& mesh,
                                        const Interlacing& interlacing) {
    const YarnGrid& grid = interlacing.grid();
    std::vector<LooseYarn> found;
    for (int tile = 0; tile < interlacing.tiles()[0] * interlacing.tiles()[1]; ++tile) {
        if (!interlacing.has_holes(tile)) continue;
        const auto [from, to] = interlacing.extent(tile);
        for (int pick = max(from[1], grid.first[1]); pick < min(to[1], grid.last[1] + 1); ++pick) {
            for (int end = max(from[0], grid.first[0]); end < min(to[0], grid.last[0] + 1); ++end) {
                if (interlacing.cloth(grid.index(end, pick))) continue;
                YarnWalk(surface, mesh, interlacing, 0, pick).add_from(end, found);
                YarnWalk(surface, mesh, interlacing, 1, end).add_from(pick, found);
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace tatter::fray
