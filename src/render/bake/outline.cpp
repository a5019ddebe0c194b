#include "render/bake/outline.hpp"

#include <cmath>

#include "math/noise.hpp"

namespace tatter::render::bake {
namespace {

constexpr float finest_step = 1e-4f;  // m between samples of a tear
constexpr int most_samples = 8192;
constexpr auto deckle_wave = static_cast<float>(shape::page_unit / 26);  // m

// In (-1, 1). A tear is self-affine: halving the wave takes this share of its height.
float ragged(const Noise& noise, float along, float longest_wave, float shortest_wave) {
    constexpr double persistence = 0.6;
    double sum = 0;
    double height = 1;
    for (int octave = 0; std::ldexp(shortest_wave, octave) < longest_wave; ++octave) {
        const double wave = std::ldexp(longest_wave, -octave);
        sum += height * noise.smooth((along / wave) + (0.37 * octave), 2 * octave);
        height *= persistence;
    }
    return static_cast<float>(std::tanh(0.75 * sum));
}

}  // namespace

Outline::Outline(const SheetSpec& sheet)
    : size_{static_cast<float>(sheet.size[0]), static_cast<float>(sheet.size[1])} {
    using shape::Edge;
    if (const auto& holes = sheet.finish.perforation) {
        const auto radius = static_cast<float>(holes->hole_radius * sheet.unit);
        hole_spacing_ = static_cast<float>(holes->spacing * sheet.unit);
        for (const Edge named :
             holes->edges.value_or(std::vector{Edge::top, Edge::right, Edge::bottom, Edge::left})) {
            if (named == Edge::none) continue;
            const int edge = static_cast<int>(named);
            hole_radii_[edge] = radius;
            if (holes->torn[edge].value_or(false))
                tear(edge, sheet.seed, 0.7f * radius, 0.25f * radius, 0.6f * hole_spacing_);
        }
    }
    if (const auto& deckle = sheet.finish.deckle) {
        const auto roughness = static_cast<float>(deckle->roughness);
        const float depth = (0.012f + (0.05f * roughness)) * (size_[0] + size_[1]) / 2;
        for (const Edge named : deckle->edges) {
            if (named == Edge::none) continue;
            const int edge = static_cast<int>(named);
            // Two tears must not meet across a narrow sheet.
            tear(edge, sheet.seed, min(depth, 0.3f * size_[1 - (edge % 2)]),
                 0.002f + (0.004f * roughness), 4 * deckle_wave);
        }
    }
}

int Outline::samples(int edge) const {
    return static_cast<int>(clamp(size_[edge % 2] / finest_step, 2.0f, float{most_samples}));
}

void Outline::tear(int edge, int seed, float depth, float band, float longest_wave) {
    const Noise line(seed, 40 + edge);
    const Noise bevel(seed, 44 + edge);
    const int count = samples(edge);
    const float step = size_[edge % 2] / static_cast<float>(count);
    tears_[edge].resize(count);
    for (int i = 0; i < count; ++i) {
        const float along = (static_cast<float>(i) + 0.5f) * step;
        const float width = 0.5f + (0.5f * ragged(bevel, along, 0.7f * longest_wave, 2 * step));
        tears_[edge][i] = {depth * (0.5f + (0.5f * ragged(line, along, longest_wave, step))),
                           band * (0.1f + square(width))};
    }
}

float Outline::depth(int edge, float along) const {
    const float from_hole = along - (hole_spacing_ * std::round(along / hole_spacing_));
    const float hole = std::sqrt(positive_part(square(hole_radii_[edge]) - square(from_hole)));
    const std::vector<Tear>& torn = tears_[edge];
    if (torn.empty()) return hole;
    const auto count = static_cast<float>(torn.size());
    const float at = clamp((along / size_[edge % 2] * count) - 0.5f, 0.0f, count - 1.001f);
    const auto before = static_cast<std::size_t>(at);
    return max(hole, std::lerp(torn[before].depth, torn[before + 1].depth, at - std::floor(at)));
}

Raster Outline::tears(int axis) const {
    const bool whole = tears_[axis].empty() && tears_[axis + 2].empty();
    Raster row(whole ? 1 : samples(axis), 1);
    for (int side = 0; side < 2; ++side) {
        for (int i = 0; const Tear& torn : tears_[axis + (2 * side)]) {
            row.at(i, 0)[side] = 1000 * torn.depth;
            row.at(i++, 0)[2 + side] = 1000 * torn.band;
        }
    }
    return row;
}

}  // namespace tatter::render::bake
