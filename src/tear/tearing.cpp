#include "tear/tearing.hpp"

#include <algorithm>

#include "math/noise.hpp"

namespace tatter::tear {
namespace {

constexpr double disc_spans = 3.5;
constexpr double sharpest_turn = 0.5;  // rad in one cell
constexpr int most_cells = 6;          // in one step

double span_of(const Lattice& lattice) {
    return max(lattice.span(0), lattice.span(1));
}

Segment segment_of(const PerforationLine& line) {
    return {Flat::of(line.from), Flat::of(line.to)};
}

// A way for a crack to run, and by what factor the load there exceeds what the paper can bear.
struct Way {
    Flat heading;
    double overload = 0;
};

Way likelier(const Way& a, const Way& b) {
    return b.overload > a.overload ? b : a;
}

// A fold that is too sharp for the grid strains single cells, but those around them the other way.
// Only a real pull is left in their mean.
laws::InPlane<double> mean_strain(const Loading& loading, const Cracks& cracks, int cell) {
    const Lattice& lattice = loading.lattice;
    const auto end = [&](int axis, int side) {
        return clamp(lattice.place(cell, axis) + side, 0, lattice.nodes[axis] - 2);
    };
    std::array<double, laws::InPlane<double>::count> sum = {};
    int cells = 0;
    for (int y = end(1, -1); y <= end(1, 1); ++y) {
        for (int x = end(0, -1); x <= end(0, 1); ++x) {
            if (cracks.present()[lattice.index(x, y)] == 0) continue;
            const laws::InPlane<double> strain = loading.strain(lattice.index(x, y));
            for (int k = 0; k < strain.count; ++k) sum[k] += strain[k];
            ++cells;
        }
    }
    return laws::InPlane<double>::from([&](int k) { return sum[k] / cells; });
}

// `strength` is a force for the width at rest. The tension that goes with Green's strain is less
// by the stretch, sqrt(1 + 2 strain).
Pair breaking_tension(const MaterialSpec& material) {
    Pair tension = material.strength;
    for (int axis = 0; axis < 2; ++axis) {
        for (int round = 0; round < 3; ++round)
            tension[axis] =
                material.strength[axis] / sqrt(1 + (2 * tension[axis] / material.stretch[axis]));
    }
    return tension;
}

// By the tension around a cell that is present. Its heading may point either way.
Way breaking_way(const SheetSpec& sheet, const Loading& loading, const Cracks& cracks, int cell) {
    const auto tension = laws::tension_of(loading.law, mean_strain(loading, cracks, cell));
    // A line with the normal n bears n.S.n, where S holds the two strengths. Scaling each axis by
    // the root of its strength makes the most overloaded line a principal one.
    const Pair limit = breaking_tension(sheet.material);
    const Flat own = {tension.mean_x() / limit[0], tension.mean_y() / limit[1]};
    const double shear = tension.shear / sqrt(limit[0] * limit[1]);
    const double pull = std::atan2(2 * shear, own.x - own.y) / 2;
    Way way = {normalized(Flat{-std::sin(pull) / sqrt(limit[1]), std::cos(pull) / sqrt(limit[0])}),
               ((own.x + own.y) / 2) + std::hypot((own.x - own.y) / 2, shear)};
    const Flat middle = (cracks.corner(cell, 0) + cracks.corner(cell, 3)) * 0.5;
    for (const PerforationLine& line : sheet.perforations) {
        if (segment_of(line).distance(middle) > 0.71 * span_of(loading.lattice)) continue;
        const Flat along = normalized(segment_of(line).run());
        const double across = (tension.mean_x() * along.y * along.y) +
                              (tension.mean_y() * along.x * along.x) -
                              (2 * tension.shear * along.x * along.y);
        const double borne = (limit[0] * along.y * along.y) + (limit[1] * along.x * along.x);
        way = likelier(way, {along, across / (line.hold * borne)});
    }
    return way;
}

// Fibres lie in flocs a few millimetres across, which push a tear from side to side.
double wander(const SheetSpec& sheet, Flat at) {
    constexpr double floc = 6e-3;   // m
    constexpr double angle = 0.25;  // rad
    return angle * sheet.material.scatter *
           Noise(sheet.seed, flaw_noise).smooth(at.x / floc, at.y / floc);
}

Flat steered(const SheetSpec& sheet, const Tip& tip, Flat wanted) {
    const double turn = std::atan2(cross(tip.heading, wanted), dot(tip.heading, wanted));
    return turned(tip.heading,
                  clamp((turn + wander(sheet, tip.at)) / 2, -sharpest_turn, sharpest_turn));
}

// Along a perforation that the tip is on, in the direction that it is already going.
std::optional<Flat> heading_along(const PerforationLine& line, const Tip& tip, double span) {
    const Segment segment = segment_of(line);
    const Flat along = normalized(segment.run()) * (dot(segment.run(), tip.heading) < 0 ? -1 : 1);
    const Flat foot = segment.nearest(tip.at);
    if (length(foot - tip.at) > span || segment.distance(foot + (along * (span / 4))) > span / 8)
        return std::nullopt;
    return normalized(foot + (along * span) - tip.at);
}

struct Drive {
    Flat force;
    double breaking = 0;  // the overload of the cell ahead
};

Way tearing_way(const SheetSpec& sheet, const Tip& tip, const Drive& drive, double span) {
    const Flat heading = steered(sheet, tip, length(drive.force) > 0 ? drive.force : tip.heading);
    Way way = {heading, dot(drive.force, heading) / sheet.material.toughness};
    for (const PerforationLine& line : sheet.perforations) {
        if (const std::optional<Flat> along = heading_along(line, tip, span)) {
            way = likelier(
                way, {*along, max(drive.breaking, dot(drive.force, *along) /
                                                      (line.hold * sheet.material.toughness))});
        }
    }
    way.overload = max(way.overload, drive.breaking);
    return way;
}

Drive drive_of(const SheetSpec& sheet, const Loading& loading, const Cracks& cracks,
               const Tip& tip) {
    const double span = span_of(loading.lattice);
    double radius = disc_spans * span;
    for (const Tip& other : cracks.tips()) {
        if (&other != &tip) radius = min(radius, max(length(other.at - tip.at), 1.2 * span));
    }
    // A tip whose cell another crack has taken has nothing left to hold it.
    const double breaking = cracks.present()[tip.cell] != 0
                                ? breaking_way(sheet, loading, cracks, tip.cell).overload
                                : 1;
    return {driving_force(loading, tip.at, radius), breaking};
}

// The last cell before the outline is too little to measure a load in, and far too little to stop
// a tear that is running.
bool nearly_through(const Cracks& cracks, const Tip& tip) {
    const Lattice& lattice = cracks.lattice();
    const Flat ahead = tip.at + (tip.heading * (1.5 * span_of(lattice)));
    const int cell = cracks.cell_at(ahead);
    return abs(ahead.x) > lattice.size[0] / 2 || abs(ahead.y) > lattice.size[1] / 2 ||
           (cracks.present()[cell] == 0 && !cracks.chords().contains(cell));
}

bool move_tips(const SheetSpec& sheet, const Loading& loading, Cracks& cracks) {
    // Most steps end here, having allocated nothing.
    const auto holds = [&](const Tip& tip) {
        const Drive drive = drive_of(sheet, loading, cracks, tip);
        return tearing_way(sheet, tip, drive, span_of(loading.lattice)).overload < 1;
    };
    if (std::ranges::all_of(cracks.tips(), holds)) return false;

    std::vector<Drive> drives;
    for (const Tip& tip : cracks.tips()) drives.push_back(drive_of(sheet, loading, cracks, tip));
    bool tore = false;
    // From the last, since a tip that ends leaves the list.
    for (std::size_t index = drives.size(); index-- > 0;) {
        // One cell, and one more for each time that the load is doubled.
        for (int cells = 0; cells < most_cells; ++cells) {
            const Way way =
                tearing_way(sheet, cracks.tips()[index], drives[index], span_of(loading.lattice));
            const bool runs_out = cells > 0 && nearly_through(cracks, cracks.tips()[index]);
            if (way.overload < (1 << cells) && !runs_out) break;
            tore = true;
            if (!cracks.advance(index, way.heading)) break;
        }
    }
    return tore;
}

bool start_crack(const SheetSpec& sheet, const Loading& loading, Cracks& cracks) {
    const double span = span_of(loading.lattice);
    const double sound = std::ranges::min(breaking_tension(sheet.material));
    double weakest = sound;
    for (const PerforationLine& line : sheet.perforations)
        weakest = min(weakest, line.hold * sound);
    Way worst = {{}, 1};
    std::optional<Flat> start;
    for (int cell = 0; cell < loading.lattice.count(); ++cell) {
        if (cracks.present()[cell] == 0) continue;
        const auto own =
            laws::Mohr<double>::of(laws::tension_of(loading.law, loading.strain(cell)));
        if (own.centre + own.radius < weakest) continue;
        const Way way = breaking_way(sheet, loading, cracks, cell);
        if (way.overload <= worst.overload) continue;
        const Flat middle = (cracks.corner(cell, 0) + cracks.corner(cell, 3)) * 0.5;
        const auto relieves = [&](const Tip& tip) { return length(tip.at - middle) < 2 * span; };
        if (std::ranges::any_of(cracks.tips(), relieves)) continue;
        worst = way;
        start = middle;
    }
    if (!start) return false;
    const Flat half = worst.heading * span;
    cracks.cut(std::array{*start - half, *start + half}, true);
    return true;
}

}  // namespace

void open_perforations(const SheetSpec& sheet, Cracks& cracks) {
    const Lattice& lattice = cracks.lattice();
    const double span = span_of(lattice);
    for (const PerforationLine& line : sheet.perforations) {
        const Segment segment = segment_of(line);
        for (const Segment& inward : {segment, Segment{segment.to, segment.from}}) {
            const Flat along = normalized(inward.run());
            const std::optional<Segment> part =
                on_sheet(lattice, {inward.from - (along * (span / 2)), inward.to});
            const bool from_the_edge = part && dot(part->from - inward.from, along) > -0.49 * span;
            if (from_the_edge && length(part->run()) > 3 * span)
                cracks.cut(std::array{part->from, part->from + (along * span)}, false);
        }
    }
}

bool tear_further(const SheetSpec& sheet, const Loading& loading, Cracks& cracks) {
    return move_tips(sheet, loading, cracks) || start_crack(sheet, loading, cracks);
}

}  // namespace tatter::tear
