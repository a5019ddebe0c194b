#include "sheet/body.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "math/noise.hpp"
#include "math/rotation.hpp"

namespace tatter {
namespace {

using Owners = std::vector<std::optional<int>>;

// Spans from the node to the nearest side of the sheet along an axis.
int inset(const Lattice& lattice, int node, int axis) {
    return min(lattice.place(node, axis), lattice.nodes[axis] - 1 - lattice.place(node, axis));
}

Vec3d start_position(const SheetSpec& sheet, const Lattice& lattice, int node) {
    constexpr double ripple_length = 0.04;  // m, about that of denim's own wrinkles
    const FrameSpec& frame = sheet.frame;
    const auto [x, y] = lattice.rest(node);
    double ripple = frame.perturbation *
                    Noise(sheet.seed, frame_noise).smooth(x / ripple_length, y / ripple_length);
    for (int axis = 0; axis < 2 && frame.collar > 0; ++axis) {
        ripple *= smoothstep(0.0, ripple_length,
                             (inset(lattice, node, axis) + 1 - frame.collar) * lattice.span(axis));
    }
    // No paper is perfectly flat, and one that was could never buckle.
    constexpr double cockle = 4e-6;  // m
    if (sheet.is_paper())
        ripple +=
            cockle * Noise(sheet.seed, frame_noise).smooth(x / sheet.size[0], y / sheet.size[1]);
    const Vec3d framed = {(x * (1 - frame.compression[0])) + (y * frame.shear),
                          y * (1 - frame.compression[1]), ripple};
    return (world_rotation(to_vec(sheet.rotation)) * framed) + to_vec(sheet.position);
}

struct NodeRange {
    int first;
    int last;
};

// The rectangle's sides along an axis, as places on the sheet.
Pair sides_of(const Lattice& lattice, const Rect& rect, int axis) {
    const auto place = [&](double at) {
        return clamp(lattice.place_of(axis, at), 0.0, lattice.nodes[axis] - 1.0);
    };
    return {place(rect[axis]), place(rect[axis + 2])};
}

// A rectangle that falls between two lines of nodes takes the nearer.
NodeRange pinned_range(const Pair& sides) {
    constexpr double slack = 1e-4;
    const NodeRange inside = {static_cast<int>(std::ceil(sides[0] - slack)),
                              static_cast<int>(std::floor(sides[1] + slack))};
    const int nearest = static_cast<int>(std::lround((sides[0] + sides[1]) / 2));
    return inside.first <= inside.last ? inside : NodeRange{nearest, nearest};
}

// Every node whose own length reaches into the clamp, and at least the two that fix a slope.
NodeRange clamped_range(const Pair& sides, int nodes) {
    const NodeRange reached = {static_cast<int>(std::lround(sides[0])),
                               static_cast<int>(std::lround(sides[1]))};
    if (reached.first < reached.last) return reached;
    const int first = min(static_cast<int>((sides[0] + sides[1]) / 2), nodes - 2);
    return {first, first + 1};
}

// A hinge stands for the curvature of the half spans on both sides of it, and a span for the
// stretch between two nodes. Those at a clamp keep only what is outside it, which puts the clamp on
// its exact line to second order, wherever the nodes fall.
void trim_to_clamp(Body& body, int node, int axis, const Pair& sides, const NodeRange& range) {
    constexpr double shortest = 0.02;  // spans
    const Lattice& lattice = body.lattice;
    const int place = lattice.place(node, axis);
    const auto trim = [&](int span, double overhang) {
        body.rigidity[axis][node] /= static_cast<float>(max(overhang + 0.5, shortest));
        body.inverse_gauge[axis][span] /= static_cast<float>(overhang + 1);
    };
    if (place == range.last && lattice.has_span(node, axis)) trim(node, place - sides[1]);
    if (place == range.first && place > 0) trim(node - lattice.pitch(axis), sides[0] - place);
}

// Where the line of nodes through this one along an axis is inside the ellipse, as places.
std::optional<Pair> chord_of(const Lattice& lattice, const Rect& rect, int node, int axis) {
    const auto middle = [&](int k) { return (rect[k] + rect[k + 2]) / 2; };
    const auto half = [&](int k) { return (rect[k + 2] - rect[k]) / 2; };
    const double aside = abs(lattice.rest(node)[1 - axis] - middle(1 - axis));
    if (aside >= half(1 - axis)) return {};
    const double reach = half(axis) * sqrt(1 - square(aside / half(1 - axis)));
    return Pair{lattice.place_of(axis, middle(axis) - reach),
                lattice.place_of(axis, middle(axis) + reach)};
}

// Returns whether the ellipse was large enough to hold any node.
bool apply_round_hold(Body& body, const Rect& rect, bool clamps, int hold, Owners& owners) {
    const Lattice& lattice = body.lattice;
    const double reach = clamps ? 0.5 : 1e-4;  // spans
    const auto holds = [&](int node) {
        return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
            const std::optional<Pair> chord = chord_of(lattice, rect, node, axis);
            const int place = lattice.place(node, axis);
            return chord && place >= (*chord)[0] - reach && place <= (*chord)[1] + reach;
        });
    };
    bool any = false;
    for (int node = 0; node < lattice.count(); ++node) {
        if (!holds(node)) continue;
        for (int axis = 0; axis < 2 && clamps && !owners[node]; ++axis) {
            const int place = lattice.place(node, axis);
            const bool first = place == 0 || !holds(node - lattice.pitch(axis));
            const bool last = !lattice.has_span(node, axis) || !holds(node + lattice.pitch(axis));
            const Pair chord = chord_of(lattice, rect, node, axis).value_or(Pair{1e9, -1e9});
            trim_to_clamp(body, node, axis,
                          {min(chord[0], place + 0.5), max(chord[1], place - 0.5)},
                          {first ? place : -1, last ? place : -1});
        }
        owners[node] = hold;
        any = true;
    }
    return any;
}

void apply_hold(Body& body, const HoldSpec& spec, bool clamps, int hold, Owners& owners) {
    const Lattice& lattice = body.lattice;
    const Rect& rect = spec.rect;
    if (spec.round && apply_round_hold(body, rect, clamps, hold, owners)) return;
    const std::array<Pair, 2> sides = {sides_of(lattice, rect, 0), sides_of(lattice, rect, 1)};
    const auto range = [&](int axis) {
        return clamps ? clamped_range(sides[axis], lattice.nodes[axis]) : pinned_range(sides[axis]);
    };
    const std::array<NodeRange, 2> ranges = {range(0), range(1)};
    for (int y = ranges[1].first; y <= ranges[1].last; ++y) {
        for (int x = ranges[0].first; x <= ranges[0].last; ++x) {
            const int node = lattice.index(x, y);
            for (int axis = 0; axis < 2 && clamps && !owners[node]; ++axis)
                trim_to_clamp(body, node, axis, sides[axis], ranges[axis]);
            owners[node] = hold;
        }
    }
}

// Pinned nodes in a row fix the slope too, so the hinge at the last of them stands for the half
// span beyond it alone.
void stiffen_at_pins(Body& body, const Owners& pinned, const Owners& clamped) {
    const Lattice& lattice = body.lattice;
    for (int node = 0; node < lattice.count(); ++node) {
        for (int axis = 0; axis < 2 && pinned[node] && !clamped[node]; ++axis) {
            if (inset(lattice, node, axis) == 0) continue;
            const int pitch = lattice.pitch(axis);
            if (pinned[node - pitch].has_value() != pinned[node + pitch].has_value())
                body.rigidity[axis][node] *= 2;
        }
    }
}

// By the area that each node stands for. What falls on a held node is borne by its hold.
void share_loads(const SheetSpec& sheet, Body& body) {
    const Lattice& lattice = body.lattice;
    for (int load = 0; std::cmp_less(load, sheet.loads.size()); ++load) {
        const NodeRange xs = pinned_range(sides_of(lattice, sheet.loads[load].rect, 0));
        const NodeRange ys = pinned_range(sides_of(lattice, sheet.loads[load].rect, 1));
        const std::size_t first = body.loaded.size();
        double mass = 0;
        for (int y = ys.first; y <= ys.last; ++y) {
            for (int x = xs.first; x <= xs.last; ++x) {
                const int node = lattice.index(x, y);
                mass += body.masses[node];
                if (body.masses[node] > 0 &&
                    !std::ranges::binary_search(body.pinned, node, {}, &PinnedNode::node))
                    body.loaded.push_back({node, load, body.masses[node]});
            }
        }
        for (std::size_t k = first; k < body.loaded.size(); ++k) body.loaded[k].share /= mass;
    }
    std::ranges::sort(body.loaded, {},
                      [](const LoadedNode& one) { return std::pair(one.node, one.load); });
}

}  // namespace

Body place_body(const SheetSpec& sheet) {
    Body body;
    body.lattice = Lattice::of(sheet);
    body.velocity = vec_cast<float>(to_vec(sheet.velocity));
    const Lattice& lattice = body.lattice;
    const MaterialSpec& material = sheet.material;
    Owners owners(lattice.count());
    for (int node = 0; node < lattice.count(); ++node) {
        body.positions.push_back(vec_cast<float>(start_position(sheet, lattice, node)));
        body.masses.push_back(static_cast<float>(
            material.areal_density * lattice.tributary(node, 0) * lattice.tributary(node, 1)));
        if (!within_outline(sheet, lattice.rest(node))) body.masses.back() = 0;
        for (int axis = 0; axis < 2; ++axis) {
            const double width = lattice.tributary(node, 1 - axis);
            body.yarns[axis].push_back(
                static_cast<float>(width / yarn_along(material, axis).spacing));
            body.inverse_gauge[axis].push_back(static_cast<float>(1 / lattice.span(axis)));
            body.rigidity[axis].push_back(
                static_cast<float>(material.bending[axis] * width / lattice.span(axis)));
        }
    }
    int hold = 0;
    Owners clamped(lattice.count());
    for (const HoldSpec& pin : sheet.pins) apply_hold(body, pin, false, hold++, owners);
    for (const HoldSpec& clamp : sheet.clamps) apply_hold(body, clamp, true, hold++, clamped);
    stiffen_at_pins(body, owners, clamped);
    for (int node = 0; node < lattice.count(); ++node) {
        const bool framed =
            min(inset(lattice, node, 0), inset(lattice, node, 1)) < sheet.frame.collar;
        const std::optional<int> owner = clamped[node] ? clamped[node] : owners[node];
        if (owner || framed) body.pinned.push_back({node, owner.value_or(PinnedNode::frame)});
    }
    share_loads(sheet, body);
    return body;
}

}  // namespace tatter
