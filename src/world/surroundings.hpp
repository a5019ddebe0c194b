// The air and the solids of a scene, as the solver takes them.
#pragma once

#include <array>
#include <vector>

#include "laws/obstacle.hpp"
#include "scene/limits.hpp"
#include "scene/scene.hpp"
#include "solve/step.hpp"
#include "world/steering.hpp"

namespace tatter {

std::vector<laws::Obstacle> obstacles_of(const Scene& scene);

// What keeps the air and the solids moving without a jump while their keys change.
struct Drift {
    double air = 0;  // m that the eddies have travelled, beyond what the wind now accounts for
    // Each collider is this far from its place at the time `since`, and there a step later.
    std::array<Vec3d, limits::colliders> lags = {};
    double since = 0;

    void follow(const Scene& from, const Scene& to, double time);
};

// Gravity, the air and the colliders, for a step of `request.step` that ends at this time.
void surround(const Scene& scene, const Steering& steering, const Drift& drift, double end_time,
              solve::StepRequest& request);

// Whether gusts blow or a collider moves in the step from this time.
bool surroundings_change(const Scene& scene, const Steering& steering, double time);

}  // namespace tatter
