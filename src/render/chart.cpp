#include "render/chart.hpp"

#include <algorithm>
#include <cmath>

#include "math/hash.hpp"

namespace tatter::render {
namespace {

constexpr int most_cells_along = 4096;

float doubled_area(SheetPoint a, SheetPoint b, SheetPoint c) {
    return ((b[0] - a[0]) * (c[1] - a[1])) - ((b[1] - a[1]) * (c[0] - a[0]));
}

}  // namespace

PaperVertex Spot::on(const PaperSurface& paper) const {
    PaperVertex sum;
    sum.to_tear = 0;
    for (int i = 0; i < 3; ++i) {
        const PaperVertex& corner = paper.vertices[corners[i]];
        sum.position += corner.position * weights[i];
        sum.normal += corner.normal * weights[i];
        sum.tangent += corner.tangent * weights[i];
        sum.to_tear += corner.to_tear * weights[i];
        sum.at = {sum.at[0] + (corner.at[0] * weights[i]), sum.at[1] + (corner.at[1] * weights[i])};
    }
    sum.normal = normalized(sum.normal);
    return sum;
}

std::uint64_t layout_of(const PaperSurface& paper) {
    Hash hash;
    hash.add(paper.triangles);
    for (const PaperVertex& vertex : paper.vertices) hash.add(vertex.at);
    return hash.value();
}

bool covers_sheet(const PaperSurface& paper, const std::array<std::uint32_t, 3>& triangle) {
    return doubled_area(paper.vertices[triangle[0]].at, paper.vertices[triangle[1]].at,
                        paper.vertices[triangle[2]].at) != 0;
}

Chart::Chart(const PaperSurface& paper, SheetPoint size)
    : paper_(&paper),
      size_(size),
      bin_counts_(grid_over(size, static_cast<int>(paper.triangles.size()))),
      bins_(static_cast<std::size_t>(bin_counts_[0]) * bin_counts_[1]) {
    for (std::uint32_t index = 0; index < paper.triangles.size(); ++index) {
        const auto& triangle = paper.triangles[index];
        if (!covers_sheet(paper, triangle)) continue;
        const auto range = [&](int axis) {
            return std::minmax({bin(paper.vertices[triangle[0]].at, axis),
                                bin(paper.vertices[triangle[1]].at, axis),
                                bin(paper.vertices[triangle[2]].at, axis)});
        };
        const auto [left, right] = range(0);
        const auto [bottom, top] = range(1);
        for (int y = bottom; y <= top; ++y) {
            for (int x = left; x <= right; ++x) bins_[(y * bin_counts_[0]) + x].push_back(index);
        }
    }
}

SheetGrid grid_over(SheetPoint size, int count) {
    const auto total = static_cast<float>(max(count, 1));
    const float most = min(total, float{most_cells_along});
    const float columns = clamp(std::round(std::sqrt(total * size[0] / size[1])), 1.0f, most);
    return {static_cast<int>(columns), static_cast<int>(clamp(total / columns, 1.0f, most))};
}

int Chart::bin(SheetPoint point, int axis) const {
    const auto count = static_cast<float>(bin_counts_[axis]);
    return static_cast<int>(clamp(((point[axis] / size_[axis]) + 0.5f) * count, 0.0f, count - 1));
}

std::optional<Spot> Chart::locate(SheetPoint point) const {
    std::optional<Spot> best;
    float best_inside = 0;
    for (const std::uint32_t index : bins_[(bin(point, 1) * bin_counts_[0]) + bin(point, 0)]) {
        const auto& corners = paper_->triangles[index];
        const SheetPoint a = paper_->vertices[corners[0]].at;
        const SheetPoint b = paper_->vertices[corners[1]].at;
        const SheetPoint c = paper_->vertices[corners[2]].at;
        const float whole = doubled_area(a, b, c);
        const std::array weights = {doubled_area(point, b, c) / whole,
                                    doubled_area(a, point, c) / whole,
                                    doubled_area(a, b, point) / whole};
        const float inside = std::ranges::min(weights);
        if (!best || inside > best_inside) {
            best = {corners, weights};
            best_inside = inside;
        }
        if (inside >= 0) return best;
    }
    if (best) {
        float sum = 0;
        for (float& weight : best->weights) sum += weight = positive_part(weight);
        for (float& weight : best->weights) weight /= sum;
    }
    return best;
}

std::vector<std::optional<Spot>> Chart::spots(SheetGrid grid) const {
    const auto [columns, rows] = grid;
    std::vector<std::optional<Spot>> result;
    const auto middle = [&](int cell, int of, int axis) {
        return (((static_cast<float>(cell) + 0.5f) / static_cast<float>(of)) - 0.5f) * size_[axis];
    };
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x)
            result.push_back(locate({middle(x, columns, 0), middle(y, rows, 1)}));
    }
    return result;
}

}  // namespace tatter::render
