// The keys of the solids in a scene.
#pragma once

#include <vector>

#include "scene/key.hpp"

namespace tatter::schema {

Key colliders_key(std::vector<ColliderSpec>& colliders);

}  // namespace tatter::schema
