#include "io/gltf/paper_frames.hpp"

#include <algorithm>

namespace tatter::gltf {
namespace {

constexpr float band_reach = 3.5e-3f;  // m from a tear, within which paper may be pale
constexpr float near_enough = 1e-4f;   // m

float doubled_area(SheetPoint a, SheetPoint b, SheetPoint c) {
    return ((b[0] - a[0]) * (c[1] - a[1])) - ((b[1] - a[1]) * (c[0] - a[0]));
}

}  // namespace

void add_frame(std::vector<PaperFrame>& frames, const PaperSurface& paper) {
    PaperFrame frame;
    if (!frames.empty()) frame.layout = frames.back().layout;
    if (!frame.layout || frame.layout->triangles != paper.triangles ||
        !std::ranges::equal(frame.layout->vertices, paper.vertices, {}, &PaperVertex::at,
                            &PaperVertex::at))
        frame.layout = std::make_shared<PaperSurface>(paper);
    frame.pose.reserve(paper.vertices.size());
    frame.harm.reserve(paper.vertices.size());
    for (const PaperVertex& vertex : paper.vertices) {
        frame.pose.push_back({vertex.position, vertex.normal});
        frame.harm.push_back(positive_part(1 - (vertex.to_tear / band_reach)) +
                             smoothstep(0.02f, 0.5f, vertex.crumpled));
    }
    frames.push_back(std::move(frame));
}

Point Found::on(const PaperFrame& frame) const {
    Point sum;
    for (int i = 0; i < 3; ++i) {
        sum.position += frame.pose[spot.corners[i]].position * spot.weights[i];
        sum.normal += frame.pose[spot.corners[i]].normal * spot.weights[i];
    }
    return {sum.position, normalized(sum.normal)};
}

float Found::harm(const PaperFrame& frame) const {
    float sum = 0;
    for (int i = 0; i < 3; ++i) sum += frame.harm[spot.corners[i]] * spot.weights[i];
    return sum;
}

Found find(const render::Chart& chart, const PaperSurface& layout, const Mark& mark) {
    const std::optional<render::Spot> spot = chart.locate(mark.beside);
    if (!spot) return {};
    const SheetPoint reached = spot->on(layout).at;
    Found found = {*spot, abs(reached[0] - mark.beside[0]) + abs(reached[1] - mark.beside[1]) <
                              near_enough + (1e-6f * abs(reached[1]))};
    // The triangle is carried on to the point itself, so that a crack closes exactly.
    const auto corner = [&](int i) { return layout.vertices[spot->corners[i]].at; };
    const float whole = doubled_area(corner(0), corner(1), corner(2));
    const float second = doubled_area(corner(0), mark.at, corner(2)) / whole;
    const float third = doubled_area(corner(0), corner(1), mark.at) / whole;
    if (found.there && abs(second) + abs(third) < 4)
        found.spot.weights = {1 - second - third, second, third};
    return found;
}

const std::vector<Found>& Follower::in(const PaperFrame& frame) {
    if (layout_ != frame.layout.get()) {
        layout_ = frame.layout.get();
        const render::Chart chart(*layout_, size_);
        found_.clear();
        for (const Mark& mark : marks_) found_.push_back(find(chart, *layout_, mark));
    }
    return found_;
}

}  // namespace tatter::gltf
