#include "strip/roll.hpp"

#include <numbers>

namespace tatter::strip {

using std::numbers::pi;

double Roll::speed() const {
    return clamp(owed_ * radius() / law_.coast, -law_.top_speed, law_.top_speed);
}

double Roll::radius_at(double along) const {
    return std::sqrt(square(law_.core) + law_.thickness * positive_part(law_.length - along) / pi);
}

double Roll::along_at(double angle) const {
    const double pitch = law_.thickness / (2 * pi);
    const double wound = min(angle, (radius() - law_.core) / pitch);
    return paid_ + wound * (radius() - pitch * wound / 2);
}

double Roll::angle_at(double along) const {
    return 2 * (along - paid_) / (radius() + radius_at(along));
}

Vec2 Roll::point_at(double along) const {
    const double angle = angle_at(along);
    return Vec2{std::cos(angle), std::sin(angle)} * radius_at(along);
}

Vec2 Roll::heading_at(double along) const {
    const Vec2 point = point_at(along);
    return normalized(left_of(point) - normalized(point) * (law_.thickness / (2 * pi)));
}

void Roll::coast(double seconds, double least_paid) {
    constexpr double last_nudge = 1e-4;  // radians, taken at once so that the roll comes to rest
    if (owed_ == 0) return;
    const double most = law_.top_speed * seconds / radius();
    const double due = abs(owed_) < last_nudge ? owed_ : -owed_ * std::expm1(-seconds / law_.coast);
    const double angle = clamp(due, -most, most);
    owed_ -= angle;
    const double next = along_at(angle);
    if (angle > 0 ? next >= law_.most_paid : next <= least_paid) {
        set(angle > 0 ? law_.most_paid : min(least_paid, paid_));
    } else {
        paid_ = next;
    }
}

void Roll::draw(double paper, double seconds) {
    paid_ += paper;
    owed_ += paper / seconds / radius() * law_.coast;
    if (empty()) set(law_.most_paid);
}

void Roll::set(double paid) {
    paid_ = paid;
    owed_ = 0;
}

}  // namespace tatter::strip
