// How a pointer drives a behavior.
#pragma once

#include <optional>

#include "shape/behaviors.hpp"

namespace tatter::shape {

// The place on the flat sheet that carries the behavior's handle, which is drawn wherever the stack
// takes that place. Only peel, flip, letter-fold and unroll have one.
std::optional<Planar> handle_of(const Behavior& behavior, const Outline& outline);

// The progress after its handle has been dragged this far in the flat sheet's plane.
std::optional<double> dragged_progress(const Behavior& behavior, const Outline& outline,
                                       const Planar& move);

// The yaw in radians, after `seconds` more, of a carried sheet that trails a drag along x at
// `speed` units a second.
double trailing_yaw(const behavior::Carry& carry, double yaw, double speed, double seconds);

}  // namespace tatter::shape
