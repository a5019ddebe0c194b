// Where the time of a step goes, and how near its kernels come to the speed of memory.
#pragma once

#include "bench/reports.hpp"
#include "solve/profile.hpp"

namespace tatter::cli {

// The profile covers `steps` steps, which took `total_ms` with the host's work.
Breakdown break_down(const solve::Profile& profile, std::size_t steps, double total_ms, int nodes);

// GB/s at which these threads read a buffer of this size, over and over.
double read_bandwidth(std::size_t bytes, int threads);

}  // namespace tatter::cli
