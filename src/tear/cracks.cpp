#include "tear/cracks.hpp"

#include <algorithm>

namespace tatter::tear {
namespace {

// Share of a span by which a crack keeps off the nodes, so that each is plainly on one side.
constexpr double clearance = 0.01;

}  // namespace

std::optional<Segment> on_sheet(const Lattice& lattice, const Segment& segment) {
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double half = lattice.size[axis] / 2;
        const double run = segment.run()[axis];
        if (run == 0) {
            if (abs(segment.from[axis]) >= half) return std::nullopt;
            continue;
        }
        first = max(first, (std::copysign(half, -run) - segment.from[axis]) / run);
        last = min(last, (std::copysign(half, run) - segment.from[axis]) / run);
    }
    if (first >= last) return std::nullopt;
    return Segment{segment.at(first), segment.at(last)};
}

void Cracks::keep(Archive& archive) {
    archive.keep_sized(present_);
    archive.keep(tips_, paths_, chords_);
    if (!archive.loading()) return;
    const auto is_cell = [&](int node) {
        return node >= 0 && node < lattice_.count() && lattice_.has_span(node, 0) &&
               lattice_.has_span(node, 1);
    };
    const auto is_beside = [&](int cell, Flat point) {
        return length(point - corner(cell, 0)) < 2 * (lattice_.span(0) + lattice_.span(1));
    };
    for (int node = 0; node < lattice_.count(); ++node)
        Archive::check(present_[node] == 0 || (present_[node] == 1 && is_cell(node)));
    for (const Tip& tip : tips_) {
        Archive::check(is_cell(tip.cell) && is_beside(tip.cell, tip.at) && tip.crack >= 0 &&
                       tip.crack < std::ssize(paths_) && !paths_[tip.crack].empty());
    }
    for (const auto& [cell, chords] : chords_) {
        Archive::check(is_cell(cell));
        for (const Chord& chord : chords)
            Archive::check(is_beside(cell, chord.segment.from) &&
                           is_beside(cell, chord.segment.to));
    }
}

int Cracks::cell_at(Flat point) const {
    const auto along = [&](int axis) {
        return static_cast<int>(
            clamp(lattice_.place_of(axis, point[axis]), 0.0, lattice_.nodes[axis] - 1.5));
    };
    return lattice_.index(along(0), along(1));
}

Flat Cracks::corner(int cell, int k) const {
    return Flat::of(lattice_.rest(cell + (k & 1) + ((k >> 1) * lattice_.pitch(1))));
}

// A heading that points back out of the side that it came in by is turned just inward.
Cracks::Exit Cracks::exit_of(int cell, Flat from, Flat heading) const {
    constexpr double least_slope = 0.05;
    const Flat low = corner(cell, 0);
    const Flat high = corner(cell, 3);
    double soonest = 1e30;
    int through = 0;
    for (int axis = 0; axis < 2; ++axis) {
        const double near = 1e-6 * lattice_.span(axis);
        if (from[axis] < low[axis] + near) heading[axis] = max(heading[axis], least_slope);
        if (from[axis] > high[axis] - near) heading[axis] = min(heading[axis], -least_slope);
        if (heading[axis] == 0) continue;
        const double time = ((heading[axis] > 0 ? high : low)[axis] - from[axis]) / heading[axis];
        if (time < soonest) {
            soonest = time;
            through = axis;
        }
    }
    const int other = 1 - through;
    const int side = heading[through] > 0 ? 1 : -1;
    const double margin = clearance * lattice_.span(other);
    Exit exit = {from + (heading * soonest), cell + (side * lattice_.pitch(through))};
    exit.at[through] = (side > 0 ? high : low)[through];
    exit.at[other] = clamp(exit.at[other], low[other] + margin, high[other] - margin);
    const int place = lattice_.place(cell, through) + side;
    if (place < 0 || place > lattice_.nodes[through] - 2) exit.cell = -1;
    return exit;
}

void Cracks::cross_cell(Tip& tip, const Exit& exit, bool torn) {
    if (present_[tip.cell] != 0 || chords_.contains(tip.cell))
        chords_[tip.cell].push_back({{tip.at, exit.at}, torn});
    present_[tip.cell] = 0;
    std::deque<Flat>& path = paths_[tip.crack];
    path.insert(tip.at_front ? path.begin() : path.end(), exit.at);
    tip.at = exit.at;
    tip.cell = exit.cell;
}

void Cracks::cut(std::span<const Flat> points, bool torn) {
    std::vector<Flat> way;
    for (std::size_t k = 1; k < points.size(); ++k) {
        if (const std::optional<Segment> part = on_sheet(lattice_, {points[k - 1], points[k]})) {
            if (way.empty()) way.push_back(part->from);
            way.push_back(part->to);
        }
    }
    if (way.empty()) return;

    const double span = max(lattice_.span(0), lattice_.span(1));
    std::size_t aim = 1;
    const auto heading_from = [&](Flat at) {
        while (aim + 1 < way.size() && length(way[aim] - at) < span) ++aim;
        return normalized(way[aim] - at);
    };
    const Flat first = heading_from(way[0]);
    Flat start = way[0] + (first * (min(length(way[1] - way[0]), span) / 2));
    const int cell = cell_at(start);
    for (int axis = 0; axis < 2; ++axis) {
        const double margin = clearance * lattice_.span(axis);
        start[axis] =
            clamp(start[axis], corner(cell, 0)[axis] + margin, corner(cell, 3)[axis] - margin);
    }
    const int crack = static_cast<int>(paths_.size());
    const Exit behind = exit_of(cell, start, first * -1);
    paths_.push_back({behind.at});
    Tip back = {behind.at, first * -1, behind.cell, crack, true};
    Tip tip = {behind.at, first, cell, crack, false};
    cross_cell(tip, exit_of(cell, start, first), torn);

    // Whether `end` lies past the middle of the next cell.
    const auto reaches = [&](const Tip& from, const Exit& exit, Flat end) {
        return dot(end - from.at, from.heading) > length(exit.at - from.at) / 2;
    };
    while (back.cell >= 0) {
        const Exit exit = exit_of(back.cell, back.at, back.heading);
        if (!reaches(back, exit, way[0])) break;
        cross_cell(back, exit, torn);
    }
    for (int steps = 0; tip.cell >= 0 && steps < lattice_.count(); ++steps) {
        const Flat heading = heading_from(tip.at);
        const bool last = aim + 1 == way.size();
        if (!last || length(way[aim] - tip.at) > span) tip.heading = heading;
        const Exit exit = exit_of(tip.cell, tip.at, tip.heading);
        if (last && !reaches(tip, exit, way.back())) break;
        cross_cell(tip, exit, torn);
    }
    for (const Tip& end : {back, tip}) {
        if (end.cell >= 0 && present_[end.cell] != 0) tips_.push_back(end);
    }
}

bool Cracks::advance(std::size_t index, Flat heading) {
    Tip& tip = tips_[index];
    tip.heading = heading;
    // Cells that are already cut hold nothing back, so it runs on to the crack in them.
    do {
        Exit exit = exit_of(tip.cell, tip.at, heading);
        if (const auto cut = chords_.find(tip.cell); cut != chords_.end()) {
            for (const Chord& chord : cut->second) {
                const Segment own = {tip.at, exit.at};
                if (const std::optional<double> share = own.meets(chord.segment))
                    exit = {own.at(*share), -1};
            }
        }
        cross_cell(tip, exit, true);
    } while (tip.cell >= 0 && chords_.contains(tip.cell));
    if (tip.cell >= 0 && present_[tip.cell] != 0) return true;
    tips_.erase(tips_.begin() + static_cast<std::ptrdiff_t>(index));
    return false;
}

void Cracks::resize(const Pair& size) {
    if (size == lattice_.size) return;
    const auto stretch = [&](Flat& point) {
        for (int axis = 0; axis < 2; ++axis) point[axis] *= size[axis] / lattice_.size[axis];
    };
    for (Tip& tip : tips_) {
        stretch(tip.at);
        stretch(tip.heading);
        tip.heading = normalized(tip.heading);
    }
    for (std::deque<Flat>& path : paths_) std::ranges::for_each(path, stretch);
    for (auto& [cell, chords] : chords_) {
        for (Chord& chord : chords) {
            stretch(chord.segment.from);
            stretch(chord.segment.to);
        }
    }
    lattice_.size = size;
}

void Cracks::remove(int cell) {
    present_[cell] = 0;
    std::erase_if(tips_, [&](const Tip& tip) { return tip.cell == cell; });
}

bool Cracks::has_cell_at(int node) const {
    const bool left = lattice_.place(node, 0) > 0;
    const bool below = lattice_.place(node, 1) > 0;
    const int row = lattice_.pitch(1);
    return present_[node] != 0 || (left && present_[node - 1] != 0) ||
           (below && present_[node - row] != 0) || (left && below && present_[node - row - 1] != 0);
}

template <class Visit>
void Cracks::for_chords_near(Flat point, double reach, const Visit& visit) const {
    const int low = cell_at(point - Flat{reach, reach});
    const int columns =
        lattice_.place(cell_at(point + Flat{reach, reach}), 0) - lattice_.place(low, 0);
    for (int first = low; first <= cell_at(point + Flat{reach, reach});
         first += lattice_.pitch(1)) {
        for (auto cell = chords_.lower_bound(first);
             cell != chords_.end() && cell->first <= first + columns; ++cell) {
            std::ranges::for_each(cell->second, visit);
        }
    }
}

std::optional<int> Cracks::node_beside(Flat point) const {
    constexpr int reach = 2;  // cells
    const int cell = cell_at(point);
    const auto end = [&](int axis, int offset) {
        return clamp(lattice_.place(cell, axis) + offset, 0, lattice_.nodes[axis] - 1);
    };
    std::optional<int> nearest;
    double least = 1e30;
    for (int y = end(1, -reach); y <= end(1, reach + 1); ++y) {
        for (int x = end(0, -reach); x <= end(0, reach + 1); ++x) {
            const int node = lattice_.index(x, y);
            const Segment sight = {point, Flat::of(lattice_.rest(node))};
            const double distance = length(sight.run());
            if (distance >= least || !has_cell_at(node)) continue;
            bool hidden = false;
            for_chords_near(point, distance, [&](const Chord& chord) {
                hidden = hidden || sight.meets(chord.segment).has_value();
            });
            if (hidden) continue;
            least = distance;
            nearest = node;
        }
    }
    return nearest;
}

double Cracks::distance(Flat point, double limit, bool torn_only) const {
    double least = limit;
    for_chords_near(point, limit, [&](const Chord& chord) {
        if (chord.torn || !torn_only) least = min(least, chord.segment.distance(point));
    });
    return least;
}

}  // namespace tatter::tear
