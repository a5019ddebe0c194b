#include "render/cloth/yarn_map.hpp"

#include <cmath>

#include "render/cloth/variation.hpp"
#include "render/cloth/yarn_grid.hpp"

namespace tatter::render {
namespace {

// Shares of a ring-dyed warp's surface that show its undyed core.
constexpr float sound_pale = 0.12f;
constexpr float worn_pale = 0.45f;
constexpr float rim_pale = 0.8f;

constexpr float narrowest_rim = 0.35e-3f;  // m
constexpr float widest_rim = 2.6e-3f;

enum Stream : std::uint8_t {
    dye = 1,
    short_slub,
    long_slub,
    streak,
    floats,
    fine,
    coarse,
    wash,
    rim
};

// Metres from each crossing of a tile to the nearest hole within map_margin, by two chamfer sweeps.
class HoleDistances {
public:
    HoleDistances(const YarnGrid& grid, const Interlacing& interlacing, int end, int pick) {
        bool any = false;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const int crossing = grid.nearest(end + x - map_margin, pick + y - map_margin);
                const bool hole = interlacing.cloth[crossing] == 0;
                distances_[(y * side) + x] = hole ? 0 : far;
                any = any || hole;
            }
        }
        // In fine cloth the margin is narrower than a rim, which must then fit inside it.
        reach_ = min(widest_rim, map_margin * min(grid.pitch[0], grid.pitch[1]));
        if (any) {
            sweep(grid, 1);
            sweep(grid, -1);
        }
    }

    // From 0 in a hole to 1 at the widest rim.
    float at(int x, int y) const {
        return distances_[((y + map_margin) * side) + x + map_margin] / reach_;
    }

private:
    static constexpr int side = map_tile + (2 * map_margin);
    static constexpr float far = 1;

    void sweep(const YarnGrid& grid, int way) {
        const float diagonal = std::hypot(grid.pitch[0], grid.pitch[1]);
        const int start = way > 0 ? 1 : side - 2;
        for (int y = start; y > 0 && y < side - 1; y += way) {
            for (int x = start; x > 0 && x < side - 1; x += way) {
                const int here = (y * side) + x;
                const int behind = here - (way * side);
                const float corner = min(distances_[behind - 1], distances_[behind + 1]) + diagonal;
                const float straight =
                    min(distances_[here - way] + grid.pitch[0], distances_[behind] + grid.pitch[1]);
                distances_[here] = min(distances_[here], min(corner, straight));
            }
        }
    }

    std::array<float, static_cast<std::size_t>(side) * side> distances_ = {};
    float reach_ = 0;
};

// Lengths are in millimetres.
Texel look_of(const Crossing& crossing, int end, int pick, float x, float y, float from_hole) {
    const float slub = (0.5f * wander(short_slub, end, y / 3.5f)) + wander(long_slub, end, y / 14);
    const float streaks = wander(streak, end / 2, y / 60);
    const float speck = scatter(floats, end, (pick + end) / 2);
    const float clouds =
        mottle(fine, x / 1.3f, y / 1.8f) + (0.6f * mottle(coarse, x / 4.5f, y / 4.5f));
    const float brightness =
        1 + (0.05f * scatter(dye, end)) + (0.12f * slub) + (0.22f * speck) + (0.07f * clouds);

    // Thick places stand proud and lose their dye first.
    const float proud = 1 + (0.27f * slub) + (0.17f * streaks) + (0.3f * speck) + (0.16f * clouds) +
                        (0.12f * mottle(wash, x / 17, y / 30));
    float pale = (sound_pale + ((worn_pale - sound_pale) * to_share(crossing.fading))) * proud;
    if (from_hole < 1) {
        // Yarn by yarn, or the rim would look drawn on.
        const float frayed = 0.5f + (0.45f * mottle(rim, x / 4, y / 4)) + (0.4f * slub);
        const float width = clamp(frayed, narrowest_rim / widest_rim, 1.0f);
        pale += ((rim_pale * (1 + (0.25f * speck))) - pale) *
                (1 - smoothstep(width / 3, width, from_hole));
    }
    const float bare = 0.5f + (crossing.warp == 0 ? 0.5f : 0) - (crossing.weft == 0 ? 0.5f : 0);
    return {brightness / 2, pale, bare, from_hole > 0 ? 1.0f : 0};
}

}  // namespace

Image bake_look(const Surface& surface, const Interlacing& interlacing, int end, int pick) {
    const YarnGrid grid(surface);
    const HoleDistances distances(grid, interlacing, end, pick);
    Image tile(map_tile, map_tile);
    for (int y = 0; y < map_tile; ++y) {
        for (int x = 0; x < map_tile; ++x) {
            tile.at(x, y) =
                look_of(surface.crossings[grid.nearest(end + x, pick + y)], end + x, pick + y,
                        static_cast<float>(end + x) * grid.pitch[0] * 1000,
                        static_cast<float>(pick + y) * grid.pitch[1] * 1000, distances.at(x, y));
        }
    }
    return tile;
}

Image bake_state(const Surface& surface, int end, int pick) {
    const YarnGrid grid(surface);
    Image tile(map_tile, map_tile);
    for (int y = 0; y < map_tile; ++y) {
        for (int x = 0; x < map_tile; ++x) {
            const Crossing& one = surface.crossings[grid.nearest(end + x, pick + y)];
            tile.at(x, y) = {to_share(one.warp), to_share(one.weft), to_share(one.wear),
                             to_share(one.fading)};
        }
    }
    return tile;
}

}  // namespace tatter::render
