#include "render/paper/crumples.hpp"

#include <algorithm>
#include <cmath>

namespace tatter::render::paper {
namespace {

// A score's bend is spread over the nodes within this many diagonals of a cell.
constexpr float score_reach = 1.25f;
constexpr float neighbours_share = 0.6f;

float longest_side(const PaperSurface& paper) {
    float longest = 0;
    for (const auto& triangle : paper.triangles) {
        for (int k = 0; k < 3; ++k) {
            const auto& from = paper.vertices[triangle[k]].at;
            const auto& to = paper.vertices[triangle[(k + 1) % 3]].at;
            longest = max(longest, square(to[0] - from[0]) + square(to[1] - from[1]));
        }
    }
    return std::sqrt(longest);
}

bool is_near(const ShadedCrease& crease, const std::array<float, 2>& at, float reach) {
    const auto [x, y] = crease.direction;
    const float along = (at[0] * y) - (at[1] * x);
    return abs((at[0] * x) + (at[1] * y) - crease.offset) < reach &&
           along > crease.extent[0] - reach && along < crease.extent[1] + reach;
}

// The mean over the triangles round each vertex.
std::vector<float> blurred(const PaperSurface& paper, const std::vector<float>& values) {
    std::vector<float> sums(values.size());
    std::vector<float> counts(values.size());
    for (const auto& [a, b, c] : paper.triangles) {
        for (const std::uint32_t corner : {a, b, c}) {
            sums[corner] += values[a] + values[b] + values[c];
            counts[corner] += 3;
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] /= max(counts[i], 1.0f);
    return sums;
}

}  // namespace

std::vector<float> crumpling_of(const PaperSurface& paper) {
    const float reach = paper.creases.empty() ? 0 : score_reach * longest_side(paper);
    std::vector<float> own;
    own.reserve(paper.vertices.size());
    for (const PaperVertex& vertex : paper.vertices) {
        const auto explains = [&](const ShadedCrease& crease) {
            return is_near(crease, vertex.at, reach);
        };
        const bool counts = vertex.crumpled > 0 && std::ranges::none_of(paper.creases, explains);
        own.push_back(counts ? vertex.crumpled : 0);
    }
    if (std::ranges::all_of(own, [](float share) { return share == 0; })) return own;
    std::vector<float> spread = own;
    for (const auto& [a, b, c] : paper.triangles) {
        const float share = neighbours_share * std::max({own[a], own[b], own[c]});
        for (const std::uint32_t corner : {a, b, c}) spread[corner] = max(spread[corner], share);
    }
    // A sharp border would show the steps of the grid.
    return blurred(paper, blurred(paper, spread));
}

// The way in which position grows with each sheet coordinate, over the whole sheet.
Mat3d body_frame(const PaperSurface& paper) {
    Vec3d middle;
    for (const PaperVertex& vertex : paper.vertices) middle += vec_cast<double>(vertex.position);
    middle = middle / static_cast<double>(paper.vertices.size());
    Vec3d across;
    Vec3d up;
    for (const PaperVertex& vertex : paper.vertices) {
        const Vec3d offset = vec_cast<double>(vertex.position) - middle;
        across += offset * double{vertex.at[0]};
        up += offset * double{vertex.at[1]};
    }
    const Vec3d normal = cross(across, up);
    if (length(normal) == 0) return Mat3d::diagonal(1);
    const Vec3d x = across / length(across);
    const Vec3d z = normal / length(normal);
    return {x, cross(z, x), z};
}

}  // namespace tatter::render::paper
