#include "render/cloth/weave_tile.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/cloth/yarn_grid.hpp"

namespace tatter::render {
namespace {

constexpr float warp_crimp_share = 0.75f;  // of the distance between two yarns that cross
constexpr float crimp_spread = 0.5f;       // crossings over which a yarn changes sides
constexpr float widest_yarn = 1.3f;        // spacings; a wider one is pressed by its neighbours
constexpr float groove_light = 0.08f;

struct Spot {
    float warp = 0;    // 1 on a warp, 0 on a pick
    float height = 0;  // m
    float tilt = 0;    // the normal's y
};

// The yarns as elliptical tubes on crimped paths. Places are in crossings, heights in metres.
class WeaveRelief {
public:
    WeaveRelief(const Surface& surface, Face face)
        : weave_(surface.weave), pitch_(YarnGrid(surface).pitch), front_(face == Face::front) {
        width_ = {min(surface.weft_section[0], widest_yarn),
                  min(surface.warp_section[0], widest_yarn)};
        radius_ = {surface.weft_section[1] * pitch_[1] / 2,
                   surface.warp_section[1] * pitch_[0] / 2};
        const float apart = radius_[0] + radius_[1];
        crimp_ = {apart * (1 - warp_crimp_share), apart * warp_crimp_share};
    }

    Spot spot(float x, float y) const {
        const float weft = top(0, y, x);
        const float warp = top(1, x, y);
        if (max(warp, weft) == none) {
            return {0.5f, -radius_[0] - radius_[1], 0};  // the far side of the cloth
        }
        const float step = 0.02f;
        const float height = max(warp, weft);
        const float above = warp >= weft ? top(1, x, y + step) : top(0, y + step, x);
        const float slope = above == none ? 0 : (above - height) / (step * pitch_[1]);
        return {warp >= weft ? 1.0f : 0, height, -slope / std::sqrt(1 + square(slope))};
    }

    float mean_radius() const { return (radius_[0] + radius_[1]) / 2; }

private:
    static constexpr float none = -1;

    // 1 where the yarn that runs along `axis` is on this face, and -1 where it is on the other.
    float side(int axis, int yarn, int along) const {
        const auto wrap = [](int i, int period) { return ((i % period) + period) % period; };
        const int end = wrap(axis == 0 ? along : yarn, weave_.ends());
        const int pick = wrap(axis == 0 ? yarn : along, weave_.picks());
        return (weave_.warp_on_top(end, pick) == front_) == (axis == 1) ? 1.0f : -1.0f;
    }

    float center_line(int axis, int yarn, float along) const {
        const int nearest = static_cast<int>(std::floor(along));
        float sum = 0;
        float weights = 0;
        for (int crossing = nearest - 2; crossing <= nearest + 2; ++crossing) {
            const float distance = (static_cast<float>(crossing) + 0.5f - along) / crimp_spread;
            const float weight = std::exp(-0.5f * square(distance));
            sum += weight * side(axis, yarn, crossing);
            weights += weight;
        }
        return crimp_[axis] * sum / weights;
    }

    // The highest point there of the yarns that run along `axis`.
    float top(int axis, float across, float along) const {
        const int below = static_cast<int>(std::floor(across - 0.5f));
        float highest = none;
        for (int yarn = below; yarn <= below + 1; ++yarn) {
            const float offset = 2 * (across - 0.5f - static_cast<float>(yarn)) / width_[axis];
            if (abs(offset) < 1) {
                highest = max(highest, center_line(axis, yarn, along) +
                                           (radius_[axis] * std::sqrt(1 - square(offset))));
            }
        }
        return highest;
    }

    const Weave& weave_;
    std::array<float, 2> pitch_;
    bool front_;
    // For picks, then warps:
    std::array<float, 2> width_ = {};   // spacings
    std::array<float, 2> radius_ = {};  // m, half the height
    std::array<float, 2> crimp_ = {};   // m
};

// Small repeats get 32 texels a crossing, and large ones no fewer than 4 until the tile is full.
int tile_side(int crossings) {
    const int wanted = max(min(32 * crossings, 256), 4 * crossings);
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(min(wanted, 2048))));
}

// `rise` is the height above the face's mean, in yarn radii. The lower a spot, the less sky it
// sees.
Texel texel_of(const Spot& spot, float rise) {
    const float light = groove_light + ((1 - groove_light) * smoothstep(-1.0f, 0.8f, rise));
    const float warp = spot.warp * light;
    return {warp, light - warp, warp * smoothstep(0.0f, 0.8f, rise),
            0.5f + (0.5f * spot.tilt * light)};
}

Image finest_level(const Surface& surface, Face face) {
    const WeaveRelief relief(surface, face);
    Image image(tile_side(surface.weave.ends()), tile_side(surface.weave.picks()));
    const auto place = [](int texel, int texels, int crossings) {
        return (static_cast<float>(texel) + 0.5f) * static_cast<float>(crossings) /
               static_cast<float>(texels);
    };
    std::vector<Spot> spots;
    double heights = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            spots.push_back(relief.spot(place(x, image.width, surface.weave.ends()),
                                        place(y, image.height, surface.weave.picks())));
            heights += spots.back().height;
        }
    }
    const auto mean = static_cast<float>(heights / static_cast<double>(spots.size()));
    std::ranges::transform(spots, image.texels.begin(), [&](const Spot& spot) {
        return texel_of(spot, (spot.height - mean) / relief.mean_radius());
    });
    return image;
}

}  // namespace

std::vector<Image> make_weave_tile(const Surface& surface, Face face) {
    // A box filter would fold the wales into a false checkerboard; a binomial one lets them fade.
    constexpr std::array binomial = {1.0f / 32,  5.0f / 32, 10.0f / 32,
                                     10.0f / 32, 5.0f / 32, 1.0f / 32};
    std::vector<Image> levels;
    levels.push_back(finest_level(surface, face));
    while (levels.back().texels.size() > 1) {
        levels.push_back(halved(levels.back(), binomial));
    }
    return levels;
}

}  // namespace tatter::render
