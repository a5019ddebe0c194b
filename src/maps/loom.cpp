#include "maps/loom.hpp"

#include <cmath>

#include "sheet/fray/variation.hpp"

namespace tatter::maps {
namespace {

// Shares of a ring-dyed warp's surface that show its undyed core.
constexpr float sound_pale = 0.06f;
constexpr float worn_pale = 0.45f;
constexpr float rim_pale = 0.56f;
constexpr Vec3f stain = {0.55f, 0.58f, 0.66f};  // of indigo on the weft
constexpr Vec3f ecru = {0.7f, 0.67f, 0.61f};

const Thread& thread_of(const Weave& weave, int axis, int yarn) {
    return axis == 0 ? weave.weft_thread(yarn) : weave.warp_thread(yarn);
}

Vec3f dye_of(const Weave& weave, int axis, int yarn) {
    const auto [red, green, blue] = thread_of(weave, axis, yarn).color;
    const Vec3f dye = {red, green, blue};
    return weave.ring_dyed && axis == 0 ? times(dye, stain) : dye;
}

// Rubbed indigo keeps a tint of its dye, and only the very core is white.
Vec3f core_of(const Weave& weave, const Vec3f& dyed, float pale) {
    const float power = weave.ring_dyed ? 0.28f : 0.8f;
    const Vec3f core = {std::pow(dyed.x, power), std::pow(dyed.y, power), std::pow(dyed.z, power)};
    return weave.ring_dyed ? mixed(core, ecru, smoothstep(0.5f, 1.0f, pale)) : core;
}

int wrapped(int index, int count) {
    return ((index % count) + count) % count;
}

}  // namespace

Vec3f freed_color(const Weave& weave, int axis, int yarn) {
    const float ring_pale = axis == 0 ? 0.9f : rim_pale;
    const float pale = weave.ring_dyed ? ring_pale : 0.15f;
    const Vec3f dyed = dye_of(weave, axis, yarn);
    return mixed(dyed, core_of(weave, dyed, pale), pale);
}

struct Loom::Yarn {
    const Site* site;
    float height;  // m, of its surface, which falls on beyond its edge
    float axis_height;
    float across;  // -1 and 1 at its edges
    float inside;  // spacings from its edge
    float steepness;
    float headroom;  // m below its crown
    float climb;
    float crown;  // m; 0 if it is not there

    // By how much the difference in height from another changes over a sample and its neighbours.
    float blur_against(const Yarn& other, float blur) const {
        const Yarn& upper = height > other.height ? *this : other;
        const Yarn& lower = height > other.height ? other : *this;
        return (0.3f * blur) + 1e-6f + (1.4f * blur * upper.steepness) +
               min(1.4f * blur * lower.steepness, lower.headroom);
    }
    float share_against(const Yarn& other, float blur) const {
        return smoothstep(-1.0f, 1.0f, (height - other.height) / blur_against(other, blur));
    }
};

// The two yarns of a family that may lie under a point.
struct Loom::Pair {
    Yarn top;
    Yarn other;
    float skyline;  // m: the height of their crowns, as felt from here
};

Loom::Loom(const Surface& cloth, const fray::Interlacing* interlacing)
    : cloth_(cloth),
      interlacing_(interlacing),
      grid_(cloth),
      ends_(interlacing != nullptr ? cloth.ends() : cloth.weave.ends()),
      rise_{cloth.weft_section[1] / 2 * grid_.pitch[1],
            cloth.warp_section[1] / 2 * grid_.pitch[0]} {}

void Loom::move_to(float y) {
    y_ = y;
    const int middle = static_cast<int>(y);
    for (int pick = middle - 1; pick <= middle + 1; ++pick) {
        const int slot = (pick + 4) % 4;
        if (picks_[slot] == pick) continue;
        picks_[slot] = pick;
        rows_[slot].clear();
        for (int end = -margin; end < ends_ + margin; ++end) rows_[slot].push_back(spin(end, pick));
    }
}

Loom::Site Loom::spin(int end, int pick) const {
    const Weave& weave = cloth_.weave;
    const bool even = interlacing_ == nullptr;
    const int index = grid_.nearest(end, pick);
    const Crossing state = even ? Crossing{255, 255, 0, 0} : cloth_.crossings[index];
    const float depth = even ? 1 : fray::to_share(interlacing_->depth(index));
    const std::array place = {wrapped(end, weave.ends()), wrapped(pick, weave.picks())};
    const std::array mm = {1000 * grid_.pitch[0] * static_cast<float>(end + margin),
                           1000 * grid_.pitch[1] * static_cast<float>(pick + margin)};
    const auto cloud = [&](fray::Stream stream, float across, float up) {
        return even ? 0 : fray::mottle(stream, mm[0] / across, mm[1] / up);
    };
    const std::array clouds = {cloud(fray::swaying, 3.7f, 3.7f), cloud(fray::tufting, 3.7f, 3.7f)};
    const float wash = cloud(fray::lifting, 17, 30);

    Site result;
    result.fading = fray::to_share(state.fading);
    for (int axis = 0; axis < 2; ++axis) {
        const int id = (2 * (axis == 0 ? pick : end)) + axis;
        const auto wander = [&](fray::Stream stream, float t) {
            return even ? 0 : fray::wander(stream, id, t);
        };
        const auto speck = [&](fray::Stream stream) {
            const int along = (axis == 0 ? end : pick) + margin;
            return (0.75f * wander(stream, static_cast<float>(along) / 2)) +
                   (even ? 0 : 0.5f * fray::scatter(stream, id, -along));
        };
        // 1 where this yarn's family is on top, some crossings along it and across it.
        const auto side = [&](int along, int across) {
            const bool warp =
                weave.warp_on_top(place[0] + weave.ends() + (axis == 0 ? along : across),
                                  place[1] + weave.picks() + (axis == 0 ? across : along));
            return warp == (axis == 1) ? 1.0f : -1.0f;
        };
        const float own = wander(fray::straying, 0);
        const float brief = wander(fray::kinking, mm[axis] / 3.5f);
        const float slub = (0.45f * brief) + (0.7f * wander(fray::slubbing, mm[axis] / 14)) +
                           (1.5f * smoothstep(0.6f, 1.0f, wander(fray::curling, mm[axis] / 14))) +
                           (0.3f * own);
        const std::array specks = {speck(fray::splaying), speck(fray::clinging)};
        const float left = fray::to_share(fray::remaining(state, axis));
        const bool crossed = fray::remaining(state, 1 - axis) > 0;

        Spun& yarn = result.yarns[axis];
        const float here = side(0, 0);
        const float turns = 1 - (0.5f * here * (side(-1, 0) + side(1, 0)));
        yarn.level = here * (crossed ? 1 : 0.35f) *
                     (1.25f - (0.62f * turns) + (0.38f * square(turns))) *
                     (1 + (0.3f * specks[0]) + (0.12f * slub));
        const float nominal = (axis == 0 ? cloth_.weft_section : cloth_.warp_section)[0] / 2 *
                              thread_of(weave, axis, place[1 - axis]).thickness;
        const float width = min(1.1f * nominal, 0.45f + (0.25f * nominal)) *
                            (left < 1 ? std::pow(left, 0.15f) : 1) *
                            (1 + (0.15f * slub) + (0.11f * specks[1]) - (0.04f * turns));
        yarn.half_width = depth > 0 ? min(width, 0.85f) : 0;
        yarn.shift = (0.065f * here * (side(0, -1) - side(0, 1))) + (0.07f * brief) +
                     (0.06f * specks[0]) + (0.13f * clouds[axis]);

        const float band = clamp(0.5f + (0.4f * clouds[1]) + (0.3f * slub), 0.15f, 1.0f);
        const float rim = 1 - smoothstep(band / 4, band, depth);
        const float streak = even ? 0 : fray::wander(fray::clumping, id / 4, mm[axis] / 55);
        const float proud = max(1 + (0.3f * slub) + (0.2f * streak) + (0.52f * specks[0]) +
                                    (0.2f * clouds[0]) + (0.1f * wash),
                                0.1f);
        if (!weave.ring_dyed) {
            yarn.pale = 0.3f * max(result.fading * proud, 0.5f * rim);
        } else if (axis == 1) {
            yarn.pale = mixed(mixed(sound_pale, worn_pale, result.fading) * proud,
                              rim_pale * (1 + (0.3f * own) + (0.35f * brief)), rim);
        } else {
            yarn.pale = mixed(0.05f * result.fading, 0.9f, max(0.65f * rim, crossed ? 0 : 0.6f));
        }
        yarn.pale = saturate(yarn.pale);
        yarn.dyed = dye_of(weave, axis, place[1 - axis]) *
                    (1 + (0.05f * own) + (0.08f * slub) + (0.25f * specks[1]));
        yarn.core = core_of(weave, yarn.dyed, yarn.pale);
    }
    return result;
}

Loom::Yarn Loom::yarn_at(int axis, int number, float x, float side) const {
    const float along = axis == 0 ? x : y_;
    const int nearest = static_cast<int>(along);
    const auto site_at = [&](int step) -> const Site& {
        return axis == 0 ? site(nearest + step, number) : site(number, nearest + step);
    };
    const Spun& before = site_at(-1).yarns[axis];
    const Spun& here = site_at(0).yarns[axis];
    const Spun& after = site_at(1).yarns[axis];
    // A quadratic B-spline.
    const float t = along - static_cast<float>(nearest);
    const auto smooth = [&](float Spun::* part) {
        return here.*part + (0.5f * square(1 - t) * (before.*part - here.*part)) +
               (0.5f * square(t) * (after.*part - here.*part));
    };
    const float rise = rise_[axis];
    const float axis_height = smooth(&Spun::level) * side * rise;
    const float half_width = smooth(&Spun::half_width) + 1e-4f;
    const float offset =
        (axis == 0 ? y_ : x) - static_cast<float>(number) - 0.5f - smooth(&Spun::shift);
    const float across = clamp(offset / half_width, -3.0f, 3.0f);
    const float drop = rise * square(across) * (0.7f + (0.5f * square(across)));
    return {
        &site_at(0),
        axis_height + rise - drop,
        axis_height,
        across,
        half_width < 0.05f ? -9 : half_width - abs(offset),
        min(rise * abs(across) * (1.4f + (2 * square(across))) /
                (half_width * grid_.pitch[1 - axis]),
            3.0f),
        drop,
        mixed(here.level - before.level, after.level - here.level, t) * side * rise /
            grid_.pitch[axis],
        positive_part(axis_height + rise) * saturate(4 * half_width),
    };
}

Loom::Pair Loom::pair_at(int axis, float x, float side) const {
    const float across = (axis == 0 ? y_ : x) + 0.5f;
    const int between = static_cast<int>(across);
    const Yarn first = yarn_at(axis, between - 1, x, side);
    const Yarn second = yarn_at(axis, between, x, side);
    const float nearness = across - static_cast<float>(between);
    const float skyline =
        max(first.crown * min(2 - (2 * nearness), 1.0f), second.crown * min(2 * nearness, 1.0f));
    return first.height > second.height ? Pair{first, second, skyline}
                                        : Pair{second, first, skyline};
}

WovenPoint Loom::look_of(int axis, const Pair& pair, const Pair& crosser, int face, float blur,
                         const Rgba& ink) const {
    const Yarn& yarn = pair.top;
    const Spun& spun = yarn.site->yarns[axis];
    const float fading = yarn.site->fading;
    const float rises = rise_[0] + rise_[1];

    // Rubbing takes the crowns first, and hardly reaches the back, where the weft is less stained.
    const float sunk = 2.15f - (yarn.height / rise_[axis]);
    const float on_back =
        axis == 0 ? max(spun.pale, cloth_.weave.ring_dyed ? 0.3f : 0) : 0.8f * spun.pale;
    const float rubbed = face == 0 ? spun.pale : on_back;
    const float pale =
        rubbed + ((0.38f - smoothstep(0.0f, 1.3f, sunk)) * 1.3f * min(rubbed, 1 - rubbed));
    const Vec3f albedo =
        mixed(mixed(spun.dyed, spun.core, pale), rgb(ink), ink[3] * (1 - (0.6f * fading)));

    const auto crease = [&](const Yarn& neighbour) {
        const float width =
            (0.42f * rises) + (0.55f * positive_part(neighbour.axis_height - yarn.axis_height));
        const float spread = sqrt(square(width) + square(yarn.blur_against(neighbour, blur)));
        const float nearness = 1 - saturate(abs(yarn.height - neighbour.height) / spread);
        return 1 - (0.66f * square(nearness) * width / spread);
    };
    const float overlooked = saturate(1.8f * (crosser.skyline - yarn.height) / rises);
    const float open = mixed(1.0f, 0.34f, smoothstep(0.1f, 2.2f, sunk)) *
                       (1 - (0.85f * overlooked)) * crease(pair.other) * crease(crosser.top);
    const float reached = mixed(max(open, 0.08f), 0.8f, 0.04f + (0.14f * fading));

    WovenPoint point;
    for (int channel = 0; channel < 3; ++channel) {
        // Pale fibres pass light on, so their grooves are less dark and more coloured.
        point.albedo[channel] =
            min(1.05f * albedo[channel] * reached / (1 - (0.5f * (1 - reached) * albedo[channel])),
                0.95f);
    }
    for (const Yarn* const one : {&yarn, &pair.other})
        point.cover += saturate((one->inside * grid_.pitch[1 - axis] / (1.6f * blur)) + 0.5f);
    point.cover = min(point.cover, 1.0f);
    const float own = yarn.share_against(pair.other, blur);
    point.tilt[axis] = -2.1f * mixed(pair.other.climb, yarn.climb, own);
    point.tilt[1 - axis] = 0.8f * clamp(yarn.across, -1.2f, 1.2f) * ((2 * own) - 1);
    return point;
}

WovenPoint Loom::at(float x, int face, float blur, const Rgba& ink) const {
    const float side = face == 0 ? 1 : -1;
    const Pair picks = pair_at(0, x, side);
    const Pair warps = pair_at(1, x, side);
    const WovenPoint pick = look_of(0, picks, warps, face, blur, ink);
    const WovenPoint warp = look_of(1, warps, picks, face, blur, ink);
    const float cover = pick.cover + warp.cover - (pick.cover * warp.cover);
    const float share = warp.cover *
                        mixed(1 - pick.cover, 1.0f, warps.top.share_against(picks.top, blur)) /
                        max(cover, 1e-4f);
    return {mixed(pick.albedo, warp.albedo, share),
            cover,
            {mixed(pick.tilt[0], warp.tilt[0], share), mixed(pick.tilt[1], warp.tilt[1], share)}};
}

}  // namespace tatter::maps
