#include "strip/curve.hpp"

#include <numbers>

namespace tatter::strip {

Arc::Arc(const Strip& strip, int segment) {
    const Nodes& nodes = strip.nodes();
    const Measures& m = strip.measures();
    const Node& a = nodes[segment];
    const Node& b = nodes[segment + 1];
    const Vec2 edge = b.at - a.at;

    // A torn end was drawn back to make room for its thickness. The paper reaches all the way.
    const double spacing = m.chain.spacing;
    from_ = std::round(a.along / spacing) * spacing;
    to_ = from_ + spacing;
    start_ = a.at + edge * ((from_ - a.along) / (b.along - a.along));
    chord_ = edge * (spacing / (b.along - a.along));

    std::optional<double> leaving;
    std::optional<double> arriving;
    if (segment > 0 && nodes[segment - 1].joined && !a.perforated)
        leaving = angle_between(edge, a.at - nodes[segment - 1].at) / 2;
    if (&b == &nodes.back()) {
        arriving = angle_between(edge, strip.roll().heading_at(b.along));
    } else if (b.joined && !b.perforated) {
        arriving = angle_between(edge, nodes[segment + 2].at - b.at) / 2;
    }
    // A cubic is straight at an end whose slope is minus half the other's.
    leaving_ = leaving.value_or(-arriving.value_or(0) / 2);
    arriving_ = arriving.value_or(-leaving.value_or(0) / 2);
    steepest_ = min(1.6 * m.chain.thickness / spacing, 0.8);
    // In a hairpin it must also keep to its own side of the wedge.
    const auto keep_clear_of = [&](Vec2 other) {
        steepest_ = min(steepest_, (std::numbers::pi - abs(angle_between(edge, other))) / 3);
    };
    if (segment > 0 && nodes[segment - 1].joined) keep_clear_of(a.at - nodes[segment - 1].at);
    if (b.joined) keep_clear_of(nodes[segment + 2].at - b.at);
    lowest_ = Contacts::give * m.chain.thickness / 2 - m.drop;
}

CurvePoint Arc::point(double share) const {
    const double rest = 1 - share;
    const double bulge = share * rest *
                         (rest * clamp(leaving_, -steepest_, steepest_) -
                          share * clamp(arriving_, -steepest_, steepest_));
    const double angle = rest * (1 - 3 * share) * leaving_ + share * (3 * share - 2) * arriving_;
    const Vec2 at = start_ + chord_ * share + left_of(chord_) * bulge;
    return {{at.x, max(at.y, lowest_)},
            normalized(chord_ * std::cos(angle) + left_of(chord_) * std::sin(angle)),
            std::lerp(from_, to_, share)};
}

Vec2 place_of(const Strip& strip, double along) {
    const std::optional<Spot> spot = strip.spot_at(along);
    if (!spot) return strip.roll().point_at(along);
    const Arc arc(strip, spot->segment);
    return arc.point((along - arc.from()) / (arc.to() - arc.from())).at;
}

}  // namespace tatter::strip
