#pragma once

#include "bench/reports.hpp"
#include "commands.hpp"

namespace tatter::cli {

// The scene's gesture as it is, and with a third of the yarns in a span each way.
ScalingBench bench_scaling(const BenchOptions& options);

}  // namespace tatter::cli
