#pragma once

#include "bench/reports.hpp"
#include "commands.hpp"
#include "scene/scene.hpp"

namespace tatter::cli {

// From the first grab until the recoil from the last release; with no grabs, the whole scene.
Pair gesture_of(const Scene& scene);

// The steps of that gesture on each back end.
BenchResult bench_solver(const BenchOptions& options, const std::string& name, const Scene& scene);

}  // namespace tatter::cli
