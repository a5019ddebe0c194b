#include "tear/torn_mesh.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace tatter::tear {
namespace {

using Polygon = std::vector<Flat>;  // convex and anticlockwise
using Triangle = std::array<TornVertex, 3>;

// The part of a convex polygon where `level`, which is linear along its sides, is above 0.
template <class Point, class Level, class Between>
std::vector<Point> clipped(const std::vector<Point>& polygon, const Level& level,
                           const Between& between) {
    std::vector<Point> kept;
    for (std::size_t k = 0; k < polygon.size(); ++k) {
        const Point& from = polygon[k];
        const Point& to = polygon[(k + 1) % polygon.size()];
        const double a = level(from);
        const double b = level(to);
        if (a > 0) kept.push_back(from);
        if ((a > 0) != (b > 0)) kept.push_back(between(from, to, a / (a - b)));
    }
    return kept;
}

Flat middle_of(const Polygon& polygon) {
    Flat sum;
    for (const Flat point : polygon) sum = sum + point;
    return sum * (1 / static_cast<double>(polygon.size()));
}

// A chord that ends on another splits only the part that it runs through.
std::vector<Polygon> parts_of(const Cracks& cracks, int cell, const std::vector<Chord>& chords) {
    std::vector<Polygon> parts = {{cracks.corner(cell, 0), cracks.corner(cell, 1),
                                   cracks.corner(cell, 3), cracks.corner(cell, 2)}};
    for (const Chord& chord : chords) {
        const Segment& line = chord.segment;
        std::vector<Polygon> split;
        for (const Polygon& part : parts) {
            Polygon crossings;
            const auto side = [&](double sign) {
                return clipped(
                    part, [&](Flat point) { return sign * cross(line.run(), point - line.from); },
                    [&](Flat a, Flat b, double share) {
                        return crossings.emplace_back(Segment{a, b}.at(share));
                    });
            };
            const std::array sides = {side(1), side(-1)};
            if (min(sides[0].size(), sides[1].size()) >= 3 &&
                line.distance(middle_of(crossings)) < 1e-9) {
                split.insert(split.end(), sides.begin(), sides.end());
            } else {
                split.push_back(part);
            }
        }
        parts = std::move(split);
    }
    return parts;
}

TornVertex between(const TornVertex& a, const TornVertex& b, double share) {
    TornVertex blend = {Segment{a.at, b.at}.at(share), {}};
    for (const auto& [end, weight] : {std::pair(&a, 1 - share), std::pair(&b, share)}) {
        for (const Anchor& anchor : end->anchors) {
            if (weight > 0)
                blend.anchors.push_back({anchor.node, anchor.weight * weight, anchor.offset});
        }
    }
    return blend;
}

class Builder {
public:
    Builder(const Cracks& cracks, const Mask& mask)
        : cracks_(cracks),
          mask_(mask),
          lattice_(cracks.lattice()),
          by_node_(lattice_.count(), -1) {}

    // Row by row from the top, as a posed sheet is.
    TornMesh build() {
        for (int y = lattice_.nodes[1] - 1; y >= 0; --y) {
            for (int x = 0; x < lattice_.nodes[0]; ++x) {
                const TornVertex vertex = at_node(lattice_.index(x, y));
                if (cracks_.has_cell_at(lattice_.index(x, y)) && mask_.level(vertex.at) > 0)
                    index_of(vertex);
            }
        }
        const int row = lattice_.pitch(1);
        for (int cell = 0; cell < lattice_.count(); ++cell) {
            if (cracks_.present()[cell] == 0) continue;
            add(cell, {at_node(cell), at_node(cell + 1), at_node(cell + row + 1)});
            add(cell, {at_node(cell), at_node(cell + row + 1), at_node(cell + row)});
        }
        for (const auto& [cell, chords] : cracks_.chords()) {
            for (const Polygon& part : parts_of(cracks_, cell, chords)) add_part(cell, part);
        }
        return std::move(mesh_);
    }

private:
    TornVertex at_node(int node) const { return {Flat::of(lattice_.rest(node)), {{node}}}; }

    // A point that a whole cell has too, such as a tip, stays on that cell's side.
    std::optional<TornVertex> on_whole_cell(Flat point, Flat inward) const {
        for (int axis = 0; axis < 2; ++axis) {
            const double line = lattice_.place_of(axis, point[axis]);
            if (abs(line - std::round(line)) > 1e-7) continue;
            const double side = inward[axis] > 0 ? -0.5 : 0.5;
            Flat beyond = point + (inward * 1e-4);
            beyond[axis] = point[axis] + (side * lattice_.span(axis));
            const int cell = cracks_.cell_at(beyond);
            if (cracks_.present()[cell] == 0) continue;
            const int node = cell + (side < 0 ? lattice_.pitch(axis) : 0);
            const double share =
                lattice_.place_of(1 - axis, point[1 - axis]) - lattice_.place(node, 1 - axis);
            const double snapped =
                abs(share - std::round(share)) < 1e-7 ? std::round(share) : share;
            return between(at_node(node), at_node(node + lattice_.pitch(1 - axis)), snapped);
        }
        return std::nullopt;
    }

    // A sliver with no node on its side is left out.
    void add_part(int cell, const Polygon& part) {
        std::vector<TornVertex> vertices;
        for (const Flat point : part) {
            const Flat inward = middle_of(part) - point;
            if (std::optional<TornVertex> shared = on_whole_cell(point, inward)) {
                vertices.push_back(std::move(*shared));
            } else if (const std::optional<int> node =
                           cracks_.node_beside(point + (inward * 1e-4))) {
                vertices.push_back({point, {{*node, 1, point - Flat::of(lattice_.rest(*node))}}});
            } else {
                return;
            }
        }
        for (std::size_t k = 2; k < vertices.size(); ++k)
            add(cell, {vertices[0], vertices[k - 1], vertices[k]});
    }

    void add(int cell, const Triangle& triangle) {
        if (mask_.coverage()[cell] == 1) {
            emit(triangle);
        } else {
            add_masked(triangle, 3);
        }
    }

    void add_masked(const Triangle& triangle, int halvings) {
        const auto& [a, b, c] = triangle;
        if (halvings > 0) {
            const Triangle inner = {between(a, b, 0.5), between(b, c, 0.5), between(c, a, 0.5)};
            for (const Triangle& quarter :
                 {Triangle{a, inner[0], inner[2]}, Triangle{inner[0], b, inner[1]},
                  Triangle{inner[2], inner[1], c}, inner}) {
                add_masked(quarter, halvings - 1);
            }
            return;
        }
        const std::vector<TornVertex> kept = clipped(
            std::vector{a, b, c}, [&](const TornVertex& v) { return mask_.level(v.at); }, between);
        for (std::size_t k = 2; k < kept.size(); ++k) emit({kept[0], kept[k - 1], kept[k]});
    }

    void emit(const Triangle& triangle) {
        const std::array corners = {index_of(triangle[0]), index_of(triangle[1]),
                                    index_of(triangle[2])};
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            mesh_.triangles.push_back(corners);
    }

    // Vertices are one if they are at one place and on one side of the cracks.
    std::uint32_t index_of(const TornVertex& vertex) {
        const Anchor& first = vertex.anchors.front();
        const auto is_offset = [](const Anchor& anchor) { return length(anchor.offset) > 1e-9; };
        const auto offset = std::ranges::find_if(vertex.anchors, is_offset);
        const bool is_node = vertex.anchors.size() == 1 && offset == vertex.anchors.end();
        const auto grain = [](double metres) { return std::llround(metres * 1e7); };
        std::int64_t& index =
            is_node ? by_node_[first.node]
                    : by_place_
                          .try_emplace({offset == vertex.anchors.end() ? -1 : offset->node,
                                        grain(vertex.at.x), grain(vertex.at.y)},
                                       -1)
                          .first->second;
        if (index < 0) {
            const double far = 3 * max(lattice_.span(0), lattice_.span(1));
            index = std::ssize(mesh_.vertices);
            const double distance = cracks_.distance(vertex.at, far, true);
            mesh_.vertices.push_back({vertex.at, vertex.anchors, distance < far ? distance : 1});
        }
        return static_cast<std::uint32_t>(index);
    }

    const Cracks& cracks_;
    const Mask& mask_;
    const Lattice& lattice_;
    TornMesh mesh_;
    std::vector<std::int64_t> by_node_;
    std::map<std::tuple<int, long long, long long>, std::int64_t> by_place_;
};

}  // namespace

TornMesh torn_mesh(const Cracks& cracks, const Mask& mask) {
    return Builder(cracks, mask).build();
}

std::vector<float> node_masses(const Cracks& cracks, const Mask& mask, double areal_density) {
    const Lattice& lattice = cracks.lattice();
    const double quarter = areal_density * lattice.span(0) * lattice.span(1) / 4;
    std::vector<double> masses(lattice.count());
    double kept = 0;
    double lost = 0;
    for (int cell = 0; cell < lattice.count(); ++cell) {
        for (int k = 0; k < 4 && mask.coverage()[cell] > 0; ++k) {
            std::optional<int> node = cell + (k & 1) + ((k >> 1) * lattice.pitch(1));
            if (!cracks.has_cell_at(*node)) node = cracks.node_beside(cracks.corner(cell, k));
            const double mass = quarter * mask.coverage()[cell];
            (node ? kept : lost) += mass;
            if (node) masses[*node] += mass;
        }
    }
    // Slivers are too small to keep as pieces, so the rest of the sheet takes their mass.
    std::vector<float> result;
    result.reserve(masses.size());
    for (const double mass : masses)
        result.push_back(static_cast<float>(mass > 0 ? mass * (1 + (lost / kept)) : 0));
    return result;
}

}  // namespace tatter::tear
