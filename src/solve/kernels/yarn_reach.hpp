// What one yarn of a span can learn by looking along itself and across at its neighbours.
#pragma once

#include "solve/kernels/arms.hpp"

namespace tatter::solve {

// The friction of a node that a pin or a hand holds: no yarn slides through it.
inline constexpr float anchored_friction = 1e6f;

// The nearest free end of a yarn on one side of a span.
template <class C>
struct FreeEnd {
    RealOf<C> embedded;  // spans from this span's middle; negative if the end has withdrawn past it
    RealOf<C> friction;  // N for each span of that length
};

// The yarns along one axis, seen from the span that starts at `node`.
template <class C>
struct YarnReach {
    using Real = RealOf<C>;
    using Int = IntOf<C>;
    static constexpr float no_end = 1e3f;  // spans

    C& c;
    const Layout& at;
    int axis;
    NodeOf<C> node;

    NodeOf<C> shifted(const Int& along, const Int& across) const {
        return axis == 0 ? node.moved(along, across) : node.moved(across, along);
    }
    Int place() const { return axis == 0 ? node.x : node.y; }
    int nodes_along() const { return axis == 0 ? at.grid.width : at.grid.height; }

    static Int index(const Field& field, const NodeOf<C>& span, const Int& yarn) {
        return field.index(0, span.x, span.y) + yarn * field.stride;
    }
    Real get(const Field& field, const NodeOf<C>& span, const Int& yarn) const {
        return c.get(field.array, index(field, span, yarn));
    }
    Real get(const Field& field, const Int& yarn) const { return get(field, node, yarn); }
    void put(const Field& field, const Int& yarn, const Real& value) const {
        c.put(field.array, index(field, node, yarn), value);
    }

    struct Walk {
        Int nodes;  // passed before the end; 0 if there is none within reach
        Real friction;
    };

    // Walks toward `side` (1 or -1) until one of the yarns in `mask` ends, or friction is sure to
    // hold `force` even if an end just beyond has withdrawn toward us.
    Walk walk(int side, const Int& mask, const Real& force) const {
        constexpr float farthest = 0.15f;  // m; twice the shear-lag length of a sound denim warp
        const int most = static_cast<int>(farthest / at.cloth.span[axis]) + 2;
        auto passed = c.variable(Int(0));
        auto friction = c.variable(Real(0.0f));
        auto found = c.variable(Int(0));
        const auto pass_node = [&] {
            const Int count = passed.get() + 1;
            const Int offset = side > 0 ? count : Int(1) - count;
            const Real here = get_at(c, at.spans.friction, axis, shifted(offset, 0));
            const Real sum = friction.get() + here;
            const Int beyond = side > 0 ? offset : offset - 1;
            const Int start = place() + beyond;
            const auto anchored = here >= anchored_friction;
            const auto ends = start < 0 || start >= nodes_along() - 1 ||
                              (get_at(c, at.spans.severed, axis, shifted(beyond, 0)) & mask) != 0;
            friction.set(sum);
            found.set(select(ends && !anchored, count, Int(0)));
            passed.set(select(ends || anchored || sum - here > force, Int(most), count));
        };
        c.repeat_while([&] { return passed.get() < most; }, pass_node);
        return {found.get(), friction.get()};
    }

    FreeEnd<C> free_end(int side, const Int& yarn, const Real& force) const {
        const Walk walked = walk(side, Int(1) << yarn, force);
        const Int offset = walked.nodes * side;
        const Int start = place() + offset;
        const YarnFields& yarns = at.yarns[axis];
        const Real into = side > 0 ? get(yarns.gap_from, shifted(offset, 0), yarn)
                                   : 1.0f - get(yarns.gap_to, shifted(offset, 0), yarn);
        const Real nodes = c.to_real(walked.nodes);
        const Real embedded =
            nodes - 0.5f + select(start < 0 || start >= nodes_along() - 1, Real(0.0f), into);
        const auto found = walked.nodes > 0;
        return {select(found, embedded, Real(no_end)),
                select(found, walked.friction / max(nodes, Real(1.0f)), Real(anchored_friction))};
    }

    // 1 if a yarn, counted across the whole sheet, has a gap within the sharing window of `where`.
    Real is_broken_near(const Int& sheet_yarn, const Int& own_line, const Real& where) const {
        const float window = laws::sharing_window / at.cloth.span[axis];
        const int looked = static_cast<int>(window) + 1;
        const Int yarn = sheet_yarn % at.bundle[axis];
        const Int across = sheet_yarn / at.bundle[axis] - own_line;
        auto broken = c.variable(Real(0.0f));
        const auto look_at = [&](const Int& along) {
            const NodeOf<C> span = shifted(along, across);
            c.when(((get_at(c, at.spans.severed, axis, span) >> yarn) & 1) != 0, [&] {
                const Real local = where - c.to_real(along);
                const auto near = get(at.yarns[axis].gap_from, span, yarn) < local + window &&
                                  get(at.yarns[axis].gap_to, span, yarn) > local - window;
                broken.set(max(broken.get(), indicator<Real>(near)));
            });
        };
        c.loop(max(Int(-looked), Int(0) - place()),
               min(Int(looked + 1), Int(nodes_along() - 1) - place()), look_at);
        return broken.get();
    }

    // How many yarns in a row on each side of this one are broken near `where`.
    Real broken_neighbours(const Int& yarn, const Real& where) const {
        const int sheet_yarns = (axis == 0 ? at.grid.height : at.grid.width) * at.bundle[axis];
        const Int line = axis == 0 ? node.y : node.x;
        auto count = c.variable(Real(0.0f));
        for (const int side : {-1, 1}) {
            auto distance = c.variable(Int(1));
            const auto try_next = [&] {
                const Int other = line * at.bundle[axis] + yarn + distance.get() * side;
                auto broken = c.variable(Real(0.0f));
                c.when(other >= 0 && other < sheet_yarns,
                       [&] { broken.set(is_broken_near(other, line, where)); });
                count.set(count.get() + broken.get());
                distance.set(select(broken.get() > 0.0f, distance.get() + 1,
                                    Int(laws::sharing_neighbours + 1)));
            };
            c.repeat_while([&] { return distance.get() <= laws::sharing_neighbours; }, try_next);
        }
        return count.get();
    }
};

}  // namespace tatter::solve
