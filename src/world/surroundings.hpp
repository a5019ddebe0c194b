// The air and the solids of a scene, as the solver takes them.
#pragma once

#include <vector>

#include "laws/obstacle.hpp"
#include "scene/scene.hpp"
#include "solve/step.hpp"

namespace tatter {

std::vector<laws::Obstacle> obstacles_of(const Scene& scene);

// Gravity, the air and the colliders, for a step of `request.step` that ends at this time.
void surround(const Scene& scene, double end_time, solve::StepRequest& request);

// Whether gusts blow or a collider moves in the step from this time.
bool surroundings_change(const Scene& scene, double time);

}  // namespace tatter
