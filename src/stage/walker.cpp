#include "stage/walker.hpp"

#include <cmath>

namespace tatter::stage {
namespace {

constexpr double fastest = 6;        // m/s toward a goal
constexpr double response = 5;       // 1/s, critically damped
constexpr double smoothing = 0.12;   // s over which the host's moves are read as a speed
constexpr double longest_move = 2;   // m in a step; more is a cut
constexpr double slowest = 1e-3;     // m/s, and m from a goal
constexpr double dip_seconds = 0.8;  // each way
constexpr double key_pace = 1.6;     // in the figure's speeds

double kept_on(const GroundPath& path, double distance) {
    return path.closed() ? distance : clamp(distance, 0.0, path.length());
}

bool on_the_clock(const Walker& walker, const StageSpec& spec) {
    return !spec.progress && !walker.goal && spec.motion.autoplay;
}

double nearest_lap(double to, double from, const GroundPath& path) {
    return path.closed() ? from + std::remainder(to - from, path.length()) : kept_on(path, to);
}

}  // namespace

Walker Walker::at_start(const StageSpec& spec, const GroundPath& path) {
    Walker walker;
    walker.distance = walker.stepped = spec.progress.value_or(spec.motion.start) * path.length();
    walker.speed = on_the_clock(walker, spec) ? spec.figure.speed : 0;
    return walker;
}

void Walker::obey(const StageSpec& spec, const GroundPath& path) {
    if (spec.progress) distance = nearest_lap(*spec.progress * path.length(), distance, path);
    distance = kept_on(path, distance);
    if (goal) goal = kept_on(path, *goal);
    if (!spec.progress && spec.motion.steerable) return;
    goal.reset();
    pace = 0;
}

void Walker::head_for(double to, const GroundPath& path) {
    goal = nearest_lap(to, distance, path);
}

void Walker::head_on(double by, const GroundPath& path) {
    goal = kept_on(path, goal.value_or(distance) + by);
}

void Walker::set_pace(double held, const GroundPath& path) {
    // The nearest goal at which the spring stops without turning back.
    if (pace != 0 && held == 0) goal = kept_on(path, distance + (speed / response));
    pace = held;
}

void Walker::step(const StageSpec& spec, const GroundPath& path, double seconds) {
    if (pace != 0) {
        // A spring holds this speed with its goal this far ahead.
        const double wanted = pace * key_pace * max(spec.figure.speed, 0.5);
        goal = kept_on(path, distance + (2 * wanted / response));
    }
    if (goal) {
        // Backward Euler, which is steady at any step.
        const double pull = square(response) * (*goal - distance) * seconds;
        speed = clamp((speed + pull) / square(1 + (response * seconds)), -fastest, fastest);
        distance = kept_on(path, distance + (speed * seconds));
        if (abs(speed) < slowest && abs(*goal - distance) < slowest) {
            distance = *goal;
            speed = 0;
        }
    } else if (on_the_clock(*this, spec)) {
        speed = spec.figure.speed;
        distance += speed * seconds;
        if (!path.closed() && distance >= path.length()) {
            looped = spec.motion.loop;
            distance = looped ? std::fmod(distance, path.length()) : path.length();
            speed = looped ? speed : 0;
        }
    } else {
        const double move = abs(distance - stepped) < longest_move ? distance - stepped : 0;
        speed += ((move / seconds) - speed) * (1 - std::exp(-seconds / smoothing));
        if (abs(speed) < slowest) speed = 0;
    }
    stepped = distance;
}

bool Walker::still(const StageSpec& spec, const GroundPath& path) const {
    if (speed != 0 || distance != stepped || pace != 0) return false;
    if (goal) return *goal == distance;
    const bool arrived = !path.closed() && !spec.motion.loop && distance >= path.length();
    return !on_the_clock(*this, spec) || spec.figure.speed == 0 || arrived;
}

double Walker::progress(const GroundPath& path) const {
    const double share = distance / path.length();
    return path.closed() ? share - std::floor(share) : share;
}

double Walker::daylight(const StageSpec& spec, const GroundPath& path) const {
    const double dip = min(dip_seconds * spec.figure.speed, path.length() / 4);
    if (!on_the_clock(*this, spec) || path.closed() || !spec.motion.loop || dip == 0) return 1;
    return smoothstep(0.0, dip, path.length() - distance) *
           (looped ? smoothstep(0.0, dip, distance) : 1);
}

}  // namespace tatter::stage
