#include "sheet/mesh.hpp"

#include <algorithm>
#include <bit>

#include "sheet/parallel.hpp"

namespace tatter {
namespace {

// A span gapes once slip has opened it by this share of its length,
constexpr float visible_slip = 0.2f;
// or once it is this many times too long. Cotton yarn breaks at about 1.08.
constexpr float overstretch = 1.4f;
// Yarns that cross at a smaller angle do not tell which way the cloth faces.
constexpr float least_sine_squared = 1e-3f;
constexpr int nodes_for_a_thread = 6000;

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
    MeshBuilder(const Surface& surface, Mesh& mesh)
        : surface_(surface), rest_(rest_spans(surface)), step_{1, surface.grid[0]}, mesh_(mesh) {}

    void build() {
        const auto [columns, rows] = surface_.grid;
        mesh_.blocks.resize(surface_.nodes.size());
        mesh_.vertices.resize(surface_.nodes.size());
        mesh_.quads.clear();
        for (int y = 0, node = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x, ++node) {
                mesh_.blocks[node].position = surface_.nodes[node].position;
                mesh_.blocks[node].spans = {x + 1 < columns ? classify(node, 0) : SpanState::cut,
                                            y + 1 < rows ? classify(node, 1) : SpanState::cut};
            }
        }
        const std::vector<int> irregular = shape_regular_nodes();
        find_normals(irregular);
        for (const int node : irregular) {
            find_reach(node);
            fill_vertex(node);
        }
        for (int y = 0; y + 1 < rows; ++y) {
            for (int x = 0; x + 1 < columns; ++x) add_cell((y * columns) + x);
        }
    }

private:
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
        if (!first.linked[axis] || retired(node) || retired(neighbour(node, axis, 1))) {
            return SpanState::cut;
        }
        const Vec3f chord = to_neighbour(node, axis, 1);
        return first.slip[axis] > visible_slip * rest_[axis] ||
                       dot(chord, chord) > square(overstretch * rest_[axis])
                   ? SpanState::gaping
                   : SpanState::joined;
    }

    // Returns the others.
    std::vector<int> shape_regular_nodes() {
        const int columns = surface_.grid[0];
        const int rows = surface_.grid[1];
        const int parts = clamp(columns * rows / nodes_for_a_thread, 1, most_threads);
        std::vector<std::vector<int>> left(parts);
        in_parallel(parts, [&](int part) {
            for (int y = rows * part / parts; y < rows * (part + 1) / parts; ++y) {
                for (int x = 0, node = y * columns; x < columns; ++x, ++node) {
                    mesh_.vertices[node].at = {static_cast<float>(x), static_cast<float>(y)};
                    if (!shape_regular(node)) left[part].push_back(node);
                }
            }
        });
        for (int part = 1; part < parts; ++part)
            left[0].insert(left[0].end(), left[part].begin(), left[part].end());
        return std::move(left[0]);
    }

    // Nearly every node has cloth all round it, and needs nothing but its neighbours' positions.
    bool shape_regular(int node) {
        NodeBlock& block = mesh_.blocks[node];
        for (int axis = 0; axis < 2; ++axis) {
            if (std::max(span(node, axis, 0), block.spans[axis]) != SpanState::joined) return false;
            block.reach[axis] = {to_neighbour(node, axis, 0) * 0.5f,
                                 to_neighbour(node, axis, 1) * 0.5f};
        }
        const Vec3f normal =
            cross(block.reach[0][1] - block.reach[0][0], block.reach[1][1] - block.reach[1][0]);
        if (dot(normal, normal) <= least_sine_squared * square(rest_[0] * rest_[1])) return false;
        block.normal = normalized(normal);
        fill_vertex(node);
        return true;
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
        const Vec3f x = own_direction(node, 0);
        return perpendicular(wish, dot(x, x) > 0 ? x : own_direction(node, 1));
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
    void find_normals(const std::vector<int>& irregular) {
        std::vector<bool> known(surface_.nodes.size(), true);
        std::vector<int> undetermined;
        for (const int node : irregular) {
            const Vec3f normal = cross(own_direction(node, 0), own_direction(node, 1));
            known[node] = dot(normal, normal) > least_sine_squared;
            mesh_.blocks[node].normal = normalized(normal);
            if (!known[node]) undetermined.push_back(node);
        }
        std::vector<int> queue;
        for (const int node : undetermined) {
            for_each_linked(node, [&](int other) {
                if (known[other]) queue.push_back(other);
            });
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
        Vec3f x = own_direction(node, 0);
        Vec3f y = own_direction(node, 1);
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

    void fill_vertex(int node) {
        const NodeBlock& block = mesh_.blocks[node];
        MeshVertex& vertex = mesh_.vertices[node];
        vertex.position = block.position;
        vertex.normal = block.normal;
        vertex.tangent = block.direction(1);
        vertex.strain = 0;
        for (int axis = 0; axis < 2; ++axis) {
            for (int side = 0; side < 2; ++side) {
                if (span(node, axis, side) == SpanState::cut) continue;
                const int first = side == 0 ? neighbour(node, axis, 0) : node;
                vertex.strain = max(vertex.strain, surface_.nodes[first].strain[axis]);
            }
        }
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
    Mesh& mesh_;
};

}  // namespace

void build_mesh(const Surface& surface, Mesh& mesh) {
    MeshBuilder(surface, mesh).build();
}

}  // namespace tatter
