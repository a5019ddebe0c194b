#include "sheet/mesh.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tatter {
namespace {

// A span gapes once slip has opened it by this share of its length,
constexpr float visible_slip = 0.1f;
// or once it is this many times too long. Cotton yarn breaks at about 1.08.
constexpr float overstretch = 1.4f;

// The part of `v` at right angles to the unit vector `axis`, as a unit vector.
Vec3f perpendicular(const Vec3f& v, const Vec3f& axis) {
    const Vec3f part = v - axis * dot(v, axis);
    if (dot(part, part) > 1e-6f * dot(v, v)) {
        return normalized(part);
    }
    return normalized(cross(axis, abs(axis.x) < 0.5f ? Vec3f{1, 0, 0} : Vec3f{0, 1, 0}));
}

class MeshBuilder {
public:
    explicit MeshBuilder(const Surface& surface)
        : surface_(surface),
          rest_(rest_spans(surface)),
          step_{1, surface.grid[0]},
          count_(static_cast<int>(surface.nodes.size())),
          along_(count_) {}

    Mesh build() && {
        mesh_.blocks.resize(count_);
        mesh_.vertices.reserve(count_ + (count_ / 2));
        mesh_.quads.reserve(count_ + (count_ / 4));
        for (int node = 0; node < count_; ++node) {
            mesh_.blocks[node].position = surface_.nodes[node].position;
            mesh_.blocks[node].spans = {classify(node, 0), classify(node, 1)};
        }
        for (int node = 0; node < count_; ++node) {
            along_[node] = {own_direction(node, 0), own_direction(node, 1)};
        }
        find_normals();
        for (int node = 0; node < count_; ++node) {
            find_reach(node);
            mesh_.vertices.push_back(node_vertex(node));
        }
        for (int node = 0; node < count_; ++node) {
            if (has_span(node, 0, 1) && has_span(node, 1, 1)) {
                add_cell(node);
            }
        }
        return std::move(mesh_);
    }

private:
    int coordinate(int node, int axis) const {
        return axis == 0 ? node % step_[1] : node / step_[1];
    }

    bool has_span(int node, int axis, int side) const {
        return coordinate(node, axis) != (side == 0 ? 0 : surface_.grid[axis] - 1);
    }

    int neighbour(int node, int axis, int side) const {
        return side == 0 ? node - step_[axis] : node + step_[axis];
    }

    // A row's last node has a cut span along x, so the first of the next row needs no special case.
    SpanState span(int node, int axis, int side) const {
        const int first = side == 0 ? node - step_[axis] : node;
        return first < 0 ? SpanState::cut : mesh_.blocks[first].spans[axis];
    }

    Vec3f to_neighbour(int node, int axis, int side) const {
        return surface_.nodes[neighbour(node, axis, side)].position - surface_.nodes[node].position;
    }

    bool retired(int node) const { return surface_.nodes[node].attachment == Attachment::retired; }

    SpanState classify(int node, int axis) const {
        const SurfaceNode& first = surface_.nodes[node];
        if (!first.linked[axis] || !has_span(node, axis, 1) || retired(node) ||
            retired(neighbour(node, axis, 1))) {
            return SpanState::cut;
        }
        const float distance = length(to_neighbour(node, axis, 1));
        const float opening = min(first.slip[axis], distance - rest_[axis]);
        return opening > visible_slip * rest_[axis] || distance > overstretch * rest_[axis]
                   ? SpanState::gaping
                   : SpanState::joined;
    }

    // The way the node's yarns run, from its soundest spans. Zero if both are cut.
    Vec3f own_direction(int node, int axis) const {
        const SpanState best = std::min(span(node, axis, 0), span(node, axis, 1));
        Vec3f sum;
        if (best != SpanState::cut && span(node, axis, 0) == best) {
            sum -= to_neighbour(node, axis, 0);
        }
        if (best != SpanState::cut && span(node, axis, 1) == best) {
            sum += to_neighbour(node, axis, 1);
        }
        return normalized(sum);
    }

    // The normal nearest to `wish` that the node's one known direction, if it has any, allows.
    Vec3f nearest_normal(int node, const Vec3f& wish) const {
        const auto& [x, y] = along_[node];
        return perpendicular(wish, dot(x, x) > 0 ? x : y);
    }

    template <class Visit>
    void for_each_linked(int node, Visit visit) const {
        for (int axis = 0; axis < 2; ++axis) {
            for (int side = 0; side < 2; ++side) {
                if (span(node, axis, side) != SpanState::cut) {
                    visit(neighbour(node, axis, side));
                }
            }
        }
    }

    // A ribbon has no normal of its own, so it carries on that of the cloth it hangs from, without
    // twist. One that hangs from nothing faces +z as nearly as it can.
    void find_normals() {
        std::vector<bool> known(count_);
        std::vector<int> queue;
        std::vector<int> undetermined;
        for (int node = 0; node < count_; ++node) {
            const Vec3f normal = cross(along_[node][0], along_[node][1]);
            known[node] = dot(normal, normal) > 1e-3f;
            mesh_.blocks[node].normal = normalized(normal);
            (known[node] ? queue : undetermined).push_back(node);
        }
        std::size_t next = 0;
        const auto spread = [&] {
            for (; next < queue.size(); ++next) {
                const int from = queue[next];
                for_each_linked(from, [&](int to) {
                    if (!known[to]) {
                        known[to] = true;
                        mesh_.blocks[to].normal = nearest_normal(to, mesh_.blocks[from].normal);
                        queue.push_back(to);
                    }
                });
            }
        };
        for (const int node : undetermined) {
            spread();
            if (!known[node]) {
                known[node] = true;
                mesh_.blocks[node].normal = nearest_normal(node, {0, 0, 1});
                queue.push_back(node);
            }
        }
        // Eases the twist where normals carried from the two ends of a ribbon meet.
        for (int sweep = 0; sweep < 4; ++sweep) {
            for (const int node : undetermined) {
                Vec3f sum = mesh_.blocks[node].normal;
                for_each_linked(node, [&](int other) { sum += mesh_.blocks[other].normal; });
                mesh_.blocks[node].normal = nearest_normal(node, sum);
            }
        }
    }

    void find_reach(int node) {
        NodeBlock& block = mesh_.blocks[node];
        auto [x, y] = along_[node];
        if (dot(x, x) == 0) {
            x = dot(y, y) > 0 ? cross(y, block.normal) : perpendicular({1, 0, 0}, block.normal);
        }
        if (dot(y, y) == 0) {
            y = cross(block.normal, x);
        }
        for (int axis = 0; axis < 2; ++axis) {
            for (int side = 0; side < 2; ++side) {
                block.reach[axis][side] =
                    span(node, axis, side) == SpanState::joined
                        ? to_neighbour(node, axis, side) * 0.5f
                        : (axis == 0 ? x : y) * (rest_[axis] * (side == 0 ? -0.5f : 0.5f));
            }
        }
    }

    MeshVertex node_vertex(int node) const {
        const NodeBlock& block = mesh_.blocks[node];
        MeshVertex vertex = {
            block.position,
            block.normal,
            block.direction(1),
            {static_cast<float>(coordinate(node, 0)), static_cast<float>(coordinate(node, 1))}};
        for (int axis = 0; axis < 2; ++axis) {
            for (int side = 0; side < 2; ++side) {
                if (has_span(node, axis, side)) {
                    const int first = side == 0 ? neighbour(node, axis, 0) : node;
                    vertex.strain = max(vertex.strain, surface_.nodes[first].strain[axis]);
                    vertex.rim = span(node, axis, side) == SpanState::joined ? vertex.rim : 0.5f;
                }
            }
        }
        return vertex;
    }

    // The mean of the vertices of those of a cell's nodes that `members` has a bit for.
    MeshVertex mean_vertex(const std::array<int, 4>& nodes, unsigned members) const {
        MeshVertex mean;
        const float share = 1.0f / static_cast<float>(std::popcount(members));
        for (int corner = 0; corner < 4; ++corner) {
            if (((members >> corner) & 1U) != 0) {
                const MeshVertex& one = mesh_.vertices[nodes[corner]];
                mean.normal += one.normal;
                mean.tangent += one.tangent;
                mean.rim += one.rim * share;
                mean.strain += one.strain * share;
            }
        }
        mean.normal = normalized(mean.normal);
        mean.tangent = normalized(mean.tangent);
        return mean;
    }

    std::uint32_t add(const MeshVertex& vertex) {
        mesh_.vertices.push_back(vertex);
        return static_cast<std::uint32_t>(mesh_.vertices.size() - 1);
    }

    // A cell's corners are numbered so that bit `axis` is set on the far side along that axis.
    static int inward(int corner, int axis) { return 1 - ((corner >> axis) & 1); }

    bool joined(const std::array<int, 4>& nodes, int corner, int axis) const {
        return span(nodes[corner], axis, inward(corner, axis)) == SpanState::joined;
    }

    // The corners that joined sides of the cell lead to from `corner`, as bits.
    unsigned group_of(const std::array<int, 4>& nodes, int corner) const {
        unsigned members = 1U << corner;
        for (int axis = 0; axis < 2; ++axis) {
            // Round the cell, one way and then the other.
            for (int at = corner, turn = axis, steps = 0; steps < 3 && joined(nodes, at, turn);
                 ++steps, turn = 1 - turn) {
                at ^= 1 << turn;
                members |= 1U << at;
            }
        }
        return members;
    }

    std::uint32_t add_side(const std::array<int, 4>& nodes, int corner, int axis) {
        const bool shared = joined(nodes, corner, axis);
        const int side = inward(corner, axis);
        const NodeBlock& block = mesh_.blocks[nodes[corner]];
        MeshVertex vertex =
            mean_vertex(nodes, (1U << corner) | (shared ? 1U << (corner ^ (1 << axis)) : 0U));
        vertex.position = block.position + block.reach[axis][side];
        vertex.at = mesh_.vertices[nodes[corner]].at;
        vertex.at[axis] += side == 0 ? -0.5f : 0.5f;
        vertex.rim = shared ? vertex.rim : 1;
        return add(vertex);
    }

    std::uint32_t add_center(const std::array<int, 4>& nodes, unsigned members) {
        const int size = std::popcount(members);
        MeshVertex vertex = mean_vertex(nodes, members);
        for (int corner = 0; corner < 4; ++corner) {
            if (((members >> corner) & 1U) != 0) {
                const NodeBlock& block = mesh_.blocks[nodes[corner]];
                vertex.position += (block.position + block.reach[0][inward(corner, 0)] +
                                    block.reach[1][inward(corner, 1)]) /
                                   static_cast<float>(size);
            }
        }
        const auto [x, y] = mesh_.vertices[nodes[0]].at;
        vertex.at = {x + 0.5f, y + 0.5f};
        // A corner that juts into the gap is deeper in it than one that the gap juts into.
        constexpr std::array rim_by_size = {1.35f, 1.0f, 0.7f, 0.7f};
        vertex.rim = rim_by_size[size - 1];
        return add(vertex);
    }

    void add_cell(int cell) {
        const std::array nodes = {cell, cell + 1, cell + step_[1], cell + step_[1] + 1};
        const auto index = [&](int corner) { return static_cast<std::uint32_t>(nodes[corner]); };
        if (joined(nodes, 0, 0) && joined(nodes, 0, 1) && joined(nodes, 3, 0) &&
            joined(nodes, 3, 1)) {
            mesh_.quads.push_back({{index(0), index(1), index(3), index(2)}, cell});
            return;
        }
        std::array<std::uint32_t, 4> centers = {};
        std::array<std::array<std::uint32_t, 2>, 4> sides = {};
        for (int corner = 0; corner < 4; ++corner) {
            if (retired(nodes[corner])) {
                continue;
            }
            const unsigned members = group_of(nodes, corner);
            const int first = std::countr_zero(members);
            centers[corner] = first == corner ? add_center(nodes, members) : centers[first];
            for (int axis = 0; axis < 2; ++axis) {
                const bool made = inward(corner, axis) == 0 && joined(nodes, corner, axis);
                sides[corner][axis] =
                    made ? sides[corner ^ (1 << axis)][axis] : add_side(nodes, corner, axis);
            }
            const int leading = corner == 0 || corner == 3 ? 0 : 1;
            mesh_.quads.push_back({{index(corner), sides[corner][leading], centers[corner],
                                    sides[corner][1 - leading]},
                                   cell});
        }
    }

    const Surface& surface_;
    std::array<float, 2> rest_;
    std::array<int, 2> step_;
    int count_;
    std::vector<std::array<Vec3f, 2>> along_;  // unit vectors, or zero where unknown
    Mesh mesh_;
};

}  // namespace

Mesh build_mesh(const Surface& surface) {
    return MeshBuilder(surface).build();
}

}  // namespace tatter
