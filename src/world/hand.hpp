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
    // By default it tugs at cloth. This one carries or throws something as light as paper.
    static Hand throwing() {
        Hand hand;
        hand.top_speed_ = 12;
        hand.top_acceleration_ = 3000;
        hand.reach_ = 0.05;
        return hand;
    }

    // An aim that moves within the limits is followed exactly.
    void follow(const Vec3d& aim, double step) {
        const double change = top_acceleration_ * step;
        const Vec3d behind = aim_ - position_;
        // The fastest approach from which steps of this length can still stop in time.
        const double braking =
            sqrt((2 * top_acceleration_ * length(behind)) + square(change / 2)) - (change / 2);
        const Vec3d wanted = (aim - aim_) / step + limited(behind / step, braking);
        velocity_ += limited(limited(wanted, top_speed_) - velocity_, change);
        position_ += velocity_ * step;
        aim_ = aim;
    }

    // m by which it may get further ahead of something that hardly resists.
    double reach() const { return reach_; }
    const Vec3d& position() const { return position_; }  // from where it began
    const Vec3d& velocity() const { return velocity_; }

private:
    double top_speed_ = 2.5;        // m/s
    double top_acceleration_ = 60;  // m/s^2
    double reach_ = 0;
    Vec3d aim_;
    Vec3d position_;
    Vec3d velocity_;
};

}  // namespace tatter
