// The way from one place to another.
#pragma once

#include "scene/place.hpp"

namespace tatter {

// This share of the way, turning about one axis.
Place between(const Place& from, const Place& to, double share);

}  // namespace tatter
