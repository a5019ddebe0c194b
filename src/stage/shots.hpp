// Where the camera and the far light are, for a walker this far along the path.
#pragma once

#include "math/ground_path.hpp"
#include "scene/scene.hpp"
#include "scene/stage_spec.hpp"

namespace tatter::stage {

// `banner_top` is in metres above the ground.
CameraSpec camera_at(const StageSpec& spec, const GroundPath& path, double distance,
                     double banner_top);

// On the ground, facing away from the walker. It stands beyond the end of an open path. A closed
// one has no end, so there it keeps ahead.
PathPlace source_at(const StageSpec& spec, const GroundPath& path, double distance);

}  // namespace tatter::stage
