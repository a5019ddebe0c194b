// A hand that follows its aim as fast as a real one could.
#pragma once

#include "math/vec.hpp"

namespace tatter {

inline Vec3d limited(const Vec3d& v, double most) {
    const double size = length(v);
    return size > most ? v * (most / size) : v;
}

class Hand {
public:
    static constexpr double top_speed = 2.5;        // m/s
    static constexpr double top_acceleration = 60;  // m/s^2

    // An aim that moves within the limits is followed exactly.
    void follow(const Vec3d& aim, double step) {
        const double change = top_acceleration * step;
        const Vec3d behind = aim_ - position_;
        // The fastest approach from which steps of this length can still stop in time.
        const double braking =
            sqrt((2 * top_acceleration * length(behind)) + square(change / 2)) - (change / 2);
        const Vec3d wanted = (aim - aim_) / step + limited(behind / step, braking);
        velocity_ += limited(limited(wanted, top_speed) - velocity_, change);
        position_ += velocity_ * step;
        aim_ = aim;
    }

    const Vec3d& position() const { return position_; }  // from where it began
    const Vec3d& velocity() const { return velocity_; }

private:
    Vec3d aim_;
    Vec3d position_;
    Vec3d velocity_;
};

}  // namespace tatter
