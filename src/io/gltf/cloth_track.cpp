#include <algorithm>
#include <optional>

#include "io/gltf/patches.hpp"
#include "io/gltf/track.hpp"
#include "sheet/fray/interlacing.hpp"

namespace tatter::gltf {
namespace {

constexpr Tolerance tolerance = {0.15e-3f, 0.06f};

// Enough of a node to make the frame's mesh again.
struct Node {
    Vec3f position;
    std::array<SpanState, 2> spans = {};
    std::uint16_t soundness = 0;  // of the cell above and to the right: its mean depth, times 256
};

// A piece that has been retired shrinks to a point.
struct Sink {
    std::size_t frame = 0;
    Vec3f position;
};

class ClothTrack : public Track {
public:
    bool takes(const SheetSpec& spec) const override {
        return !spec.is_paper() &&
               (frames_.empty() ||
                (node_counts(spec) == first_.grid && spec.yarns_per_span == first_.yarns_per_span));
    }

    void add(const SheetSpec& /*spec*/, SheetView sheet) override {
        const Surface& cloth = *std::get<const Surface*>(sheet);
        if (frames_.empty()) {
            first_ = last_ = cloth;
            interlacing_.emplace(first_);
            sinks_.resize(first_.nodes.size());
        }
        follow(cloth);
        build_mesh(last_, mesh_);
        std::vector<Node> nodes =
            frames_.empty() ? std::vector<Node>(last_.nodes.size()) : frames_.back();
        for (std::size_t i = 0; i < nodes.size(); ++i)
            nodes[i] = {last_.nodes[i].position, mesh_.blocks[i].spans, nodes[i].soundness};
        for (const int tile : interlacing_->update(last_, mesh_)) measure(tile, nodes);
        frames_.push_back(std::move(nodes));
    }

    void write(Output& out, const std::string& name, const Faces& prints, float share) override {
        Part part = {.name = name,
                     .lift = lift_of(last_.thickness),
                     .tolerance = tolerance,
                     .last = frames_.size() - 1,
                     .place = [this](std::size_t frame, Pose& pose) { place(frame, pose); }};
        const int texels = texels_of(maps::cloth_texels, share);
        part.materials = out.materials.add(name, maps::bake(last_, prints, texels), true);
        lay_out(part);
        add_patched(
            out, std::move(part), patches(), [&] { return maps::bake(first_, prints, texels); },
            true);
    }

private:
    // Where only yarns cross from one node's block to the next.
    struct Gap {
        int node;
        int axis;
    };

    int columns() const { return first_.grid[0]; }

    // Retired nodes stay as they last were, so that their cloth is still in the maps.
    void follow(const Surface& now) {
        std::vector<SurfaceNode> before = std::move(last_.nodes);
        last_ = now;
        std::vector<std::optional<Vec3f>> by_piece;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (now.nodes[i].attachment != Attachment::retired) continue;
            last_.nodes[i] = before[i];
            if (sinks_[i]) continue;
            const auto piece = static_cast<std::size_t>(max(now.nodes[i].piece, 0));
            by_piece.resize(max(by_piece.size(), piece + 1));
            if (!by_piece[piece]) by_piece[piece] = before[i].position;
            sinks_[i] = Sink{frames_.size(), by_piece[piece].value_or(Vec3f{})};
            // It may have come away only since the last frame.
            last_.nodes[i].linked = now.nodes[i].linked;
        }
    }

    void measure(int tile, std::vector<Node>& nodes) const {
        const auto [from, to] = interlacing_->extent(tile);
        const auto [ends, picks] = first_.yarns_per_span;
        for (int y = max((from[1] / picks) - 1, 0); y * picks < to[1]; ++y) {
            for (int x = max((from[0] / ends) - 1, 0); x * ends < to[0]; ++x) {
                std::int64_t sum = 0;
                for (int i = 0; i < ends * picks; ++i) {
                    sum += interlacing_->depth(
                        interlacing_->grid().nearest((x * ends) + (ends / 2) + (i % ends),
                                                     (y * picks) + (picks / 2) + (i / ends)));
                }
                nodes[(y * columns()) + x].soundness =
                    static_cast<std::uint16_t>(256 * sum / ends / picks);
            }
        }
    }

    // Sets the nodes of `scratch_` to those of a frame.
    void recall(std::size_t frame) {
        for (std::size_t i = 0; i < scratch_.nodes.size(); ++i) {
            const Node& node = frames_[frame][i];
            scratch_.nodes[i] = {node.position};
            for (int axis = 0; axis < 2; ++axis) {
                scratch_.nodes[i].linked[axis] = node.spans[axis] != SpanState::cut;
                scratch_.nodes[i].slip[axis] =
                    node.spans[axis] == SpanState::gaping ? first_.size[axis] : 0;
            }
        }
    }

    // The mesh parts at every span that is ever open.
    void lay_out(Part& part) {
        scratch_ = first_;
        recall(0);
        for (const std::vector<Node>& frame : frames_) {
            for (std::size_t i = 0; i < frame.size(); ++i) {
                for (int axis = 0; axis < 2; ++axis)
                    scratch_.nodes[i].linked[axis] &= frame[i].spans[axis] == SpanState::joined;
            }
        }
        split_ = build_mesh(scratch_);
        const auto add_vertex = [&](float x, float y) {
            part.uvs.push_back({x / static_cast<float>(first_.grid[0] - 1),
                                1 - (y / static_cast<float>(first_.grid[1] - 1))});
        };
        const auto add_quad = [&](const std::array<std::uint32_t, 4>& corners) {
            part.triangles.push_back({corners[0], corners[1], corners[2]});
            part.triangles.push_back({corners[0], corners[2], corners[3]});
        };
        for (const MeshVertex& vertex : split_.vertices) add_vertex(vertex.at[0], vertex.at[1]);
        for (const MeshQuad& quad : split_.quads) add_quad(quad.corners);
        for (int node = 0; node < std::ssize(first_.nodes); ++node) {
            for (int axis = 0; axis < 2; ++axis) {
                if (frames_.back()[node].spans[axis] != SpanState::gaping) continue;
                gaps_.push_back({node, axis});
                const auto first = static_cast<std::uint32_t>(part.uvs.size());
                add_quad({first, first + 1, first + 2, first + 3});
                for (int corner = 0; corner < 4; ++corner) {
                    // The yarns at the middle of the span are drawn out over the gap.
                    auto [offset, beyond] = corner_of(gaps_.back(), corner);
                    offset[axis] +=
                        (beyond ? 0.3f : -0.3f) / static_cast<float>(first_.yarns_per_span[axis]);
                    const auto [x, y] = split_.vertices[node].at;
                    add_vertex(x + offset[0], y + offset[1]);
                }
            }
        }
    }

    // In spans from the gap's first node, and whether it is on the far side.
    std::pair<std::array<float, 2>, bool> corner_of(Gap gap, int corner) const {
        const std::array high = {corner == 1 || corner == 2, corner >= 2};
        const int across = 1 - gap.axis;
        const float at = split_.vertices[gap.node].at[across];
        std::array offset = {0.5f, 0.5f};
        offset[across] = clamp(high[across] ? 0.5f : -0.5f, -at,
                               static_cast<float>(first_.grid[across] - 1) - at);
        return {offset, high[gap.axis]};
    }

    void place(std::size_t frame, Pose& pose) {
        recall(frame);
        build_mesh(scratch_, mesh_);
        pose.resize(split_.vertices.size() + (4 * gaps_.size()));
        const auto put = [&](std::size_t vertex, std::size_t owner, const Point& point) {
            const std::optional<Sink>& sink = sinks_[owner];
            pose[vertex] = sink && frame >= sink->frame ? Point{sink->position, {0, 0, 1}} : point;
        };
        for (std::size_t i = 0; i < sinks_.size(); ++i) put(i, i, point_of(i));

        // Both lists are in the order of cells. A cell that is split may still be whole here.
        auto now = mesh_.quads.begin();
        for (const MeshQuad& quad : split_.quads) {
            const bool whole = now->corners[2] < sinks_.size();
            for (int k = 1; k < 4 && quad.corners[k] >= sinks_.size(); ++k) {
                put(quad.corners[k], quad.corners[0],
                    whole ? within(quad.cell, split_.vertices[quad.corners[k]].at)
                          : point_of(now->corners[k]));
            }
            if (!whole || &quad == &split_.quads.back() || (&quad + 1)->cell != quad.cell) ++now;
        }

        std::size_t vertex = split_.vertices.size();
        for (const Gap gap : gaps_) {
            const bool open = frames_[frame][gap.node].spans[gap.axis] == SpanState::gaping;
            for (int corner = 0; corner < 4; ++corner) {
                auto [offset, beyond] = corner_of(gap, corner);
                int node = gap.node;
                if (beyond && open) {
                    node += gap.axis == 0 ? 1 : columns();
                    offset[gap.axis] = -0.5f;
                }
                const NodeBlock& block = mesh_.blocks[node];
                put(vertex++, node, {block.point(offset[0], offset[1]), block.normal});
            }
        }
    }

    Point point_of(std::size_t vertex) const {
        return {mesh_.vertices[vertex].position, mesh_.vertices[vertex].normal};
    }

    // On a side of a whole cell or on its diagonal, midway between two nodes.
    Point within(int cell, std::array<float, 2> at) const {
        const auto [x, y] = split_.vertices[cell].at;
        const auto node = [&](float above) {
            return point_of(cell + (at[0] - x > above ? 1 : 0) +
                            (at[1] - y > above ? columns() : 0));
        };
        const Point from = node(0.75f);
        const Point to = node(0.25f);
        return {(from.position + to.position) * 0.5f, normalized(from.normal + to.normal)};
    }

    // A cell's patch goes when the cell parts, or has suffered half of what it will.
    std::vector<Patch> patches() const {
        constexpr int slight = 256 * 12;
        std::vector<Patch> all;
        const auto row = static_cast<std::uint32_t>(columns());
        for (std::uint32_t cell = 0; cell + row < first_.nodes.size(); ++cell) {
            if ((cell + 1) % row == 0) continue;
            const auto whole = [&](const std::vector<Node>& nodes) {
                return std::max({nodes[cell].spans[0], nodes[cell].spans[1],
                                 nodes[cell + 1].spans[1], nodes[cell + row].spans[0]}) ==
                       SpanState::joined;
            };
            const int before = frames_.front()[cell].soundness;
            const int loss = before - frames_.back()[cell].soundness;
            if (loss < slight || !whole(frames_.front())) continue;
            std::size_t gone = 1;
            while (whole(frames_[gone]) && 2 * (before - frames_[gone][cell].soundness) < loss)
                ++gone;
            Patch& patch =
                all.emplace_back(Patch{{cell, cell + 1, cell + row + 1, cell + row}, {}, gone});
            for (const MeshQuad& quad : std::ranges::equal_range(
                     split_.quads, static_cast<int>(cell), {}, &MeshQuad::cell))
                patch.covered.insert(patch.covered.end(), quad.corners.begin(), quad.corners.end());
        }
        return all;
    }

    Surface first_;
    Surface last_;
    Surface scratch_;
    std::optional<fray::Interlacing> interlacing_;
    std::vector<std::vector<Node>> frames_;
    std::vector<std::optional<Sink>> sinks_;  // by node
    Mesh mesh_;                               // of one frame
    Mesh split_;
    std::vector<Gap> gaps_;
};

}  // namespace

std::unique_ptr<Track> cloth_track() {
    return std::make_unique<ClothTrack>();
}

}  // namespace tatter::gltf
