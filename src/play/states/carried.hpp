// A posed sheet that has been picked up: in the hand, on its way down or back, or left somewhere.
#pragma once

#include "field/place.hpp"
#include "play/states/transition.hpp"

namespace tatter {

class Carried {
public:
    Carried() = default;
    // `grip` is the point of the world by which it is taken.
    Carried(const Place& place, const Vec3d& grip);

    // `toward_viewer` is the way in which it is lifted clear of what it passes over.
    void aim_at(const Vec3d& point, const Vec3d& toward_viewer);
    // Where it would lie if the hand got to its aim, and put it down.
    Place aimed_place() const;
    void land(const Place& goal, const Transition& transition);
    void go_home(const Transition& transition);

    // Over a step that ends at `time`. `sheet` is as it now is. Returns whether it moved.
    bool advance(const SheetSpec& sheet, double time, double step);
    bool is_moving() const { return moving_; }
    bool is_home() const { return leg_ == Leg::returning && !moving_; }

    // It is this share of the way from its home to `away`.
    double hold() const { return leg_ == Leg::returning ? 1 - share_ : 1; }
    Place away() const { return leg_ == Leg::landing ? between(place_, goal_, share_) : place_; }

    bool is_sound() const {
        return leg_ <= Leg::returning && has_sound_doubles(place_) && has_sound_doubles(goal_) &&
               are_sound(moving_, level_, grip_, aim_, toward_viewer_, hand_, yaw_, transition_,
                         share_);
    }

private:
    enum class Leg : std::uint8_t { held, landing, returning };

    void follow_hand(const SheetSpec& sheet, double step);
    void set_out(Leg leg, const Transition& transition);

    Leg leg_ = Leg::held;
    bool moving_ = true;
    Place place_;  // in the hand, or as it left it
    Mat3d level_;  // its turn when it was picked up
    Vec3d grip_;   // from its centre, along its own axes
    Vec3d aim_;
    Vec3d toward_viewer_;
    Vec3d hand_;
    double yaw_ = 0;  // radians
    Place goal_;
    Transition transition_;
    double share_ = 0;
};

}  // namespace tatter
