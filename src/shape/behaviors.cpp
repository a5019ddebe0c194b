#include "shape/behaviors.hpp"

#include <numbers>

#include "shape/custom.hpp"

namespace tatter::shape {
namespace {

using std::sin;
using std::numbers::pi;

Expansion only(Stack stack) {
    return {std::move(stack), {}, std::nullopt};
}

// A right-angled fold that lays the paper in the plane at `reach` along `angle`.
Fold landing(double angle, double reach, double hinge) {
    return {angle, reach - (2 * hinge / pi), 90, hinge};
}

// Into -reach..reach, as if the two ends were joined.
double wrapped(double value, double reach) {
    return value - (2 * reach * std::floor((value + reach) / (2 * reach)));
}

Vec3d flight_path(const behavior::Flight& flight, double gust, double t) {
    const Vec3d wind = {flight.wind[0], flight.wind[1], flight.wind[2]};
    if (flight.path == behavior::Flight::Path::loop) {
        return flight.range * Vec3d{(wind.x < 0 ? -0.8 : 0.8) * sin(0.35 * t),
                                    0.18 * max(0.2, length(wind)) * sin(0.7 * t),
                                    0.35 * std::cos(0.35 * t)};
    }
    Vec3d at = wind * (0.55 * t * gust);
    if (flight.respawn) {
        at = {wrapped(at.x, flight.range), wrapped(at.y, 0.6 * flight.range),
              wrapped(at.z, flight.range)};
    }
    at.y += 0.08 * gust * sin(1.3 * t);
    return at;
}

struct Expander {
    Outline sheet;
    double t;

    Expansion operator()(const behavior::Peel& o) const {
        const Corner corner = o.corner == Corner::automatic ? Corner::bottom_right : o.corner;
        return only({Curl{corner, o.progress, o.radius + (0.3 * o.progress), 0}});
    }

    Expansion operator()(const behavior::Flip& o) const {
        const double angle = o.spine == Edge::left ? 0 : 180;
        return only({Roll{angle, sheet.width * (0.5 - o.progress), o.radius, 0}});
    }

    Expansion operator()(const behavior::LetterFold& o) const {
        const double hinge = 0.02 + (0.06 * o.crease);
        const double lead = 1.25 * o.progress;
        return only({Fold{270, sheet.height / 6, 165 * min(1.0, lead), hinge, true},
                     Fold{90, sheet.height / 6, 150 * max(0.0, lead - 0.25), 1.6 * hinge, true}});
    }

    Expansion operator()(const behavior::Hang& o) const {
        return only({Bend{0.15 + (0.55 * o.sag), 90},
                     Wave{0.055 * o.wind, 0.45, 0.9 + (0.8 * o.wind), 75, Edge::top}});
    }

    Expansion operator()(const behavior::Fly& o) const {
        return only({Bend{0.25 + o.curve, 0}, Wave{0.07 * o.flutter, 0.7, 1.6, 30, Edge::none}});
    }

    Expansion operator()(const behavior::Fall& o) const {
        return only({Curl{Corner::top_right, 0.4 * o.curl, 0.3, 0},
                     Wave{0.055 * o.flutter, 0.85, 1.3, 60, Edge::none}});
    }

    Expansion operator()(const behavior::Carry& o) const {
        const auto [x, y] = sheet.corner(o.grab == Corner::automatic ? Corner::top_left : o.grab);
        const double away = (x < 0 ? 45 : 135) * (y > 0 ? -1 : 1);
        return only({Bend{(-1.6 * (1 - o.stiffness)) - (0.35 * o.drive), away},
                     Wave{o.flutter * (0.012 + (0.085 * o.drive)), 0.55, 1.4 + (1.8 * o.drive),
                          away, y > 0 ? Edge::top : Edge::bottom}});
    }

    Expansion operator()(const behavior::Flight& o) const {
        Expansion result =
            only({Bend{0.35 + (0.4 * o.tumble), 20},
                  Wave{0.02 + (0.03 * o.gustiness), 0.8, 1.1 + o.gustiness, 35, Edge::none}});
        const double gust =
            1 +
            (o.gustiness * ((0.6 * sin(1.7 * t)) + (0.3 * sin(0.53 * t)) + (0.1 * sin(3.1 * t))));
        result.motion.shift = flight_path(o, gust, t);
        result.motion.shift.y += 0.06 * o.tumble * gust * sin(1.4 * t);
        result.motion.angles =
            o.tumble * Vec3d{0.65 * sin((0.5 * t) + 1), 0.4 * sin(0.23 * t), 0.55 * sin(0.7 * t)};
        return result;
    }

    Expansion operator()(const behavior::Crumple& o) const {
        return only({Crumple{o.progress, 1.5 + (4.5 * o.coarseness), 0.5, o.seed},
                     Bend{0.9 * o.progress * o.ball, 35}});
    }

    Expansion operator()(const behavior::Settle& o) const {
        const double held = o.lift * (1 - (0.55 * o.relax));
        return only({Curl{o.corner, 0.75 * held, 0.34 - (0.14 * held), 11},
                     Wave{0.085 * o.slack * (1 - (0.4 * o.relax)), 1.6, 0, 22, Edge::none}});
    }

    Expansion operator()(const behavior::Ribbon& o) const {
        const double hinge = clamp(sheet.height * (0.035 - (0.027 * o.curl)), 0.02, 0.5);
        const double drop = sheet.height * (0.5 - o.pool);
        const Drape pleats = {0.1 * o.drape, 2.5, 1.5, 0.5, 0.22, Edge::top};
        // The pooled paper rests on the troughs of its pleats.
        const double trough = pleats.amplitude * (1 + (0.6 * pleats.irregular));
        return {{pleats, landing(-90, drop, hinge)}, {}, -drop - trough};
    }

    Expansion operator()(const behavior::Unroll& o) const {
        const double height = sheet.height;
        const bool from_top = o.from == Edge::top;
        const double gap = 0.1 - (0.08 * o.tightness);
        const auto radius_holding = [&](double paper) {
            return sqrt(square(o.core) + (gap * paper / pi));
        };
        const double progress = clamp(o.progress + (0.01 * o.sway * sin(1.5 * t)), 0.0, 1.0);
        const double end = (height / 2) + (2 * radius_holding(height));
        const double boundary = std::lerp(min(o.tail, height) - (height / 2), end, progress);
        const double radius = radius_holding(max(0.0, (height / 2) - boundary));

        Expansion result = only({Roll{from_top ? 90.0 : 270.0, boundary, radius, gap}});
        if (o.floor) {
            const double hinge = clamp(0.035 * height, 0.02, 0.5);
            const double reach = max(*o.floor, radius + hinge) - boundary;
            result.stack.emplace_back(landing(from_top ? -90 : 90, reach, hinge));
            // Paper that rises from a roll at the bottom meets a ceiling, not a ground.
            result.floor = from_top ? std::optional(-reach) : std::nullopt;
        }
        if (o.fixed) {
            result.motion.shift.y = from_top ? end - boundary : boundary - end;
        }
        return result;
    }

    Expansion operator()(const behavior::Custom& o) const {
        return o.type->expand({o.options, sheet, t});
    }
};

}  // namespace

Expansion expand(const Behavior& behavior, const Outline& outline, double time) {
    return std::visit(Expander{outline, time}, behavior);
}

bool follows_clock(const Behavior& behavior) {
    const auto* const unroll = std::get_if<behavior::Unroll>(&behavior);
    const auto* const custom = std::get_if<behavior::Custom>(&behavior);
    return (unroll != nullptr && unroll->sway > 0) ||
           (custom != nullptr && custom->type->follows_clock) ||
           std::holds_alternative<behavior::Flight>(behavior);
}

Expansion expand(Idle idle, double time) {
    const auto swing = [&](double reach, double rate, double phase = 0) {
        return reach * sin((rate * time) + phase);
    };
    Expansion result;
    switch (idle) {
        case Idle::floating:
            result.motion = {{0, swing(0.05, 0.9), 0},
                             {0, swing(0.16, 0.31), swing(0.05, 0.23, 1.2)}};
            break;
        case Idle::tumble:
            result.stack = {Wave{0.02, 0.9, 0.9, 25, Edge::none}};
            result.motion = {{swing(0.14, 0.35), swing(0.07, 1.4), 0},
                             {swing(0.6, 0.5, 1), 0, swing(0.5, 0.7)}};
            break;
        case Idle::dangle:
            result.motion.angles = {swing(0.03, 1.1, 0.7), 0, swing(0.06, 1.5)};
            break;
        case Idle::taped:
            result.stack = {Wave{0.025, 1.2, 0.45, 90, Edge::top}};
            break;
        case Idle::breeze:
            result.stack = {Wave{0.035, 0.5, 1, 20, Edge::none}};
            break;
        case Idle::none:
            break;
    }
    return result;
}

}  // namespace tatter::shape
