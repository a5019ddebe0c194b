#include "render/cloth/fibre_list.hpp"

#include "math/noise.hpp"

namespace tatter::render {
namespace {

enum Kind : std::uint8_t { thread_hair, tuft, fuzz, rim_hair = fuzz + 2 };

constexpr float fibre_width = 18e-6f;  // m
constexpr float fibre_reach = 3e-3f;   // m that nearly all keep within
// Fibres are merged until a line one pixel wide has an optical depth between these: faint where
// single lines would look like straw, and stronger, for speed, where a tuft is just a few pixels.
constexpr std::array merged_depths = {0.28f, 0.5f};
constexpr std::array merging_pixels = {1.5e-4f, 4.5e-4f};  // m
constexpr float shadow_grain = 6e-4f;  // m: the size of pixel that fibres are merged for in shadows
constexpr float most_from_one_source = 4000;

constexpr float hairs_per_metre = 7e3f;  // of thread
// A freed yarn has 3.4e9 fibres to a square metre of its section. A quarter make the tuft.
constexpr float tuft_fibres_per_area = 0.85e9f;
// For each square metre of one face.
constexpr float sound_fuzz = 1.5e6f;
constexpr float worn_fuzz = 7e6f;
constexpr float rim_hairs = 4e6f;
// Seen face on, fuzz fades into the weave's own colour and sheen between these sizes of a pixel.
constexpr float fuzz_resolved = 3e-5f;
constexpr float fuzz_lost = 1.1e-4f;
// Closer still, the top fibres of the yarns are drawn too. See NAP_COVER in cloth.wgsl.
constexpr float nap = 8e6f;
constexpr float nap_lost = 3.5e-5f;
constexpr float silhouette = 0.25f;  // the cosine of the angle of view

Plot plot_of(const NodeBlock& block, int x, int y) {
    Plot plot = {block.position, static_cast<float>(x), block.normal, static_cast<float>(y)};
    for (int i = 0; i < 4; ++i) {
        const Vec3f& reach = block.reach[i / 2][i % 2];
        plot.reach[i] = {reach.x, reach.y, reach.z, 0};
    }
    return plot;
}

}  // namespace

void FibreList::clear() {
    fibres_.clear();
    plots_.clear();
}

void FibreList::sow(std::size_t source, int kind, float count, float pixel, std::uint32_t seed) {
    if (count <= 0) return;
    const float depth = std::lerp(merged_depths[0], merged_depths[1],
                                  smoothstep(merging_pixels[0], merging_pixels[1], pixel));
    const float merged = max(depth * pixel / fibre_width, 1.0f);
    seedlings_.push_back(
        {{static_cast<std::uint32_t>(source), static_cast<std::uint32_t>(kind) << 16, merged},
         min(count / merged, most_from_one_source),
         (static_cast<float>(seed >> 8) + 0.5f) / (1 << 24)});
}

// The same fibres are always the first to be drawn, and the last fade in, so that none pops.
void FibreList::grow(float budget) {
    float wanted = 0;
    for (const Seedling& seedling : seedlings_) wanted += seedling.lines;
    const float thinning = max(wanted / budget, 1.0f);
    for (const auto& [first, lines, offset] : seedlings_) {
        // A line is whole once 9/8 of it is wanted, and gone at 7/8.
        const float share = lines / thinning;
        const auto whole = static_cast<std::uint32_t>((share * (8.0f / 9)) - offset + 1);
        const auto count = static_cast<std::uint32_t>((share * (8.0f / 7)) - offset + 1);
        for (std::uint32_t number = 0; number < count; ++number) {
            const float presence =
                number < whole
                    ? 1
                    : positive_part((4 * share / (static_cast<float>(number) + offset)) - 3.5f);
            fibres_.push_back(
                {first.source, first.kind_number | number, first.merged * thinning * presence});
        }
    }
    seedlings_.clear();
}

void FibreList::add_tuft(std::span<const fray::Knot> knots, std::size_t tip, float pixel) {
    const float radius = knots[knots[tip].before == 0 ? tip + 1 : tip - 1].radius;
    sow(tip, tuft, tuft_fibres_per_area * std::numbers::pi_v<float> * square(radius), pixel,
        knots[tip].seed);
}

void FibreList::add_shadows(std::span<const fray::Knot> knots) {
    for (std::size_t i = 0; i < knots.size(); ++i) {
        if (knots[i].is_tip()) add_tuft(knots, i, shadow_grain);
    }
}

void FibreList::add_threads(const Frustum& view, std::span<const fray::Knot> knots,
                            bool with_hair) {
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const fray::Knot& knot = knots[i];
        if (!view.sees(knot.position, fibre_reach)) continue;
        const float pixel = view.pixel_at(knot.position);
        if (with_hair && knot.after > 0 && knot.before > 0)
            sow(i, thread_hair, hairs_per_metre * (knots[i + 1].arc - knot.arc), pixel, knot.seed);
        if (knot.is_tip()) add_tuft(knots, i, pixel);
    }
}

void FibreList::add_cloth(const Frustum& view, const Surface& surface, const Mesh& mesh,
                          const fray::Interlacing& interlacing) {
    const auto [width, height] = rest_spans(surface);
    const auto [ends, picks] = surface.yarns_per_span;
    // The outer nodes' blocks overhang the sheet.
    for (int y = 1; y + 1 < surface.grid[1]; ++y) {
        for (int x = 1; x + 1 < surface.grid[0]; ++x) {
            const int node = (y * surface.grid[0]) + x;
            const NodeBlock& block = mesh.blocks[node];
            const fray::Interlacing::Block& holds = interlacing.block(node);
            if (!holds.any_cloth || !view.sees(block.position, max(width, height) + fibre_reach))
                continue;
            const float pixel = view.pixel_at(block.position);
            const Vec3f sight = view.toward_eye(block.position);
            const float facing = dot(sight, block.normal);
            const bool edge_on = square(facing) < square(silhouette) * dot(sight, sight);
            if (pixel > fuzz_lost && !edge_on && !holds.any_rim) continue;
            if (surface.nodes[node].attachment == Attachment::retired) continue;

            const float shown =
                max(1 - smoothstep(fuzz_resolved, fuzz_lost, pixel),
                    1 - smoothstep(silhouette / 2, silhouette, abs(facing) / length(sight)));
            const float fading = fray::to_share(
                surface.crossing((x * ends) + (ends / 2), (y * picks) + (picks / 2)).fading);
            const auto seed = static_cast<std::uint32_t>(scramble(node));
            for (int back = 0; back < 2; ++back) {
                if (!edge_on && (facing < 0) != (back == 1)) continue;
                const float density = std::lerp(sound_fuzz, worn_fuzz, back == 0 ? fading : 0) +
                                      (nap * (1 - smoothstep(nap_lost / 2, nap_lost, pixel)));
                sow(plots_.size(), fuzz + back, shown * density * width * height, pixel, seed);
                if (holds.any_rim)
                    sow(plots_.size(), rim_hair + back, rim_hairs * width * height, pixel, seed);
            }
            plots_.push_back(plot_of(block, x, y));
        }
    }
}

}  // namespace tatter::render
