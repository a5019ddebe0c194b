#include "sheet/yarn_field.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "math/noise.hpp"
#include "sheet/floats.hpp"
#include "sheet/warping.hpp"
#include "sheet/wear.hpp"

namespace tatter {
namespace {

constexpr double bare_wear = 0.89;   // past which the warp is gone
constexpr double nicked_wear = 0.6;  // past which single floats are
constexpr double nicked_share = 0.02;
constexpr double pressure_loss = 0.7;

std::uint8_t to_byte(double share) {
    return static_cast<std::uint8_t>(std::lround(255 * share));
}

class Loom {
public:
    explicit Loom(const SheetSpec& sheet)
        : sheet_(sheet),
          lattice_(Lattice::of(sheet)),
          weave_(lay_weave(sheet.material, lattice_)) {}

    YarnField weave() {
        rub();
        std::ranges::transform(field_.pressure, binding_of(weave_, lattice_),
                               field_.pressure.begin(), std::multiplies());
        for (int axis = 0; axis < 2; ++axis) spin(axis);
        return std::move(field_);
    }

private:
    double coordinate(int axis, int crossing) const {
        return lattice_.coordinate(axis, lattice_.crossing_place(axis, crossing));
    }

    // Some warps stand a little prouder than others for a few millimetres, and are rubbed harder.
    double exposure(int end, int pick) const {
        constexpr double proud_length = 6e-3;
        const double along = (coordinate(1, pick) / proud_length) + (0.618 * end);
        return 1 + (0.025 * Noise(sheet_.seed, exposure_noise).smooth(along, end));
    }

    void rub() {
        field_.pressure.assign(lattice_.count(), 1.0f);
        const double each =
            pressure_loss / (lattice_.yarns_per_span[0] * lattice_.yarns_per_span[1]);
        for (int pick = 0; pick < lattice_.crossings(1); ++pick) {
            for (int end = 0; end < lattice_.crossings(0); ++end) {
                Wear wear = wear_at(sheet_, {coordinate(0, end), coordinate(1, pick)});
                if (wear.depth > 0) wear.depth = min(1.0, wear.depth * exposure(end, pick));
                depth_.push_back(static_cast<float>(wear.depth));
                field_.crossings.push_back({255, 255, to_byte(wear.depth), to_byte(wear.fading)});
                field_.pressure[lattice_.index(end / lattice_.yarns_per_span[0],
                                               pick / lattice_.yarns_per_span[1])] -=
                    static_cast<float>(each * wear.depth);
            }
        }
    }

    // Rubbing takes the warp where it lies on top, a whole float at a time.
    bool warp_worn_away(int end, int pick, double wear) const {
        if (wear > bare_wear) return true;
        if (wear <= nicked_wear || !weave_.warp_on_top(end, pick)) return false;
        int first = pick;
        while (first > 0 && pick - first < weave_.picks() && weave_.warp_on_top(end, first - 1))
            --first;
        return Noise(sheet_.seed, float_noise).uniform(end, first) <
               nicked_share * (wear - nicked_wear) / (bare_wear - nicked_wear);
    }

    bool cut_out(int axis, int yarn, int along) const {
        const std::array<int, 2> crossing =
            axis == 0 ? std::array{along, yarn} : std::array{yarn, along};
        const int node = lattice_.index(crossing[0] / lattice_.yarns_per_span[0],
                                        crossing[1] / lattice_.yarns_per_span[1]);
        if (sheet_.round && !within_outline(sheet_, lattice_.rest(node))) return true;
        return std::ranges::any_of(sheet_.cutouts, [&](const CutoutSpec& cutout) {
            const auto covers = [&](int side) {
                const auto nearest = [&](double at) {
                    return std::floor(lattice_.crossing_at(side, lattice_.place_of(side, at)) +
                                      0.5);
                };
                return crossing[side] >= nearest(cutout.rect[side]) &&
                       crossing[side] <= nearest(cutout.rect[side + 2]);
            };
            const int every = cutout.every[1 - axis];
            return every > 0 && yarn % every == cutout.first % every && covers(0) && covers(1);
        });
    }

    // Log-normal: a drift over 11 mm and a flaw at each crossing, times slubs along the yarn.
    double scatter(int axis, int yarn, int along, double wear) const {
        const double amount = sheet_.material.scatter;
        if (amount <= 0) return 1;
        constexpr double drift_length = 11e-3;
        constexpr double slub_length = 2.5e-3;
        const double distance = coordinate(axis, along);
        const double drift =
            Noise(sheet_.seed, drift_noise + axis)
                .smooth(distance / drift_length, coordinate(1 - axis, yarn) / drift_length);
        const double flaw = Noise(sheet_.seed, flaw_noise + axis).normal(along, yarn);
        const double slub = Noise(sheet_.seed, slub_noise + axis)
                                .smooth((distance / slub_length) + (0.618 * yarn), yarn);
        return std::exp(amount * (((0.2 + (0.12 * wear)) * drift) +
                                  ((0.06 + (0.22 * wear)) * flaw) + std::log1p(0.25 * slub)));
    }

    void spin(int axis) {
        YarnFamily& family = field_.families[axis];
        const int bundle = lattice_.bundle(axis);
        const std::size_t size = static_cast<std::size_t>(lattice_.count()) * bundle;
        family.section.assign(size, 1.0f);
        family.strength.assign(size, 1e30f);
        family.weakest.assign(size, 0.5f);
        family.gaps = {std::vector<int>(lattice_.count()), std::vector<float>(size, 1.0f),
                       std::vector<float>(size, 0.0f)};
        for (int node = 0; node < lattice_.count(); ++node) {
            if (!lattice_.has_span(node, axis)) {
                family.gaps.severed[node] = (1 << bundle) - 1;
                continue;
            }
            for (int yarn = 0; yarn < bundle; ++yarn) spin_span(axis, node, yarn);
        }
    }

    void spin_span(int axis, int node, int yarn_in_bundle) {
        YarnFamily& family = field_.families[axis];
        const YarnSpec& spec = yarn_along(sheet_.material, axis);
        const int index = yarn_index(lattice_, node, yarn_in_bundle);
        const int yarn = (lattice_.place(node, 1 - axis) * lattice_.bundle(axis)) + yarn_in_bundle;
        const int count = lattice_.yarns_per_span[axis];
        const int start = lattice_.place(node, axis);
        const int first = (start * count) + (count / 2);
        const double area =
            square((axis == 0 ? weave_.weft_thread(yarn) : weave_.warp_thread(yarn)).thickness);
        // With a node at every crossing, a span has only that of its first node.
        if (!within_outline(sheet_, lattice_.rest(node + lattice_.pitch(axis))))
            family.gaps.severed[node] |= 1 << yarn_in_bundle;
        double compliance = 0;
        for (int along = first; along < first + count; ++along) {
            const int crossing = lattice_.crossing_index(axis, yarn, along);
            const double wear = depth_[crossing];
            const double section = max(
                wear > 0 ? 1 - (spec.wear_loss * std::pow(wear, spec.wear_exponent)) : 1.0, 0.01);
            const auto strength = static_cast<float>(spec.strength * area * section *
                                                     scatter(axis, yarn, along, wear));
            const auto place = static_cast<float>(lattice_.crossing_place(axis, along) - start);
            (axis == 0 ? field_.crossings[crossing].weft : field_.crossings[crossing].warp) =
                to_byte(section);
            compliance += 1 / section;
            // Among equals, the one nearest the middle.
            if (strength < family.strength[index] ||
                (strength == family.strength[index] &&
                 abs(place - 0.5f) < abs(family.weakest[index] - 0.5f))) {
                family.strength[index] = strength;
                family.weakest[index] = place;
            }
            if ((axis == 1 && warp_worn_away(yarn, along, wear)) || cut_out(axis, yarn, along)) {
                family.gaps.severed[node] |= 1 << yarn_in_bundle;
                family.gaps.from[index] = min(family.gaps.from[index], place);
                family.gaps.to[index] = place;
            }
        }
        family.section[index] = static_cast<float>(area * count / compliance);
    }

    const SheetSpec& sheet_;
    Lattice lattice_;
    Weave weave_;
    std::vector<float> depth_;  // of wear, at each crossing
    YarnField field_;
};

}  // namespace

YarnField weave_yarns(const SheetSpec& sheet) {
    return Loom(sheet).weave();
}

void open_gaps(const Lattice& lattice, int axis, const YarnGaps& gaps,
               std::vector<Crossing>& crossings) {
    constexpr double slack = 0.01;  // crossings, against rounding
    for (int node = 0; node < lattice.count(); ++node) {
        if (gaps.severed[node] == 0 || !lattice.has_span(node, axis)) continue;
        for (int yarn = 0; yarn < lattice.bundle(axis); ++yarn) {
            if (((gaps.severed[node] >> yarn) & 1) == 0) continue;
            const int index = yarn_index(lattice, node, yarn);
            const auto crossing = [&](float place) {
                return clamp(lattice.crossing_at(axis, lattice.place(node, axis) + double{place}),
                             -1.0, 1.0 * lattice.crossings(axis));
            };
            const int first =
                max(0, static_cast<int>(std::ceil(crossing(gaps.from[index]) - slack)));
            const int last = min(lattice.crossings(axis) - 1,
                                 static_cast<int>(std::floor(crossing(gaps.to[index]) + slack)));
            const int line = (lattice.place(node, 1 - axis) * lattice.bundle(axis)) + yarn;
            for (int along = first; along <= last; ++along) {
                Crossing& left = crossings[lattice.crossing_index(axis, line, along)];
                (axis == 0 ? left.weft : left.warp) = 0;
            }
        }
    }
}

}  // namespace tatter
