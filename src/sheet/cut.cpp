#include "sheet/cut.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace tatter {
namespace {

// In spans. The blade is moved off any node that it meets exactly, so that every node is on one
// side of it, and is made a little longer, so that a cut from edge to edge reaches both.
constexpr Pair sidestep = {1e-7, 1.618e-7};
constexpr double overrun = 1e-3;
constexpr double farthest_gap = 0.9;  // from the middle of its span, as for a yarn that breaks

struct Meeting {
    double place;  // along the yarn, in spans from the first node
    double time;
};

class Blade {
public:
    Blade(const Lattice& lattice, const CutSpec& cut) : lattice_(lattice), cut_(cut) {
        for (int axis = 0; axis < 2; ++axis) {
            from_[axis] = lattice.place_of(axis, cut.from[axis]);
            travel_[axis] = lattice.place_of(axis, cut.to[axis]) - from_[axis];
            from_[axis] += sidestep[axis];
        }
    }

    // The yarns of a bundle share its nodes. A slanting blade meets them in different spans, where
    // they would lap and hold by friction. So a span between nodes on opposite sides of the blade
    // loses all its yarns.
    void cut_bundle(int axis, int line, std::vector<Severing>& severings) const {
        const std::optional<Meeting> parting = meet(axis, line);
        for (int yarn = 0; yarn < lattice_.bundle(axis); ++yarn) {
            const auto sever = [&](double span, double place, double time) {
                const int start = clamp(static_cast<int>(span), 0, lattice_.nodes[axis] - 2);
                const auto crossing =
                    static_cast<int>(std::lround(lattice_.crossing_at(axis, place)));
                severings.push_back(
                    {time, axis,
                     axis == 0 ? lattice_.index(start, line) : lattice_.index(line, start), yarn,
                     static_cast<float>(lattice_.crossing_place(axis, crossing) - start)});
            };
            const std::optional<Meeting> own = meet(
                axis, lattice_.crossing_place(1 - axis, (line * lattice_.bundle(axis)) + yarn));
            if (parting && own &&
                abs(own->place - std::floor(parting->place) - 0.5) <= farthest_gap) {
                sever(parting->place, own->place, own->time);
                continue;
            }
            if (own) sever(own->place, own->place, own->time);
            if (parting) sever(parting->place, parting->place, parting->time);
        }
    }

private:
    // Where on the sheet the blade crosses the line that runs along `axis` at the place `across`.
    std::optional<Meeting> meet(int axis, double across) const {
        if (travel_[1 - axis] == 0) return {};
        const double share = (across - from_[1 - axis]) / travel_[1 - axis];
        const double place = from_[axis] + (share * travel_[axis]);
        const double slack = overrun / std::hypot(travel_[0], travel_[1]);
        if (share < -slack || share > 1 + slack || place < 0 || place > lattice_.nodes[axis] - 1)
            return {};
        return Meeting{place, cut_.time + (clamp(share, 0.0, 1.0) * cut_.duration)};
    }

    Lattice lattice_;
    CutSpec cut_;
    Pair from_ = {};  // in places
    Pair travel_ = {};
};

}  // namespace

std::vector<Severing> plan_cuts(const Lattice& lattice, const std::vector<CutSpec>& cuts) {
    std::vector<Severing> severings;
    for (const CutSpec& cut : cuts) {
        const Blade blade(lattice, cut);
        for (int axis = 0; axis < 2; ++axis) {
            for (int line = 0; line < lattice.nodes[1 - axis]; ++line)
                blade.cut_bundle(axis, line, severings);
        }
    }
    std::ranges::stable_sort(severings, {}, &Severing::time);
    return severings;
}

}  // namespace tatter
