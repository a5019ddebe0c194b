#include "sheet/fray/interlacing.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "sheet/fray/variation.hpp"

namespace tatter::fray {
namespace {

constexpr int longest_float = 3;
// How far a change is felt: through a block, a float, the rim, and the promise of update().
constexpr int margin = 1 + (longest_float + 1) + Interlacing::rim_reach + 3;

// The code of a gaping span is 1 more than its opening in half spans.
constexpr std::uint8_t widest_gape = 253;
constexpr std::uint8_t cut_span = 254;
constexpr std::uint8_t retired_span = 255;

// Open spans are blurred by a Gaussian of this deviation, in spans, which hides their steps.
constexpr float blur = 0.5f;
constexpr float blur_reach = 1.5f;
// The weave is undone where that sum passes this. A long straight tear sums to 1 on its line.
constexpr float undoing = 0.74f;

template <class Visit>
void for_each_crossing(const Interlacing::Extent& part, const Visit& visit) {
    for (int pick = part.from[1]; pick < part.to[1]; ++pick) {
        for (int end = part.from[0]; end < part.to[0]; ++end) visit(end, pick);
    }
}

std::uint8_t span_code(const Surface& surface, const Mesh& mesh, int node, int axis) {
    if (mesh.blocks[node].spans[axis] == SpanState::cut)
        return surface.nodes[node].attachment == Attachment::retired ? retired_span : cut_span;
    const int next = node + (axis == 0 ? 1 : surface.grid[0]);
    const float rest = rest_spans(surface)[axis];
    const float stretch = length(surface.nodes[next].position - surface.nodes[node].position);
    const float opening = max(surface.nodes[node].slip[axis], stretch - (1.4f * rest)) / rest;
    return static_cast<std::uint8_t>(clamp(1 + (2 * opening), 1.0f, float{widest_gape}));
}

}  // namespace

Interlacing::Interlacing(const Surface& surface)
    : grid_(surface),
      nodes_(surface.grid),
      tiles_{(grid_.count[0] + tile - 1) / tile, (grid_.count[1] + tile - 1) / tile},
      spans_(surface.nodes.size()),
      holds_(surface.crossings.size()),
      interlaced_(surface.crossings.size()),
      depths_(surface.crossings.size()),
      holed_(static_cast<std::size_t>(tiles_[0]) * tiles_[1]),
      blocks_(surface.nodes.size()) {}

float Interlacing::opening(int node, int axis) const {
    return static_cast<float>(max(spans_[node][axis] - 1, 0)) / 2;
}

Interlacing::Extent Interlacing::extent(int tile_index) const {
    const int end = tile_index % tiles_[0] * tile;
    const int pick = tile_index / tiles_[0] * tile;
    return {{end, pick}, {min(end + tile, grid_.count[0]), min(pick + tile, grid_.count[1])}};
}

void Interlacing::mark(std::vector<bool>& changed, const Extent& crossings) const {
    const auto first = [&](int axis) { return max(crossings.from[axis] - margin, 0) / tile; };
    const auto last = [&](int axis) {
        return min((crossings.to[axis] + margin) / tile, tiles_[axis] - 1);
    };
    for (int y = first(1); y <= last(1); ++y) {
        for (int x = first(0); x <= last(0); ++x) changed[(y * tiles_[0]) + x] = true;
    }
}

void Interlacing::compare_crossings(const Surface& surface, std::vector<bool>& changed) {
    constexpr int run = 16;
    if (seen_.empty()) {
        seen_ = surface.crossings;
    } else if (revision_ != surface.crossings_revision) {
        for (int pick = 0; pick < grid_.count[1]; ++pick) {
            const Crossing* const now = &surface.crossing(0, pick);
            Crossing* const before = &seen_[grid_.index(0, pick)];
            if (std::memcmp(now, before, grid_.count[0] * sizeof(Crossing)) == 0) continue;
            for (int end = 0; end < grid_.count[0]; end += run) {
                const int count = min(run, grid_.count[0] - end);
                if (std::memcmp(&now[end], &before[end], count * sizeof(Crossing)) == 0) continue;
                std::copy_n(&now[end], count, &before[end]);
                mark(changed, {{end, pick}, {end + count - 1, pick}});
            }
        }
    }
    revision_ = surface.crossings_revision;
}

void Interlacing::compare_spans(const Surface& surface, const Mesh& mesh,
                                std::vector<bool>& changed) {
    constexpr std::array whole = {SpanState::joined, SpanState::joined};
    for (int y = 0, node = 0; y < nodes_[1]; ++y) {
        for (int x = 0; x < nodes_[0]; ++x, ++node) {
            if (mesh.blocks[node].spans == whole && spans_[node][0] + spans_[node][1] == 0)
                continue;
            for (int axis = 0; axis < 2; ++axis) {
                const bool closed = mesh.blocks[node].spans[axis] == SpanState::joined ||
                                    (axis == 0 ? x : y) + 1 == nodes_[axis];
                const std::uint8_t code = closed ? 0 : span_code(surface, mesh, node, axis);
                if (code == spans_[node][axis]) continue;
                spans_[node][axis] = code;
                const auto [ends, picks] = grid_.per_span;
                mark(changed,
                     {{(x - 1) * ends, (y - 1) * picks}, {(x + 3) * ends, (y + 3) * picks}});
            }
        }
    }
}

std::vector<int> Interlacing::update(const Surface& surface, const Mesh& mesh) {
    std::vector<bool> changed(holed_.size(), seen_.empty());
    compare_crossings(surface, changed);
    compare_spans(surface, mesh, changed);
    std::vector<int> redone;
    for (int index = 0; index < tiles_[0] * tiles_[1]; ++index) {
        if (changed[index]) redone.push_back(index);
    }
    // Each stage reads what the one before left in the tiles around.
    for (const int index : redone) find_holds(extent(index));
    for (const int index : redone) find_blocks(extent(index));
    for (const int index : redone) holed_[index] = find_cloth(extent(index));
    for (const int index : redone) find_depths(extent(index));
    for (const int index : redone) sum_blocks(extent(index));
    return redone;
}

void Interlacing::find_holds(const Extent& part) {
    for_each_crossing(part, [&](int end, int pick) {
        const Crossing& here = seen_[grid_.nearest(end, pick)];
        holds_[grid_.index(end, pick)] = min(here.warp, here.weft) > 0 ? woven : lone;
    });
    unravel(part);
}

void Interlacing::unravel(const Extent& part) {
    std::vector<float> sums;
    const auto add_span = [&](std::array<int, 2> node, int axis, float weight) {
        // Along the tear, the span's own width adds to the blur.
        const float wider = std::sqrt(square(blur) + (1.0f / 12));
        std::array<std::array<float, tile>, 2> bells = {};
        for (int side = 0; side < 2; ++side) {
            const auto per_span = static_cast<float>(grid_.per_span[side]);
            const float middle = static_cast<float>(node[side]) + (side == axis ? 1.0f : 0.5f);
            for (int i = 0; i < tile; ++i) {
                const float off =
                    ((static_cast<float>(part.from[side] + i) + 0.5f) / per_span) - middle;
                if (abs(off) < blur_reach)
                    bells[side][i] = std::exp(-0.5f * square(off / (side == axis ? blur : wider)));
            }
        }
        sums.resize(std::size_t{tile} * tile);
        const float scale = weight / (wider * std::sqrt(2 * std::numbers::pi_v<float>));
        for (int i = 0; i < tile * tile; ++i)
            sums[i] += scale * bells[0][i % tile] * bells[1][i / tile];
    };
    const auto first = [&](int axis) {
        return max((part.from[axis] / grid_.per_span[axis]) - 2, 0);
    };
    const auto stop = [&](int axis) {
        return min((part.to[axis] / grid_.per_span[axis]) + 2, nodes_[axis]);
    };
    for (int y = first(1); y < stop(1); ++y) {
        for (int x = first(0); x < stop(0); ++x) {
            for (int axis = 0; axis < 2; ++axis) {
                const std::uint8_t code = spans_[(y * nodes_[0]) + x][axis];
                if (code != 0) add_span({x, y}, axis, code == 1 ? 0.7f : 1.0f);
            }
        }
    }
    if (sums.empty()) return;

    // The mesh parts at an open span, so no cloth may touch it.
    const auto at_open_span = [&](int axis, int yarn, int along) {
        const int within = along % grid_.per_span[axis];
        return (within + 1 == grid_.per_span[axis] &&
                spans_[grid_.node(axis, yarn, along)][axis] != 0) ||
               (within == 0 && along > 0 && spans_[grid_.node(axis, yarn, along - 1)][axis] != 0);
    };
    for_each_crossing(part, [&](int end, int pick) {
        const float sum = sums[((pick - part.from[1]) * tile) + end - part.from[0]];
        if (sum < 0.2f) return;
        const float x = static_cast<float>(end) / static_cast<float>(grid_.per_span[0]);
        const float y = static_cast<float>(pick) / static_cast<float>(grid_.per_span[1]);
        if (sum > undoing + (0.26f * mottle(unravelling, x / 1.3f, y / 1.3f)) ||
            at_open_span(0, pick, end) || at_open_span(1, end, pick))
            holds_[grid_.index(end, pick)] = undone;
    });
}

void Interlacing::find_blocks(const Extent& part) {
    for (int pick = part.from[1]; pick < part.to[1]; ++pick) {
        const Hold* const row = &holds_[grid_.index(0, pick)];
        const Hold* const below = &holds_[grid_.index(0, max(pick - 1, 0))];
        const Hold* const above = &holds_[grid_.index(0, min(pick + 1, grid_.count[1] - 1))];
        for (int end = part.from[0]; end < part.to[0]; ++end) {
            const auto beside = [&](int other) {
                return row[other] & ((below[end] & below[other]) | (above[end] & above[other]));
            };
            interlaced_[grid_.index(end, pick)] =
                row[end] & woven &
                (beside(max(end - 1, 0)) | beside(min(end + 1, grid_.count[0] - 1)));
        }
    }
}

bool Interlacing::on_float(int axis, int yarn, int along) const {
    int floating = -1;
    for (const int way : {-1, 1}) {
        for (int at = along;; at += way, ++floating) {
            if (at < 0 || at >= grid_.count[axis] || floating > longest_float) return false;
            const int crossing = grid_.index(axis, yarn, at);
            if (interlaced_[crossing] != 0) break;
            if (holds_[crossing] == undone || remaining(seen_[crossing], axis) == 0) return false;
        }
    }
    return true;
}

bool Interlacing::find_cloth(const Extent& part) {
    bool holed = false;
    for_each_crossing(part, [&](int end, int pick) {
        const int crossing = grid_.index(end, pick);
        const bool is_cloth =
            interlaced_[crossing] != 0 || on_float(0, pick, end) || on_float(1, end, pick);
        depths_[crossing] = is_cloth ? 255 : 0;
        holed = holed || !is_cloth;
    });
    return holed;
}

// Two chamfer sweeps over the tile and the rim's reach around it.
void Interlacing::find_depths(const Extent& part) {
    constexpr int border = rim_reach + 1;
    constexpr int side = tile + (2 * border);
    std::array<float, std::size_t{side} * side> distances = {};
    bool any = false;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool hole =
                !cloth(grid_.nearest(part.from[0] + x - border, part.from[1] + y - border));
            distances[(y * side) + x] = hole ? 0 : 1;
            any = any || hole;
        }
    }
    if (!any) return;
    const float reach = rim_reach * min(grid_.pitch[0], grid_.pitch[1]);
    const float across = grid_.pitch[0] / reach;
    const float up = grid_.pitch[1] / reach;
    const float diagonal = std::hypot(across, up);
    for (const int way : {1, -1}) {
        const int start = way > 0 ? 1 : side - 2;
        for (int y = start; y > 0 && y < side - 1; y += way) {
            for (int x = start; x > 0 && x < side - 1; x += way) {
                float* const here = &distances[(y * side) + x];
                const float* const behind = here - static_cast<std::ptrdiff_t>(way * side);
                *here = min(min(*here, min(behind[-1], behind[1]) + diagonal),
                            min(here[-way] + across, *behind + up));
            }
        }
    }
    for_each_crossing(part, [&](int end, int pick) {
        const int local = ((pick - part.from[1] + border) * side) + end - part.from[0] + border;
        std::uint8_t& depth = depths_[grid_.index(end, pick)];
        if (depth > 0) depth = static_cast<std::uint8_t>(max(255 * distances[local], 1.0f));
    });
}

void Interlacing::sum_blocks(const Extent& part) {
    const auto [ends, picks] = grid_.per_span;
    for (int y = part.from[1] / picks; y * picks < part.to[1]; ++y) {
        for (int x = part.from[0] / ends; x * ends < part.to[0]; ++x) {
            Block sum;
            const Extent own = {{x * ends, y * picks}, {(x + 1) * ends, (y + 1) * picks}};
            for_each_crossing(own, [&](int end, int pick) {
                const int crossing = grid_.index(end, pick);
                sum.any_cloth |= cloth(crossing);
                sum.any_gap |= !cloth(crossing) || holds_[crossing] != woven;
                sum.any_rim |= cloth(crossing) && depths_[crossing] < 128;
            });
            blocks_[(y * nodes_[0]) + x] = sum;
        }
    }
}

}  // namespace tatter::fray
