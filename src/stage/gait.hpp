// The joints of a figure that walks or runs. Its footprints are fixed places beside the path, and
// its pose follows from how far it has come, so that no foot can slide at any speed, or backward.
#pragma once

#include <array>

#include "math/ground_path.hpp"
#include "scene/stage_spec.hpp"

namespace tatter::stage {

struct Leg {
    Vec3d hip;
    Vec3d knee;
    Vec3d ankle;
    Vec3d heel;  // these three are on the sole
    Vec3d ball;
    Vec3d toe;
};

struct Arm {
    Vec3d shoulder;
    Vec3d elbow;
    Vec3d wrist;
};

// Pairs are left, then right.
struct Skeleton {
    double height = 0;
    Vec3d ahead;
    Vec3d pelvis;
    Vec3d neck;  // between the shoulders
    Vec3d head;  // its middle
    std::array<Leg, 2> legs;
    std::array<Arm, 2> arms;
};

// `speed` (m/s) only sets how lively it is: a figure that stops puts its lifted foot down.
Skeleton skeleton_at(const FigureSpec& figure, const GroundPath& path, double distance,
                     double speed);

}  // namespace tatter::stage
