#include "play/states/carried.hpp"

#include "shape/handles.hpp"

namespace tatter {

Carried::Carried(const Place& place, const Vec3d& grip)
    : place_(place),
      level_(place.turn),
      grip_((grip - place.position) * place.turn),
      aim_(grip),
      hand_(grip) {}

void Carried::aim_at(const Vec3d& point, const Vec3d& toward_viewer) {
    aim_ = point;
    toward_viewer_ = toward_viewer;
    moving_ = true;
}

Place Carried::aimed_place() const {
    return {aim_ - (level_ * grip_), level_, place_.scale, 1};
}

void Carried::set_out(Leg leg, const Transition& transition) {
    place_ = away();
    leg_ = leg;
    transition_ = transition;
    share_ = 0;
    moving_ = true;
}

void Carried::land(const Place& goal, const Transition& transition) {
    set_out(Leg::landing, transition);
    goal_ = goal;
}

void Carried::go_home(const Transition& transition) {
    if (leg_ != Leg::returning) set_out(Leg::returning, transition);
}

void Carried::follow_hand(const SheetSpec& sheet, double step) {
    constexpr double response = 0.04;  // s
    constexpr double lift = 0.15;      // of the sheet's shorter side
    constexpr shape::behavior::Carry usual = {.lag = 0.15};
    const double taken = 1 - std::exp(-step / response);
    const Vec3d goal =
        aim_ + (toward_viewer_ * (lift * place_.scale * min(sheet.size[0], sheet.size[1])));
    const Vec3d move = (goal - hand_) * taken;
    hand_ += move;
    const auto* const carry = sheet.shape.behavior
                                  ? std::get_if<shape::behavior::Carry>(&*sheet.shape.behavior)
                                  : nullptr;
    yaw_ = shape::trailing_yaw(carry != nullptr ? *carry : usual, yaw_,
                               (move * level_).x / step / sheet.unit, step);
    // The edge that the yaw lowers must not dip into what lies below.
    const double dip = positive_part((place_.scale * sheet.size[0] / 2 * abs(std::sin(yaw_))) -
                                     (grip_.x * std::sin(yaw_)));
    place_.turn = level_ * rotation_about(1, yaw_);
    place_.position = hand_ - (place_.turn * grip_) + (toward_viewer_ * dip);
    place_.bias += (1 - place_.bias) * taken;
    moving_ = length(goal - hand_) > 1e-6 || abs(yaw_) > 1e-4;
}

bool Carried::advance(const SheetSpec& sheet, double time, double step) {
    if (!moving_) return false;
    if (leg_ == Leg::held) {
        follow_hand(sheet, step);
    } else {
        share_ = transition_.share(time);
        moving_ = !transition_.is_over(time);
    }
    return true;
}

}  // namespace tatter
