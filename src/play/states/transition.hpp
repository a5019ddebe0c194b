// The way into a state, once it has begun.
#pragma once

#include "math/ease.hpp"
#include "math/soundness.hpp"
#include "scene/state_table.hpp"

namespace tatter {

struct Transition {
    double began = 0;  // s
    double duration = 0;
    Ease ease = {};

    static Transition into(const SheetState& state, double time) {
        return {time, state.duration, Ease::named(state.ease).value_or(Ease())};
    }

    bool is_sound() const {
        return are_sound(began, duration, ease.numbers) && duration >= 0 &&
               ease.curve <= Ease::Curve::steps && ease.end <= Ease::End::in_out &&
               (ease.curve != Ease::Curve::steps || ease.numbers[0] >= 1);
    }
    bool is_over(double time) const { return time - began >= duration - 1e-9; }
    double share(double time) const { return is_over(time) ? 1 : ease((time - began) / duration); }
};

}  // namespace tatter
