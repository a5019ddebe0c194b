// How a world is to be run.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "solve/backend.hpp"

namespace tatter {

struct Drape;

struct WorldOptions {
    BackendOptions solver;
    std::filesystem::path cache_folder = {};  // for settled drapes; empty is no cache
    // Told the share done while a drape settles. It may throw to give up.
    std::function<void(double)> on_settling = {};
    // Drapes that need no settling. Those that are settled join them.
    std::shared_ptr<std::vector<Drape>> drapes = {};
};

}  // namespace tatter
