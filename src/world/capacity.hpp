// How much a back end can simulate as it happens.
#pragma once

#include <cstdint>

#include "solve/backend.hpp"

namespace tatter {

// The nodes of cloth that it is expected to step in real time. It times nothing, so a machine
// always gives the same answer.
std::int64_t real_time_nodes(const BackendOptions& options);

}  // namespace tatter
