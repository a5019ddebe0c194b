#include "render/paper/rim.hpp"

#include <algorithm>
#include <cmath>

namespace tatter::render::paper {
namespace {

constexpr float finest_step = 2.5e-4f;  // m between points on a cut edge
constexpr float most_steps = 2000;      // along one
constexpr float nibble = 3e-4f;         // m: the mean of what edges.wgsl takes from a tear

using Side = std::array<std::uint32_t, 2>;

// The sides that only one triangle has.
std::vector<Side> boundary_of(const PaperSurface& paper) {
    std::vector<std::uint64_t> keys;
    for (const auto& triangle : paper.triangles) {
        if (!covers_sheet(paper, triangle)) continue;
        for (int i = 0; i < 3; ++i) {
            const std::uint64_t from = triangle[i];
            const std::uint64_t to = triangle[(i + 1) % 3];
            keys.push_back((min(from, to) << 33) | (max(from, to) << 1) | (from > to ? 1 : 0));
        }
    }
    std::ranges::sort(keys);
    std::vector<Side> sides;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i + 1 < keys.size() && keys[i] >> 1 == keys[i + 1] >> 1) {
            ++i;
            continue;
        }
        const auto low = static_cast<std::uint32_t>(keys[i] >> 33);
        const auto high = static_cast<std::uint32_t>(keys[i] >> 1);
        sides.push_back((keys[i] & 1) != 0 ? Side{high, low} : Side{low, high});
    }
    return sides;
}

// The sheet's edges, numbered as Outline has them.
struct Edges {
    const bake::Outline& outline;
    SheetPoint size;

    static int across(int edge) { return 1 - (edge % 2); }
    static float outward(int edge) { return edge < 2 ? 1 : -1; }

    float inside(int edge, SheetPoint point) const {
        return (size[across(edge)] / 2) - (outward(edge) * point[across(edge)]);
    }
    float depth(int edge, SheetPoint point) const {
        return outline.depth(edge, point[edge % 2] + (size[edge % 2] / 2));
    }
    // The one that both points are on, or -1.
    int holding(SheetPoint a, SheetPoint b) const {
        for (int edge = 0; edge < 4; ++edge) {
            if (max(inside(edge, a), inside(edge, b)) < 1e-5f * size[across(edge)]) return edge;
        }
        return -1;
    }
    bool cut_away(SheetPoint point, int ignored) const {
        for (int edge = 0; edge < 4; ++edge) {
            if (edge != ignored && outline.is_cut(edge) && inside(edge, point) < depth(edge, point))
                return true;
        }
        return false;
    }
};

}  // namespace

Rim::Rim(const PaperSurface& paper, const Chart& chart, const bake::Outline& outline,
         SheetPoint size) {
    const Edges edges = {outline, size};
    const float step = max(finest_step, max(size[0], size[1]) / most_steps);
    for (const auto& [from, to] : boundary_of(paper)) {
        const SheetPoint a = paper.vertices[from].at;
        const SheetPoint b = paper.vertices[to].at;
        const int edge = edges.holding(a, b);
        const bool moved = edge >= 0 && outline.is_cut(edge);
        const bool divided = moved || edges.cut_away(a, edge) != edges.cut_away(b, edge);
        const int steps =
            divided ? static_cast<int>(std::hypot(b[0] - a[0], b[1] - a[1]) / step) + 1 : 1;
        std::optional<Spot> last;
        for (int i = 0; i <= steps; ++i) {
            const float share = static_cast<float>(i) / static_cast<float>(steps);
            SheetPoint point = {std::lerp(a[0], b[0], share), std::lerp(a[1], b[1], share)};
            std::optional<Spot> spot = Spot{{from, to, to}, {1 - share, share, 0}};
            if (moved) {
                point[Edges::across(edge)] -= Edges::outward(edge) * edges.depth(edge, point);
                spot = chart.locate(point);
            }
            if (edges.cut_away(point, edge)) spot.reset();
            if (last && spot) segments_.push_back({*last, *spot});
            last = spot;
        }
    }
}

std::vector<RimVertex> Rim::vertices(const PaperSurface& paper) const {
    std::vector<RimVertex> all;
    all.reserve(4 * segments_.size());
    for (const auto& [from, to] : segments_) {
        const std::array ends = {from.on(paper), to.on(paper)};
        const Vec3f along = normalized(ends[1].position - ends[0].position);
        for (const PaperVertex& end : ends) {
            const Vec3f outward = cross(along, end.normal);
            const Vec3f position = end.position - (outward * positive_part(nibble - end.to_tear));
            for (const float lower : {0.0f, 1.0f})
                all.push_back({position, end.normal, along, outward, end.at, lower});
        }
    }
    return all;
}

std::vector<std::uint32_t> Rim::indices() const {
    std::vector<std::uint32_t> all;
    for (std::uint32_t first = 0; first < 4 * segments_.size(); first += 4) {
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) all.push_back(first + corner);
    }
    return all;
}

}  // namespace tatter::render::paper
