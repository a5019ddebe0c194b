#pragma once

#include "bench/reports.hpp"
#include "commands.hpp"

namespace tatter::cli {

// The swinging cloth on `cpu` and, if its module lies beside the program, in Jolt.
SwingBench bench_swing(const BenchOptions& options);

}  // namespace tatter::cli
