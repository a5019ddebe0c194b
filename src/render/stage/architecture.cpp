#include "render/stage/architecture.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "render/stage/colors.hpp"

namespace tatter::render::hall {
namespace {

constexpr double porch = 12;  // m of hall before the start of an open path

// A place in every metre of the hall, which runs on to the far light.
std::vector<Vec3d> aisle_of(const StageView& stage) {
    const GroundPath& path = *stage.path;
    const double before = path.closed() ? 0 : porch;
    const double after = path.closed() ? 0 : stage.spec->source.beyond;
    std::vector<Vec3d> places;
    for (int metre = 0; metre < before + path.length() + after; ++metre)
        places.push_back(path.at(metre - before).position);
    return places;
}

// A core with four shafts against it, between a base and a capital.
void add_pier(Solids& solids, const PathPlace& place, double width, double height,
              const Coating& stone) {
    const auto turned = [&](const Vec3d& foot, double radius, int sides) {
        std::vector<Ring> rings;
        const auto add = [&](double level, double share) {
            rings.push_back({foot + (up * level), place.ahead * (radius * share),
                             place.right() * (radius * share)});
        };
        const double block = min(width, height / 5);
        for (const auto& [level, share] :
             {Pair{0, 1.4}, {0.5, 1.4}, {0.56, 1.18}, {0.7, 1.26}, {0.8, 1.2}, {0.86, 1}})
            add(level * block, share);
        for (const auto& [level, share] : {Pair{1, 1},
                                           {0.94, 1.15},
                                           {0.86, 1.03},
                                           {0.45, 1.2},
                                           {0.2, 1.55},
                                           {0, 1.6},
                                           {0, 0.01}})
            add(height - (level * block), share);
        solids.loft(rings, sides, stone);
    };
    turned(place.position, 0.4 * width, 16);
    for (const Vec3d& toward : {place.ahead, -place.ahead, place.right(), -place.right()})
        turned(place.position + (toward * (0.42 * width)), 0.14 * width, 8);
}

// Pointed: each half is a sixth of an ellipse that starts upright.
void add_arch(Solids& solids, const Vec3d& one, const Vec3d& other, double rise, double radius,
              const Coating& stone) {
    constexpr int pieces = 8;
    constexpr double sweep = 1.1;  // rad
    for (const auto& [from, to] : {std::pair{one, other}, {other, one}}) {
        std::vector<Knot> knots;
        for (int i = 0; i <= pieces; ++i) {
            const double angle = sweep * i / pieces;
            const double across = (1 - std::cos(angle)) / (2 * (1 - std::cos(sweep)));
            knots.push_back(
                {from + ((to - from) * across) + (up * (rise * std::sin(angle) / std::sin(sweep))),
                 radius});
        }
        solids.tube(knots, normalized(cross(to - from, up)), 6, stone);
    }
}

void add_columns(Solids& solids, const StageView& stage) {
    const ColumnsSpec& columns = stage.spec->room.columns;
    const GroundPath& path = *stage.path;
    const Coating stone = {linear(columns.color), 0.02f, 1};
    const double ceiling = ceiling_of(stage);
    const double rise = columns.arches ? min(1.4 * columns.offset, ceiling / 2) : 0;
    const std::vector<Vec3d> aisle = aisle_of(stage);
    const double run = path.closed() ? path.length() : static_cast<double>(aisle.size() - 1);
    const int bays = max(1, static_cast<int>(std::lround(run / columns.spacing)));

    std::array<std::optional<Vec3d>, 2> before;  // the capitals of the last bay
    for (int bay = 0; bay <= bays; ++bay) {
        const PathPlace middle = path.at((run * bay / bays) - (path.closed() ? 0 : porch));
        const bool repeated = path.closed() && bay == bays;
        std::array<std::optional<Vec3d>, 2> capitals;
        for (const int side : {0, 1}) {
            const Vec3d foot =
                middle.position + (middle.right() * (((2 * side) - 1) * columns.offset));
            // Inside a tight bend it would stand in the way.
            const auto crowds = [&](const Vec3d& place) {
                return length(place - foot) < 0.8 * columns.offset;
            };
            if (std::ranges::any_of(aisle, crowds)) continue;
            if (!repeated)
                add_pier(solids, {foot, middle.ahead}, columns.width, ceiling - rise, stone);
            const Vec3d capital = capitals[side].emplace(foot + (up * (ceiling - rise)));
            for (const std::optional<Vec3d>& other :
                 {before[side], before[1 - side],
                  side == 1 && !repeated ? capitals[0] : std::nullopt}) {
                if (!columns.arches || !other) continue;
                const double share = min(length(*other - capital) / (2 * columns.offset), 1.0);
                add_arch(solids, *other, capital, rise * share, 0.2 * columns.width, stone);
            }
        }
        before = capitals;
    }
}

void add_suspension(Solids& solids, const SuspensionSpec& suspension,
                    const stage::BannerPlace& banner, double ceiling) {
    constexpr double thread = 0.005;  // m in radius
    const Coating coating = {linear(suspension.color), 0.04f};
    const Vec3d across = normalized(banner.hooks[1] - banner.hooks[0]);
    const double size = min(banner.size[0], 1.5) / 1.5;
    const Vec3d above = up * (0.07 * size);
    if (suspension.type == Suspension::rod) {
        const Vec3d overhang = across * (0.16 * banner.size[0]);
        solids.tube({{banner.hooks[0] + above - overhang, 0.025 * size},
                     {banner.hooks[1] + above + overhang, 0.025 * size}},
                    up, 8, coating);
    }
    for (const Vec3d& hook : banner.hooks) {
        if (suspension.type != Suspension::none && hook.y < ceiling)
            solids.tube({{hook, thread}, {{hook.x, ceiling, hook.z}, thread}}, across, 4, coating);
        if (suspension.hardware == Hardware::peg) {
            solids.tube(
                {{hook - (above * 1.6), 0.016 * size}, {hook + (above * 1.8), 0.024 * size}},
                across, 6, coating);
        } else if (suspension.hardware == Hardware::clip) {
            const Vec3d out = cross(across, up) * size;
            const Vec3d wide = across * size;
            solids.loft(std::array{Ring{hook - above, wide * 0.075, out * 0.008},
                                   Ring{hook + (above * 0.3), wide * 0.07, out * 0.03},
                                   Ring{hook + (above * 0.5), wide * 0.025, out * 0.012},
                                   Ring{hook + (above * 1.5), wide * 0.02, out * 0.004}},
                        8, coating);
        }
    }
}

}  // namespace

double ceiling_of(const StageView& stage) {
    return stage.spec->room.height * stage.banner_height;
}

Solids architecture_of(const StageView& stage) {
    Solids solids;
    if (stage.spec->room.enabled && stage.spec->room.columns.enabled) add_columns(solids, stage);
    for (const stage::BannerPlace& banner : stage.banners)
        add_suspension(solids, stage.spec->suspension, banner, ceiling_of(stage));
    return solids;
}

Plan plan_of(const StageView& stage) {
    constexpr double lit_width = 7;  // m to each side, in which the key falls to 1/e
    constexpr double margin = 2.5 * lit_width;
    const std::vector<Vec3d> aisle = aisle_of(stage);
    Vec3d low = aisle[0];
    Vec3d high = low;
    for (const Vec3d& place : aisle) {
        low = min(low, place - Vec3d{margin, 0, margin});
        high = max(high, place + Vec3d{margin, 0, margin});
    }
    const Vec3d extent = high - low;
    const auto texels = [](double metres) { return min(static_cast<int>(2 * metres), 512); };
    Plan plan = {{texels(extent.x), texels(extent.z)},
                 {static_cast<float>(low.x), static_cast<float>(low.z),
                  static_cast<float>(1 / extent.x), static_cast<float>(1 / extent.z)}};
    bake::Raster& raster = plan.raster;
    const Pair texel = {extent.x / raster.width, extent.z / raster.height};
    // Calls `put` with each texel near a place, and a bell curve's height there.
    const auto spread = [&](const Vec3d& place, double width, const auto& put) {
        const auto index = [&](int axis, double side) {
            const int world = 2 * axis;
            const double at = (place[world] + (2.5 * side * width) - low[world]) / texel[axis];
            return clamp(static_cast<int>(at), 0, (axis == 0 ? raster.width : raster.height) - 1);
        };
        for (int y = index(1, -1); y <= index(1, 1); ++y) {
            for (int x = index(0, -1); x <= index(0, 1); ++x) {
                const double squared = square(low.x + ((x + 0.5) * texel[0]) - place.x) +
                                       square(low.z + ((y + 0.5) * texel[1]) - place.z);
                put(raster.at(x, y), static_cast<float>(std::exp(-squared / square(width))));
            }
        }
    };
    for (const Vec3d& place : aisle)
        spread(place, lit_width, [](bake::Rgba& at, float bell) { at[0] = max(at[0], bell); });
    for (const stage::BannerPlace& banner : stage.banners) {
        spread(banner.centre, 1.6 + (banner.size[0] / 2),
               [](bake::Rgba& at, float bell) { at[1] += (1 - at[1]) * 0.6f * bell; });
    }
    return plan;
}

}  // namespace tatter::render::hall
