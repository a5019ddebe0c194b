#include "render/cloth/strands.hpp"

#include <algorithm>
#include <cmath>

#include "render/cloth/variation.hpp"
#include "render/cloth/yarn_grid.hpp"

namespace tatter::render {
namespace {

constexpr float bulk = 1.5f;  // a freed yarn's diameter with its hair, over that of its woven area
constexpr float gathering = 3.5e-3f;   // m from the cloth over which yarns gather into clumps
constexpr float mean_tail = 1.5e-3f;   // m; lengths are exponential
constexpr float longest_tail = 6e-3f;  // m
constexpr float splay_length = 7e-3f;  // m
constexpr float tuft_spacing = 3e-3f;  // m
constexpr float tail_fan = 0.35f;      // radians
constexpr float clump_chance = 0.27f;  // that a yarn does not cling to the one before it

enum Stream : std::uint8_t {
    clump = 32,
    sway,
    cling,
    stray,
    lift,
    kink,
    shade,
    thick,
    tail_length,
    tuft,
    fan,
    curl,
    splay
};

// A place on a yarn, before it is moved toward its clump.
struct Knot {
    Vec3f position;
    Vec3f across;  // unit, toward the next yarn
    int node = 0;
    int crossing = 0;  // along the yarn
};

class StrandBuilder {
public:
    StrandBuilder(const Surface& surface, const Mesh& mesh)
        : surface_(surface), mesh_(mesh), grid_(surface) {}

    Strands build(std::span<const YarnRun> loose) && {
        std::vector<YarnRun> runs(loose.begin(), loose.end());
        add_open_spans(runs);
        std::ranges::sort(runs);
        for (std::size_t i = 0; i < runs.size();) {
            YarnRun run = runs[i];
            for (++i; i < runs.size() && runs[i].axis == run.axis && runs[i].yarn == run.yarn &&
                      runs[i].from <= run.to;
                 ++i) {
                run.to = max(run.to, runs[i].to);
            }
            split(run);
        }
        return std::move(strands_);
    }

private:
    // Every yarn at a gap comes out of the cloth a little before it, where the rim is still whole.
    void add_open_spans(std::vector<YarnRun>& runs) const {
        for (int y = 0; y < surface_.grid[1]; ++y) {
            for (int x = 0; x < surface_.grid[0]; ++x) {
                const std::array node = {x, y};
                for (int axis = 0; axis < 2; ++axis) {
                    const int other = 1 - axis;
                    if (mesh_.blocks[(y * surface_.grid[0]) + x].spans[axis] == SpanState::joined ||
                        node[axis] + 1 == surface_.grid[axis]) {
                        continue;
                    }
                    const int middle = (node[axis] + 1) * grid_.per_span[axis];
                    const int depth = (grid_.per_span[axis] + 2) / 3;
                    const int first = node[other] * grid_.per_span[other];
                    const int last = min(first + grid_.per_span[other] - 1, grid_.last[other]);
                    for (int yarn = max(first, grid_.first[other]); yarn <= last; ++yarn) {
                        runs.push_back({axis, yarn, middle - depth, middle + depth - 1});
                    }
                }
            }
        }
    }

    const Crossing& crossing(const YarnRun& run, int along) const {
        return surface_.crossings[grid_.index(run.axis, run.yarn, along)];
    }

    bool present(const YarnRun& run, int along) const {
        return remaining(crossing(run, along), run.axis) > 0;
    }

    int node_of(const YarnRun& run, int along) const {
        const int row = run.yarn / grid_.per_span[1 - run.axis];
        const int block = along / grid_.per_span[run.axis];
        return run.axis == 0 ? (row * surface_.grid[0]) + block : (block * surface_.grid[0]) + row;
    }

    // Whether the yarn carries on from `along` to the next crossing.
    bool continues(const YarnRun& run, int along) const {
        if (!present(run, along) || !present(run, along + 1)) {
            return false;
        }
        const int per_span = grid_.per_span[run.axis];
        const int node = node_of(run, along);
        const SpanState span = mesh_.blocks[node].spans[run.axis];
        if ((along + 1) % per_span != 0 || span == SpanState::joined) {
            return true;
        }
        // A yarn that is broken anywhere in a gaping span has given way there.
        for (int i = along + 1 - (per_span / 2); i <= along + (per_span / 2); ++i) {
            if (!present(run, i)) {
                return false;
            }
        }
        return span == SpanState::gaping;
    }

    void split(const YarnRun& run) {
        for (int from = run.from; from <= run.to; ++from) {
            const bool retired =
                surface_.nodes[node_of(run, from)].attachment == Attachment::retired;
            if (present(run, from) && !retired) {
                int to = from;
                while (to < run.to && continues(run, to)) {
                    ++to;
                }
                add_strand({run.axis, run.yarn, from, to});
                from = to;
            }
        }
    }

    // `shift` is in crossings along the yarn.
    Knot knot_at(const YarnRun& run, int along, float shift = 0) const {
        const int node = node_of(run, along);
        const auto within = [&](int axis, int index) {
            return grid_.node_coordinate(axis, index % grid_.per_span[axis]);
        };
        const float forward =
            within(run.axis, along) + (shift / static_cast<float>(grid_.per_span[run.axis]));
        const float sideways = within(1 - run.axis, run.yarn);
        const NodeBlock& block = mesh_.blocks[node];
        return {run.axis == 0 ? block.point(forward, sideways) : block.point(sideways, forward),
                block.direction(1 - run.axis), node, along};
    }

    // A knot at each end, each node and each span's middle, with the corners at nodes rounded.
    void lay_knots(const YarnRun& run) {
        const int per_span = grid_.per_span[run.axis];
        knots_.assign(1, knot_at(run, run.from, -0.5f));
        for (int along = run.from; along < run.to; ++along) {
            if ((along + 1) % per_span == 0) {
                Knot middle = knot_at(run, along, 0.5f);
                const Knot next = knot_at(run, along + 1, -0.5f);
                middle.position = (middle.position + next.position) * 0.5f;
                middle.across = normalized(middle.across + next.across);
                knots_.push_back(middle);
            } else if (along > run.from && along % per_span == (per_span - 1) / 2) {
                knots_.push_back(knot_at(run, along));
            }
        }
        knots_.push_back(knot_at(run, run.to, 0.5f));
        for (std::size_t i = 1; i + 1 < knots_.size(); ++i) {
            if ((knots_[i].crossing + 1) % per_span != 0) {
                knots_[i].position = (knots_[i].position * 0.5f) +
                                     ((knots_[i - 1].position + knots_[i + 1].position) * 0.25f);
            }
        }
    }

    // Neighbours cling in flat clumps, which sway, tighten and loosen along their length. Evenly
    // spaced yarns would look like a barcode.
    Vec3f gathered(const YarnRun& run, const Knot& knot, int first, int last) const {
        const float pitch = grid_.pitch[1 - run.axis];
        const float t = static_cast<float>(knot.crossing) * grid_.pitch[run.axis] * 1000;
        const float to_middle =
            (static_cast<float>(first + last) / 2) - static_cast<float>(run.yarn);
        const bool strays = chance(stray, run.yarn, run.axis) < 0.15f;
        const float tightness = 0.55f + (0.3f * wander(cling, first, t / 11));
        // Clumps drift together and apart in their turn, which opens wider gaps.
        const float drift = 3.5f * mottle(sway, t / 32, static_cast<float>(first + last) / 17);
        const float sideways = (to_middle * tightness) + drift +
                               (1.5f * wander(sway, first, t / 17)) +
                               ((strays ? 2.4f : 0.3f) * wander(stray, run.yarn, t / 9)) +
                               (0.2f * wander(kink, run.yarn, t / 2.5f));
        const float upward =
            (1.6f * wander(lift, first, t / 13)) + (0.5f * wander(kink, -run.yarn, t / 5));
        return (knot.across * (sideways * pitch)) +
               (mesh_.blocks[knot.node].normal * (upward * pitch));
    }

    // With no tension to straighten it, the last of a broken yarn curls its own way.
    Vec3f splayed(const YarnRun& run, const Knot& knot, float from_break) const {
        const float curled =
            tail_fan * square(positive_part(splay_length - from_break)) / splay_length;
        return ((knot.across * scatter(splay, run.yarn, 0)) +
                (mesh_.blocks[knot.node].normal * scatter(splay, run.yarn, 1))) *
               curled;
    }

    StrandVertex vertex_at(const YarnRun& run, const Knot& knot) const {
        const Crossing& here = crossing(run, knot.crossing);
        const auto [width, height] = run.axis == 0 ? surface_.weft_section : surface_.warp_section;
        const float left = to_share(remaining(here, run.axis));
        const float t = static_cast<float>(knot.crossing) * grid_.pitch[run.axis] * 1000;
        const float diameter = bulk * grid_.pitch[1 - run.axis] * std::sqrt(width * height * left);
        return {.position = knot.position,
                .tangent = mesh_.blocks[knot.node].direction(run.axis),
                .normal = mesh_.blocks[knot.node].normal,
                .offset = diameter * (0.5f + (0.12f * wander(thick, run.yarn, t / 6))),
                // Neighbours shade one another at a scale too fine for the shadow maps.
                .brightness = 0.88f + (0.26f * scatter(shade, run.yarn, run.axis)) +
                              (0.26f * wander(shade, run.yarn, t / 4)),
                .is_warp = static_cast<float>(run.axis),
                .remaining = left,
                .fading = to_share(here.fading),
                .strain = mesh_.vertices[knot.node].strain};
    }

    // The fibres of a broken end: tufts and bare stretches alternate, or the rim looks like fur.
    // `way` is 1 at the yarn's last crossing and -1 at its first.
    void add_tail(const YarnRun& run, const Knot& knot, float way) {
        const int id = (2 * knot.crossing) + (way > 0 ? 1 : 0);
        const float x = static_cast<float>(run.yarn) * grid_.pitch[1 - run.axis] / tuft_spacing;
        const float y = static_cast<float>(knot.crossing) * grid_.pitch[run.axis] / tuft_spacing;
        const float reach =
            min(-mean_tail * std::log(1 - (0.999f * chance(tail_length, run.yarn, id))) *
                    (1 + (0.9f * mottle(tuft, x, y))),
                longest_tail);
        StrandVertex vertex = points_.back();
        const Vec3f bend =
            ((knot.across * (scatter(fan, run.yarn, id) + (1.5f * mottle(fan, x, y)))) +
             (vertex.normal * (scatter(curl, run.yarn, id) + mottle(curl, x, y)))) *
            tail_fan;
        const Vec3f outward = vertex.tangent * way;
        constexpr std::array opacities = {0.6f, 0.08f};
        for (std::size_t i = 0; i < opacities.size(); ++i) {
            const Vec3f heading = normalized(outward + (bend * (0.6f + static_cast<float>(i))));
            vertex.position += heading * (reach / 2);
            vertex.tangent = heading * way;
            vertex.offset *= 1.4f;  // the fibres spread as they untwist
            vertex.opacity = opacities[i];
            vertex.freedom = 1;
            points_.push_back(vertex);
        }
    }

    void add_strand(const YarnRun& run) {
        const bool inside_before = run.from > grid_.first[run.axis];
        const bool inside_after = run.to < grid_.last[run.axis];
        const bool broken_before = inside_before && !continues(run, run.from - 1);
        const bool broken_after = inside_after && !continues(run, run.to);
        lay_knots(run);

        int first = run.yarn;
        int last = run.yarn;
        while (chance(clump, first, run.axis) > clump_chance) {
            --first;
        }
        while (chance(clump, last + 1, run.axis) > clump_chance) {
            ++last;
        }

        distances_.assign(1, 0);
        for (std::size_t i = 1; i < knots_.size(); ++i) {
            distances_.push_back(distances_.back() +
                                 length(knots_[i].position - knots_[i - 1].position));
        }
        const float total = distances_.back();
        points_.clear();
        for (std::size_t i = 0; i < knots_.size(); ++i) {
            const float from_cloth = min(broken_before ? total : distances_[i],
                                         broken_after ? total : total - distances_[i]);
            StrandVertex vertex = vertex_at(run, knots_[i]);
            vertex.freedom = 1 - std::exp(-from_cloth / gathering);
            const float from_break = min(broken_before ? distances_[i] : splay_length,
                                         broken_after ? total - distances_[i] : splay_length);
            vertex.position +=
                (gathered(run, knots_[i], first, last) + splayed(run, knots_[i], from_break)) *
                vertex.freedom;
            points_.push_back(vertex);
        }
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const Vec3f chord = points_[min(i + 1, points_.size() - 1)].position -
                                points_[max(i, std::size_t{1}) - 1].position;
            points_[i].tangent = normalized(chord + (points_[i].tangent * 1e-6f));
        }

        // An end that runs on into cloth blends into it.
        if (broken_after) {
            add_tail(run, knots_.back(), 1);
        } else if (inside_after) {
            points_.back().opacity = 0.4f;
        }
        std::ranges::reverse(points_);
        if (broken_before) {
            add_tail(run, knots_.front(), -1);
        } else if (inside_before) {
            points_.back().opacity = 0.4f;
        }
        add_strip();
    }

    void add_strip() {
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const auto next = static_cast<std::uint32_t>(strands_.vertices.size());
            if (i > 0) {
                strands_.indices.insert(strands_.indices.end(),
                                        {next - 2, next - 1, next + 1, next - 2, next + 1, next});
            }
            strands_.vertices.push_back(points_[i]);
            strands_.vertices.push_back(points_[i]);
            strands_.vertices.back().offset *= -1;
        }
    }

    const Surface& surface_;
    const Mesh& mesh_;
    YarnGrid grid_;
    // For the strand in hand:
    std::vector<Knot> knots_;
    std::vector<float> distances_;
    std::vector<StrandVertex> points_;
    Strands strands_;
};

}  // namespace

Strands build_strands(const Surface& surface, const Mesh& mesh, std::span<const YarnRun> loose) {
    return StrandBuilder(surface, mesh).build(loose);
}

}  // namespace tatter::render
