#include "strip/surface.hpp"

#include <numbers>

#include "strip/curve.hpp"

namespace tatter::strip {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr int sides = 96;              // of a turn
constexpr double wraps_drawn = 1.125;  // the rest is hidden
constexpr int most_bands = 16;         // on an end; past that, a band stands for several wraps
constexpr double groove_slope = 0.3;

class Builder {
public:
    Builder(const Strip& strip, const Placement& placement, PaperSurface& surface)
        : strip_(strip),
          roll_(strip.roll()),
          m_(strip.measures()),
          placement_(placement),
          surface_(surface),
          exit_(strip.nodes().back().along),
          exit_angle_(roll_.angle_at(exit_)) {}

    void add_free_paper();
    void add_outer_wrap();
    void add_end(double side);
    void add_tube();
    void add_perforations();

private:
    PaperVertex& add_vertex(double across, Vec2 at, const Vec3d& normal, const Vec3d& tangent,
                            double along);
    void join_rows();
    void add_row(const CurvePoint& point, bool joined, double to_tear = 1);
    float sheet_y(double along) const { return static_cast<float>(along - m_.roll.length / 2); }
    double spiral(double angle) const {
        return max(roll_.radius() - m_.roll.thickness * angle / full_turn, m_.roll.core);
    }
    double bore() const { return 0.93 * m_.roll.core; }
    double angle_of(int side) const { return exit_angle_ + full_turn * side / sides; }

    const Strip& strip_;
    const Roll& roll_;
    const Measures& m_;
    const Placement& placement_;
    PaperSurface& surface_;
    double exit_;  // `along` where the spiral begins
    double exit_angle_;
};

Vec2 outward_at(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

PaperVertex& Builder::add_vertex(double across, Vec2 at, const Vec3d& normal, const Vec3d& tangent,
                                 double along) {
    PaperVertex& vertex = surface_.vertices.emplace_back();
    vertex.position = vec_cast<float>(placement_.point(across, at));
    vertex.normal = vec_cast<float>(normal);
    vertex.tangent = vec_cast<float>(tangent);
    vertex.at = {static_cast<float>(std::copysign(m_.width / 2, across)), sheet_y(along)};
    return vertex;
}

// The last four vertices are two rows, each from left to right, and the later row is above.
void Builder::join_rows() {
    const auto first = static_cast<std::uint32_t>(surface_.vertices.size() - 4);
    surface_.triangles.push_back({first, first + 1, first + 3});
    surface_.triangles.push_back({first, first + 3, first + 2});
}

void Builder::add_row(const CurvePoint& point, bool joined, double to_tear) {
    const Vec3d normal = placement_.direction(0, -left_of(point.heading));
    for (const double across : {-m_.width / 2, m_.width / 2}) {
        add_vertex(across, point.at, normal, placement_.direction(1, {}), point.along).to_tear =
            static_cast<float>(to_tear);
    }
    if (joined) join_rows();
}

void Builder::add_free_paper() {
    constexpr double finest_turn = 0.08;  // radians from one row to the next
    const Nodes& nodes = strip_.nodes();
    const int last = static_cast<int>(nodes.size()) - 1;
    for (int i = 0; i < last; ++i) {
        if (!nodes[i].joined) continue;
        const Arc arc(strip_, i);
        const bool torn_before = i > 0 && !nodes[i - 1].joined;
        const bool torn_after = i + 1 < last && !nodes[i + 1].joined;
        const bool fresh = i == 0 || torn_before || nodes[i].perforated;
        const int parts = static_cast<int>(clamp(std::ceil(arc.turning() / finest_turn), 1.0, 8.0));
        // Beside a tear the segment has rows of its own, on which the distance to it is exact.
        const bool torn = torn_before || torn_after;
        const bool after_torn = i > 1 && !torn_before && !nodes[i - 2].joined;
        for (int k = fresh || torn || after_torn ? 0 : 1; k <= parts; ++k) {
            const CurvePoint point = arc.point(static_cast<double>(k) / parts);
            add_row(point, k > 0,
                    min(torn_before ? point.along - arc.from() : 1.0,
                        torn_after ? arc.to() - point.along : 1.0));
        }
    }
}

void Builder::add_outer_wrap() {
    // It starts where the chain ends, so that there is never a gap.
    add_row({strip_.nodes().back().at, roll_.heading_at(exit_), exit_}, false);
    for (int side = 1; side <= wraps_drawn * sides; ++side) {
        const double angle = angle_of(side);
        const Vec2 outward = outward_at(angle);
        add_row({outward * spiral(angle), left_of(outward), roll_.along_at(angle)}, true);
    }
}

// Each band of the spiral is a low ridge, so that the end is solid and yet shows its winding.
void Builder::add_end(double side) {
    const double turns = (spiral(exit_angle_) - m_.roll.core) / m_.roll.thickness;
    const double stride = max(std::ceil(turns / most_bands), 1.0) * full_turn;
    const double height =
        groove_slope * min(m_.roll.thickness * stride / full_turn, m_.width / 8) / 4;

    // Between two curves, each given as an angle further in; the last is the tube's bore.
    const auto add_band = [&](double outer, std::optional<double> inner, double lean) {
        for (int k = 0; k <= sides; ++k) {
            const Vec2 outward = outward_at(angle_of(k));
            const auto add = [&](bool is_outer) {
                const double angle = angle_of(k) + (is_outer ? outer : inner.value_or(outer));
                const double radius = is_outer || inner ? spiral(angle) : bore();
                const bool crest = is_outer ? lean < 0 : lean > 0;
                const double slope = crest ? 0 : lean * groove_slope;
                const double rise = crest ? min(height, groove_slope * (radius - m_.roll.core)) : 0;
                add_vertex(side * (m_.width / 2 + rise), outward * radius,
                           normalized(placement_.direction(side, outward * slope)),
                           normalized(placement_.direction(-side * slope, outward)),
                           roll_.along_at(angle));
            };
            add(side > 0);
            add(side < 0);
            if (k > 0) join_rows();
        }
    };
    const int bands = static_cast<int>(std::ceil(turns * full_turn / stride));
    for (int band = 0; band < bands; ++band) {
        add_band(band * stride, (band + 0.5) * stride, 1);
        add_band((band + 0.5) * stride, (band + 1) * stride, -1);
    }
    add_band(bands * stride, std::nullopt, 0);
}

void Builder::add_tube() {
    for (int side = 0; side <= sides; ++side) {
        const Vec2 outward = outward_at(angle_of(-side));
        add_row({outward * bore(), -left_of(outward), m_.roll.length}, side > 0);
    }
}

// From the outer wrap toward the tip.
void Builder::add_perforations() {
    const double panel = m_.panel_nodes * m_.chain.spacing;
    const auto half = static_cast<float>(m_.width / 2);
    const auto add = [&](double along, double fold) {
        const float y = sheet_y(along);
        if (fold != 0) surface_.creases.push_back({{0, 1}, y, static_cast<float>(fold)});
        surface_.perforations.push_back({{-half, y}, {half, y}, half / 14, 0.45f});
    };
    const double hidden =
        min(roll_.along_at(exit_angle_ + full_turn), m_.roll.length - panel / 1e6);
    for (int k = static_cast<int>(hidden / panel); k * panel > exit_ + m_.chain.spacing / 2; --k)
        add(k * panel, m_.kink_at(k) / full_turn);
    for (auto node = strip_.nodes().rbegin(); node != strip_.nodes().rend(); ++node) {
        if (node->perforated) add(node->along, node->kink / full_turn);
    }
}

}  // namespace

void build_surface(const Strip& strip, const Placement& placement, PaperSurface& surface) {
    surface.vertices.clear();
    surface.triangles.clear();
    surface.creases.clear();
    surface.perforations.clear();
    surface.floor.reset();
    if (placement.upright())
        surface.floor = static_cast<float>(placement.point(0, {0, -strip.measures().drop}).y);

    Builder builder(strip, placement, surface);
    builder.add_free_paper();
    builder.add_outer_wrap();
    builder.add_end(1);
    builder.add_end(-1);
    builder.add_tube();
    builder.add_perforations();
}

}  // namespace tatter::strip
