#include "render/weave_tile.hpp"

#include <bit>
#include <cmath>

#include "render/yarn_grid.hpp"

namespace tatter::render {
namespace {

constexpr float warp_crimp_share = 0.75f;  // of the distance between two yarns that cross
constexpr float crimp_spread = 0.5f;       // crossings over which a yarn changes sides
constexpr float widest_yarn = 1.3f;        // spacings; a wider one is pressed by its neighbours
constexpr float groove_light = 0.08f;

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

    Texel texel(float x, float y) const {
        const float weft = top(0, y, x);
        const float warp = top(1, x, y);
        const int axis = warp >= weft ? 1 : 0;
        const float height = max(warp, weft);
        if (height == none) {
            // Between the yarns lies the shaded far side of the cloth.
            return {groove_light / 2, groove_light / 2, 0, 0.5f};
        }
        // The more of a yarn's own rise a point has, the more of the sky it sees.
        const float rise = height / (crimp_[axis] + radius_[axis]);
        const float sunk = (crimp_[axis] + radius_[axis]) / (crimp_[1] + radius_[1]);
        const float light = groove_light + ((1 - groove_light) * smoothstep(0.1f, 1.0f, rise) *
                                            min(sunk + weft_exposure(), 1.0f));
        const float step = 0.02f;
        const float above = axis == 1 ? top(1, x, y + step) : top(0, y + step, x);
        const float slope = above == none ? 0 : (above - height) / (step * pitch_[1]);
        const float tilt = -slope / std::sqrt(1 + (slope * slope));
        const float seen_warp = axis == 1 ? light : 0;
        return {seen_warp, light - seen_warp, seen_warp * smoothstep(0.6f, 1.0f, rise),
                0.5f + (0.5f * tilt * light)};
    }

    void measure_warp_share() {
        int on_top = 0;
        for (int pick = 0; pick < weave_.picks(); ++pick) {
            for (int end = 0; end < weave_.ends(); ++end) {
                on_top += weave_.warp_on_top(end, pick) == front_ ? 1 : 0;
            }
        }
        warp_share_ =
            static_cast<float>(on_top) / static_cast<float>(weave_.picks() * weave_.ends());
    }

private:
    static constexpr float none = -1;

    // Picks lie lower than warps, which shade them as far as warps cover the face.
    float weft_exposure() const { return 0.5f - (0.5f * warp_share_) - 0.15f; }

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
    float warp_share_ = 0;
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

}  // namespace

std::vector<Image> make_weave_tile(const Surface& surface, Face face) {
    WeaveRelief relief(surface, face);
    relief.measure_warp_share();
    Image base(tile_side(surface.weave.ends()), tile_side(surface.weave.picks()));
    const auto place = [](int texel, int texels, int crossings) {
        return (static_cast<float>(texel) + 0.5f) * static_cast<float>(crossings) /
               static_cast<float>(texels);
    };
    for (int y = 0; y < base.height; ++y) {
        for (int x = 0; x < base.width; ++x) {
            base.at(x, y) = relief.texel(place(x, base.width, surface.weave.ends()),
                                         place(y, base.height, surface.weave.picks()));
        }
    }
    // A box filter would fold the wales into a false checkerboard; a binomial one lets them fade.
    constexpr std::array binomial = {1.0f / 32,  5.0f / 32, 10.0f / 32,
                                     10.0f / 32, 5.0f / 32, 1.0f / 32};
    std::vector<Image> levels;
    levels.push_back(std::move(base));
    while (levels.back().texels.size() > 1) {
        levels.push_back(halved(levels.back(), binomial));
    }
    return levels;
}

}  // namespace tatter::render
