// Finds the pairs of cells that may come within range during the step, from the top of a
// three-level tree of boxes down. Nodes move in straight lines, so whatever is apart in the same
// direction at both ends of the step is apart throughout: only relative motion makes candidates,
// however fast both move.
#pragma once

#include "solve/kernels/arms.hpp"

namespace tatter::solve {

// A box is six planes: its least x, y, z and the negatives of its greatest, so that merging is a
// minimum in every plane.
namespace box_plane {
inline constexpr int start = 0;
inline constexpr int end = 6;
inline constexpr int x_edges = 12;  // around the vectors of the cells' edges, at both times
inline constexpr int y_edges = 18;
inline constexpr int count = 24;
}  // namespace box_plane

inline constexpr int box_branching = 4;  // along each side

// Material this share of its distance apart in the sheet does not yet feel itself, so a fine grid
// does not repel its own neighbours, and yet nothing is exempt from crossing.
inline constexpr float range_per_material_distance = 0.3f;

// The range of contact between two cells.
template <class C>
RealOf<C> contact_range(C& c, const Layout& at, const NodeOf<C>& a, const NodeOf<C>& b) {
    const auto& span = at.cloth.span;
    const RealOf<C> between =
        max(c.to_real(abs(a.x - b.x) - 1) * span[0], c.to_real(abs(a.y - b.y) - 1) * span[1]);
    const RealOf<C> distance = max(between, RealOf<C>(0.7f * min(span[0], span[1])));
    return min(distance * range_per_material_distance, RealOf<C>(at.contact.range));
}

// Adds an entry to a list, or raises `overflowed`.
template <class C, class Write>
void append(C& c, Counter length, int capacity, Counter overflowed, const Write& write) {
    c.raise(overflowed, append(c, length, capacity, write));
}

struct BoundCells {
    Layout at;

    template <class C>
    void operator()(C& c) const {
        using Real = RealOf<C>;
        using Vec = VecOf<C>;
        const Field& boxes = at.contact.levels[0].boxes;
        const auto store_box = [&](int plane, const std::array<Vec, 4>& p, const Real& emptied) {
            const Vec shift = {emptied, emptied, emptied};
            store_vec(c, boxes, plane, shift + min(min(p[0], p[1]), min(p[2], p[3])));
            store_vec(c, boxes, plane + 3, shift - max(max(p[0], p[1]), max(p[2], p[3])));
        };
        std::array<Vec, 4> from;
        std::array<Vec, 4> to;
        unrolled<4>([&](auto k) {
            from[k] = load_vec(c, at.position, 0, k & 1, k >> 1);
            to[k] = from[k] + load_vec(c, at.move, 0, k & 1, k >> 1);
        });
        const Real emptied = indicator<Real>(c.load(at.contact.features, 0) <= 0.0f) * 1e12f;
        // A cell that hangs free can be wrung through itself with no kink at any corner.
        const auto within_60_degrees = [](const Vec& a, const Vec& b) {
            return 4.0f * dot(a, b) > dot(a, a) + dot(b, b);
        };
        const auto untwisted = within_60_degrees(to[1] - to[0], to[3] - to[2]) &&
                               within_60_degrees(to[2] - to[0], to[3] - to[1]);
        const Real smooth = is_smooth(c) * indicator<Real>(untwisted || emptied > 0.0f);
        store_box(box_plane::start, from, emptied);
        store_box(box_plane::end, to, emptied);
        store_box(box_plane::x_edges,
                  {from[1] - from[0], from[3] - from[2], to[1] - to[0], to[3] - to[2]}, 0.0f);
        store_box(box_plane::y_edges,
                  {from[2] - from[0], from[3] - from[1], to[2] - to[0], to[3] - to[1]}, 0.0f);
        c.store(at.contact.smooth, 0, smooth);
    }

    // Cells that share only such nodes are too nearly flat to meet anywhere else.
    template <class C>
    RealOf<C> is_smooth(C& c) const {
        using Real = RealOf<C>;
        const auto arms = moved_arms(c, at);
        Real excess(0.0f);
        unrolled<4>([&](auto k) {
            const auto cosine = [&](int other) {
                return dot(arms[k].direction, arms[other].direction);
            };
            const auto linked = [&](int arm) { return load_on_arm(c, at.system.links, arm); };
            const Real crushed = 0.5f * at.cloth.span[k % 2] - arms[k].length;
            const Real sheared = (abs(cosine((k + 1) % 4)) - 0.8f) * linked((k + 1) % 4);
            const Real kinked = (cosine((k + 2) % 4) + 0.2f) * linked((k + 2) % 4);
            excess = max(excess, max(crushed, max(sheared, kinked)) * linked(k));
        });
        return indicator<Real>(excess <= 0.0f);
    }
};

// For each plane of each box of a level.
struct MergeBoxes {
    BoxLevel fine;
    BoxLevel coarse;

    template <class C>
    void operator()(C& c) const {
        using Int = IntOf<C>;
        const Int x = c.item() % coarse.grid.width;
        const Int rest = c.item() / coarse.grid.width;
        const Int plane = (rest % box_plane::count);
        const Int y = rest / box_plane::count;
        RealOf<C> least(1e30f);
        unrolled<box_branching * box_branching>([&](auto k) {
            const Int fine_x =
                min(x * box_branching + (k % box_branching), Int(fine.grid.width - 1));
            const Int fine_y =
                min(y * box_branching + (k / box_branching), Int(fine.grid.height - 1));
            least = min(least, c.get(fine.boxes.array, fine.boxes.index(0, fine_x, fine_y) +
                                                           plane * fine.boxes.stride));
        });
        c.put(coarse.boxes.array, coarse.boxes.index(0, x, y) + plane * coarse.boxes.stride, least);
    }
};

template <class Real>
struct SweptBox {
    std::array<Vec3<Real>, 4> sides;  // least and negated greatest, at the start and then the end

    template <class C>
    static SweptBox get(C& c, const Field& boxes, const NodeOf<C>& place) {
        return {{get_vec_at(c, boxes, 0, place), get_vec_at(c, boxes, 3, place),
                 get_vec_at(c, boxes, 6, place), get_vec_at(c, boxes, 9, place)}};
    }

    // A distance that the two keep throughout the step; negative if they may overlap.
    Real clearance(const SweptBox& other) const {
        const Vec3<Real> gaps = max(min(sides[0] + other.sides[1], sides[2] + other.sides[3]),
                                    min(sides[1] + other.sides[0], sides[3] + other.sides[2]));
        return max(gaps.x, max(gaps.y, gaps.z));
    }
};

struct PairList {
    IntArray pairs;
    Counter length;
    Counter overflowed;

    int capacity() const { return pairs.size / 2; }

    template <class C>
    void add(C& c, const NodeOf<C>& a, const NodeOf<C>& b) const {
        append(c, length, capacity(), overflowed, [&](const IntOf<C>& slot) {
            c.put(pairs, slot * 2, a.packed());
            c.put(pairs, slot * 2 + 1, b.packed());
        });
    }
};

// For each pair of boxes of the top level.
struct PairBlocks {
    BoxLevel level;
    float range = 0;
    PairList found;

    template <class C>
    void operator()(C& c) const {
        using Box = SweptBox<RealOf<C>>;
        const IntOf<C> first = c.item() / level.grid.nodes();
        const IntOf<C> second = c.item() % level.grid.nodes();
        c.when(first <= second, [&] {
            const NodeOf<C> a = {first % level.grid.width, first / level.grid.width};
            const NodeOf<C> b = {second % level.grid.width, second / level.grid.width};
            c.when(Box::get(c, level.boxes, a).clearance(Box::get(c, level.boxes, b)) < range,
                   [&] { found.add(c, a, b); });
        });
    }
};

// For each child of the first box of each pair: tries it against the children of the second. A box
// may touch itself, down to a cell folded on its diagonal.
template <int Level>
struct PairChildren {
    static constexpr int children = box_branching * box_branching;
    Layout at;
    PairList found;

    template <class C>
    void operator()(C& c) const {
        using Int = IntOf<C>;
        using Box = SweptBox<RealOf<C>>;
        const BoxLevel& level = at.contact.levels[Level];
        const BoxLevel& above = at.contact.levels[Level + 1];
        const auto child = [&](const NodeOf<C>& parent, const Int& k) {
            return NodeOf<C>{parent.x * box_branching + (k & 3),
                             parent.y * box_branching + (k >> 2)};
        };
        const auto exists = [&](const NodeOf<C>& box) {
            return box.x < level.grid.width && box.y < level.grid.height;
        };
        const Int first = c.get(above.pairs, (c.item() >> 4) * 2);
        const Int second = c.get(above.pairs, (c.item() >> 4) * 2 + 1);
        const Int own = c.item() & (children - 1);
        const NodeOf<C> a = child(NodeOf<C>::unpack(first), own);
        const NodeOf<C> parent = NodeOf<C>::unpack(second);
        c.when(exists(a), [&] {
            const Box box = Box::get(c, level.boxes, a);
            c.when(box.clearance(Box::get(c, above.boxes, parent)) < at.contact.range, [&] {
                const Int begin = select(first == second, own, Int(0));
                c.loop(begin, Int(children), [&](const Int& k) {
                    const NodeOf<C> b = child(parent, k);
                    c.when(exists(b), [&] {
                        c.when(box.clearance(Box::get(c, level.boxes, b)) < at.contact.range,
                               [&] { consider(c, a, b); });
                    });
                });
            });
        });
    }

    template <class C>
    void consider(C& c, const NodeOf<C>& a, const NodeOf<C>& b) const {
        const auto adjacent = abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1;
        auto apart = c.variable(RealOf<C>(0.0f));
        if constexpr (Level == 0) {
            c.when(adjacent, [&] { apart.set(smooth_cell(c, a) * smooth_cell(c, b)); });
            c.when(!adjacent,
                   [&] { apart.set(cell_clearance(c, a, b) - contact_range(c, at, a, b)); });
        } else {
            c.when(adjacent, [&] { apart.set(flatness(c, a, b)); });
        }
        c.when(apart.get() <= 0.0f, [&] { found.add(c, a, b); });
    }

    template <class C>
    RealOf<C> smooth_cell(C& c, const NodeOf<C>& cell) const {
        const auto at_corner = [&](int dx, int dy) {
            return get_at(c, at.contact.smooth, 0, cell.moved(dx, dy));
        };
        return at_corner(0, 0) * at_corner(1, 0) * at_corner(0, 1) * at_corner(1, 1);
    }

    // The better of two separating directions: between the cells' centres, and the first one's
    // normal.
    template <class C>
    RealOf<C> cell_clearance(C& c, const NodeOf<C>& a, const NodeOf<C>& b) const {
        using Real = RealOf<C>;
        using Corners = std::array<VecOf<C>, 4>;
        std::array<Corners, 2> from;
        std::array<Corners, 2> to;
        unrolled<8>([&](auto k) {
            const NodeOf<C> node = (k < 4 ? a : b).moved(k & 1, (k >> 1) & 1);
            from[k / 4][k % 4] = get_vec_at(c, at.position, 0, node);
            to[k / 4][k % 4] = from[k / 4][k % 4] + get_vec_at(c, at.move, 0, node);
        });
        const auto gap = [](const std::array<Corners, 2>& p, const VecOf<C>& axis) {
            const auto least = [](const Corners& q, const VecOf<C>& n) {
                return min(min(dot(q[0], n), dot(q[1], n)), min(dot(q[2], n), dot(q[3], n)));
            };
            return least(p[1], axis) + least(p[0], -axis);
        };
        const auto kept = [&](const VecOf<C>& axis) {
            const VecOf<C> unit = normalized(axis);
            return min(gap(from, unit), gap(to, unit));
        };
        const VecOf<C> between = from[1][0] + from[1][3] - from[0][0] - from[0][3];
        const VecOf<C> normal = cross(from[0][3] - from[0][0], from[0][2] - from[0][1]);
        const Real side = select(dot(normal, between) < 0.0f, Real(-1.0f), Real(1.0f));
        return max(kept(between), kept(normal * side));
    }

    // Positive if the tiles around a and b are so near to one linear map of the sheet that no two
    // of their points can be within range. Each edge vector lies in a box. Measured by the duals of
    // the boxes' centres, a walk across the tiles gains more along its main axis than the rest can
    // undo.
    template <class C>
    RealOf<C> flatness(C& c, const NodeOf<C>& a, const NodeOf<C>& b) const {
        using Vec = VecOf<C>;
        const Field& boxes = at.contact.levels[Level].boxes;
        const auto side = [&](int plane) {
            return min(min(get_vec_at(c, boxes, plane, a), get_vec_at(c, boxes, plane, b)),
                       min(get_vec_at(c, boxes, plane, {a.x, b.y}),
                           get_vec_at(c, boxes, plane, {b.x, a.y})));
        };
        const std::array<Vec, 4> sides = {side(box_plane::x_edges), side(box_plane::x_edges + 3),
                                          side(box_plane::y_edges), side(box_plane::y_edges + 3)};
        const Vec along_x = (sides[0] - sides[1]) * 0.5f;
        const Vec along_y = (sides[2] - sides[3]) * 0.5f;
        const Vec spread = (sides[0] + sides[1] + sides[2] + sides[3]) * -0.5f;
        const Vec normal = cross(along_x, along_y);
        const auto gain = [&](const Vec& along, const Vec& dual) {
            const Vec unit = normalized(dual);
            return dot(unit, along) - dot(max(unit, -unit), spread);
        };
        return min(gain(along_x, cross(along_y, normal)), gain(along_y, cross(normal, along_x))) -
               range_per_material_distance * max(at.cloth.span[0], at.cloth.span[1]);
    }
};

}  // namespace tatter::solve
