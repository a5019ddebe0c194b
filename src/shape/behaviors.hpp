// The twelve behaviors: how each plays, and the stack and the motion that it stands for.
#pragma once

#include <optional>

#include "math/vec.hpp"
#include "shape/options.hpp"
#include "shape/outline.hpp"

namespace tatter::shape {

// Of the whole sheet. The motions of a behavior and of an idle preset add up.
struct Motion {
    Vec3d shift;   // in the sheet's unit
    Vec3d angles;  // radians, for euler_rotation
};

struct Expansion {
    Stack stack;
    Motion motion;
    std::optional<double> floor;  // the y of the ground that the paper lands on, before `motion`
};

// The first option, which playback moves.
double progress_of(const Behavior& behavior);
Behavior with_progress(Behavior behavior, double progress);

// Seconds from progress 0 to 1.
double duration(const Behavior& behavior);
// Seconds in which playback goes from the behavior's own progress to 1 and back; 0 if that is 1.
double loop_seconds(const Behavior& behavior);
// The progress after playing for this long. `on_twos` snaps it to twelve steps a second.
double played_progress(const Behavior& behavior, double time, bool on_twos);

Expansion expand(const Behavior& behavior, const Outline& outline, double time);
// Whether `expand` depends on the time.
bool follows_clock(const Behavior& behavior);

// The wave and the motion of an idle preset.
Expansion expand(Idle idle, double time);

}  // namespace tatter::shape
