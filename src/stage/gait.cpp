#include "stage/gait.hpp"

#include <cmath>
#include <numbers>

#include "math/rotation.hpp"

namespace tatter::stage {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr Vec3d up = {0, 1, 0};

// In heights, after Drillis and Contini (1966).
constexpr double ankle_height = 0.039;
constexpr double leg_bone = 0.2455;  // the thigh, and again the shank
constexpr double trunk = 0.288;
constexpr double upper_arm = 0.172;
constexpr double forearm = 0.146;
constexpr double half_hips = 0.05;
constexpr double half_shoulders = 0.097;
constexpr double half_track = 0.034;
// Along the sole, from under the ankle.
constexpr double to_heel = -0.03;
constexpr double to_ball = 0.08;
constexpr double toe_length = 0.04;

struct Style {
    double step = 0;    // m
    double stance = 0;  // share of a cycle for which a foot is down
    double lift = 0;    // of a swinging foot, in heights
    double bob = 0;     // of the pelvis, in heights
    double lowest = 0;  // the share of a cycle at which the pelvis is
    double lean = 0;    // rad
    double elbow = 0;   // rad
    double strike = 0;  // rad by which the toe is up as the heel lands
};

Style style_of(const FigureSpec& figure, const GroundPath& path) {
    // People break into a run at a Froude number of about a half.
    const double leg = ((2 * leg_bone) + ankle_height) * figure.height;
    const bool runs = figure.gait == Gait::run ||
                      (figure.gait == Gait::automatic && square(figure.speed) > 0.5 * 9.81 * leg);
    const double step = figure.stride * figure.height;
    Style style = runs ? Style{1.5 * step, 0.36, 0.15, 0.04, 0.18, 0.16, 1.45, 0.12}
                       : Style{step, 0.6, 0.035, 0.026, 0.03, 0.04, 0.25, 0.3};
    // A lap takes a whole number of cycles.
    if (path.closed())
        style.step = path.length() / (2 * max(1.0, std::round(path.length() / (2 * style.step))));
    return style;
}

Vec3d mixed(const Vec3d& a, const Vec3d& b, double share) {
    return a + ((b - a) * share);
}

// A foot, by the place on the ground under its ankle when it lies flat. It rolls over its heel
// while `pitch` is above 0, and over its ball below.
Leg foot_on(const PathPlace& print, double pitch, double height) {
    const Vec3d along = (print.ahead * std::cos(pitch)) + (up * std::sin(pitch));
    const Vec3d rising = (up * std::cos(pitch)) - (print.ahead * std::sin(pitch));
    const double pivot = pitch > 0 ? to_heel : to_ball;
    const auto sole = [&](double at) {
        return print.position + (((print.ahead * pivot) + (along * (at - pivot))) * height);
    };
    Leg leg;
    leg.heel = sole(to_heel);
    leg.ball = sole(to_ball);
    leg.toe = leg.ball + ((pitch > 0 ? along : print.ahead) * (toe_length * height));
    leg.ankle = sole(0) + (rising * (ankle_height * height));
    return leg;
}

// `cycle` is whole at each landing. `side` is -1 for the left foot and 1 for the right.
Leg foot_at(const GroundPath& path, const Style& style, double height, double cycle, double side,
            double lively) {
    constexpr double push_off = -0.95;  // rad
    const double landings = std::floor(cycle);
    const double phase = cycle - landings;
    const double swung = positive_part(phase - style.stance) / (1 - style.stance);
    const double carried = smoothstep(0.0, 1.0, swung);
    // A foot lands nearer the body than it leaves it.
    PathPlace print = path.at(
        style.step * ((2 * (landings + carried)) - (side > 0 ? 1 : 0) + (0.7 * style.stance)));
    print.position += print.right() * (side * half_track * height);
    print.position.y = lively * style.lift * height * std::sin(full_turn / 2 * std::sqrt(swung));

    const double stood = phase / style.stance;
    const double pitch = swung > 0 ? std::lerp(push_off, style.strike, smoothstep(0.1, 0.95, swung))
                                   : (style.strike * (1 - smoothstep(0.0, 0.2, stood))) +
                                         (push_off * square(positive_part(stood - 0.45) / 0.55));
    return foot_on(print, pitch * (swung > 0 ? std::lerp(abs(1 - (2 * swung)), 1.0, lively) : 1),
                   height);
}

// Bent forward, by as much as two bones of this length need.
Vec3d knee_between(const Vec3d& hip, const Vec3d& ankle, const Vec3d& ahead, double bone) {
    const Vec3d axis = normalized(ankle - hip);
    const double out = std::sqrt(positive_part(square(bone) - square(length(ankle - hip) / 2)));
    return mixed(hip, ankle, 0.5) + (normalized(ahead - (axis * dot(axis, ahead))) * out);
}

Arm arm_from(const Vec3d& shoulder, const Vec3d& ahead, const Vec3d& outward, double swing,
             double bend, double height) {
    const auto hanging = [&](double angle, double splay) {
        return normalized((ahead * std::sin(angle)) - (up * std::cos(angle)) + (outward * splay));
    };
    const Vec3d elbow = shoulder + (hanging(swing - (0.25 * bend), 0.13) * (upper_arm * height));
    return {shoulder, elbow, elbow + (hanging(swing + (0.75 * bend), 0.03) * (forearm * height))};
}

}  // namespace

Skeleton skeleton_at(const FigureSpec& figure, const GroundPath& path, double distance,
                     double speed) {
    const Style style = style_of(figure, path);
    const double height = figure.height;
    const double lively = smoothstep(0.0, 0.3, abs(speed));
    const double cycle = distance / (2 * style.step);  // whole as the left heel lands
    const double left_leads = std::cos(full_turn * cycle);
    const PathPlace place = path.at(distance);
    const Vec3d right = place.right();
    const auto across = [&](double twist) {
        return (right * std::cos(twist)) - (place.ahead * std::sin(twist));
    };

    Skeleton skeleton;
    skeleton.height = height;
    skeleton.ahead = place.ahead;
    const double reach = 0.997 * 2 * leg_bone * height;
    const double dip = (1 + std::cos(2 * full_turn * (cycle - style.lowest))) / 2;
    skeleton.pelvis = place.position - (right * (0.011 * height * std::sin(full_turn * cycle)));
    skeleton.pelvis.y = reach + ((ankle_height - (style.bob * dip)) * height);
    for (const int i : {0, 1}) {
        const double side = (2 * i) - 1;
        Leg& leg = skeleton.legs[i];
        leg = foot_at(path, style, height, cycle + (0.5 * i), side, lively);
        leg.hip = skeleton.pelvis + (across(0.1 * left_leads) * (side * half_hips * height));
        const double apart = square(leg.hip.x - leg.ankle.x) + square(leg.hip.z - leg.ankle.z);
        skeleton.pelvis.y =
            min(skeleton.pelvis.y, leg.ankle.y + std::sqrt(positive_part(square(reach) - apart)));
    }

    const Vec3d spine = (up * std::cos(style.lean)) + (place.ahead * std::sin(style.lean));
    skeleton.neck = skeleton.pelvis + (spine * (trunk * height));
    skeleton.head = skeleton.neck + (((up * 0.108) + (place.ahead * 0.014)) * height);
    const double swing = figure.swing * left_leads * std::lerp(0.3, 1.0, lively);
    for (const int i : {0, 1}) {
        const double side = (2 * i) - 1;
        Leg& leg = skeleton.legs[i];
        leg.hip.y = skeleton.pelvis.y;
        leg.knee = knee_between(leg.hip, leg.ankle, place.ahead, leg_bone * height);
        // Each arm goes with the other leg, and bends more on its way forward.
        const double angle = side * swing * (0.26 + (0.2 * style.elbow));
        const Vec3d shoulder =
            skeleton.neck +
            (((across(-0.09 * swing) * (side * half_shoulders)) - (up * 0.022)) * height);
        skeleton.arms[i] = arm_from(shoulder, place.ahead, right * side, angle,
                                    style.elbow + (0.35 * (angle + 0.2)), height);
    }
    return skeleton;
}

}  // namespace tatter::stage
