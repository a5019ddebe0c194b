#include "shape/player.hpp"

#include <algorithm>

#include "math/archive.hpp"
#include "shape/custom.hpp"

namespace tatter::shape {

Player::Player(ShapeSpec spec, const Outline& outline, double takes_set)
    : spec_(std::move(spec)),
      outline_(outline),
      memory_(spec_.memory.creases, spec_.memory.set.value_or(takes_set), outline) {
    if (spec_.deformers) {
        spec_.behavior.reset();
        for (const StackEntry& entry : *spec_.deformers) {
            if (entry.enabled) {
                now_.stack.push_back(entry.deformer);
            }
        }
    }
    advance_to(0);
}

void Player::advance_to(double time) {
    constexpr double rounding = 1e-6;  // ten steps of 1/120 s reach the second drawing
    time_ = spec_.on_twos ? std::floor((12 * time) + rounding) / 12 : time;
    expand_behavior();
    memory_.record(now_.stack);
}

void Player::take_over(const Player& old, double time) {
    memory_.take_over(old.memory_);
    advance_to(time);
}

void Player::keep(Archive& archive) {
    archive.keep(time_, memory_);
    expand_behavior();
}

void Player::expand_behavior() {
    if (spec_.behavior) {
        const double progress =
            played_progress(*spec_.behavior, spec_.play ? time_ : 0, spec_.on_twos);
        now_ = expand(with_progress(*spec_.behavior, progress), outline_, time_);
    }
}

Moment Player::moment_of(const Expansion& expansion) const {
    const Expansion idle = expand(spec_.idle, time_);
    auto [stack, marks] = memory_.apply(expansion.stack, time_);
    stack.insert(stack.end(), idle.stack.begin(), idle.stack.end());
    const Vec3d shift = expansion.motion.shift + idle.motion.shift;
    const bool aloft =
        spec_.idle == Idle::floating || spec_.idle == Idle::tumble || spec_.idle == Idle::dangle;
    return {std::move(stack),
            time_,
            std::move(marks),
            euler_rotation(expansion.motion.angles + idle.motion.angles),
            shift,
            expansion.floor && !aloft ? std::optional(*expansion.floor + shift.y) : std::nullopt};
}

Moment Player::moment() const {
    return moment_of(now_);
}

bool Player::is_still() const {
    const auto travels = [](const Deformer& deformer) {
        if (const auto* const custom = std::get_if<Custom>(&deformer)) {
            return custom->type->follows_clock;
        }
        const auto* const wave = std::get_if<Wave>(&deformer);
        return wave != nullptr && wave->speed != 0 && wave->amplitude != 0;
    };
    const bool plays = spec_.behavior && (follows_clock(*spec_.behavior) ||
                                          (spec_.play && loop_seconds(*spec_.behavior) > 0));
    return spec_.idle == Idle::none && !plays && std::ranges::none_of(now_.stack, travels);
}

std::vector<Stack> Player::stages() const {
    std::vector<Stack> stacks = {moment().stack};
    if (spec_.behavior) {
        for (const double progress : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            stacks.push_back(
                moment_of(expand(with_progress(*spec_.behavior, progress), outline_, 0)).stack);
        }
    }
    return stacks;
}

}  // namespace tatter::shape
